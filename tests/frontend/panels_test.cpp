// What the inspector's panels say, read from Dear ImGui's own log of the text that it draws.
#include "frontend/inspector/panels.hpp"
#include "support/callback.hpp"
#include "support/patterns.hpp"
#include "support/pictures.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <imgui.h>

namespace steeple::test::panels_test {
using namespace steeple::nodes;
using Catch::Contains;

namespace {

/// With one space between cells and between rows.
std::string text_of(const Callback<void>& panel) {
    const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(), ImGui::DestroyContext};
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {2000, 4000};
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
    io.Fonts->Build();
#endif
    ImGui::NewFrame();
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("panel");
    ImGui::LogToClipboard();
    panel();
    ImGui::LogFinish();
    const std::string text = ImGui::GetClipboardText();
    ImGui::End();
    ImGui::EndFrame();
    return replace_matches(text, "[|[:space:]]+", " ");
}

} // namespace

TEST_CASE("the steps panel says which step moved the player, and by how much") {
    Session session{parse_level_text(test::floors_map(1, std::string(33, '.') + std::string(27, '#')))};
    session.enable_step("handle_teleport", false);
    for (int tick = 0; tick < 10; ++tick) session.tick({{.right = true, .jump = true}});
    for (int tick = 0; tick < 60 && !session.world().player()->body().knocked; ++tick) session.tick();
    const std::optional<TickAccount> account = session.explain(session.world().ticks());

    host::GameEdit edit;
    const std::string text = text_of([&] { host::steps_panel(session.world(), account, false, edit); });
    CHECK_THAT(text, Contains("[x] update_x_position steeple x +3.5"));
    CHECK_THAT(text, Contains("vx -5.25, knocked on sets play_bump_sfx"));
    CHECK_THAT(text, Contains("context flags: play_bump_sfx"));
    CHECK_THAT(text, Contains("[ ] handle_teleport steeple switched off"));
    CHECK(!edit);
}

TEST_CASE("the behaviour panel shows running nodes, blocked acts, requests and task graphs") {
    World world{parse_level_text(test::floors_map())};
    add_tree(world.entities().spawn("bird"), seq(wait(1).named("peck"), wait(99).named("100%s perched")));
    const auto guard = make_actor(world, "guard",
                                  {{.name = "main", .plan = wait(99).named("patrol")},
                                   {.name = "talk", .plan = wait(99)},
                                   {.name = "hurt", .plan = wait(99).named("reel")}});
    world.tasks().assemble(wait(99).named("toll"));
    world.tick();
    guard->request(10, "hurt");
    world.tick();
    guard->request(5, "talk");
    for (int tick = 0; tick < 5; ++tick) world.tick({.jump = true});

    const std::string text = text_of([&] { host::behaviour_panel(world); });
    CHECK_THAT(text, Contains("100%s perched steeple.wait running"));
    CHECK_THAT(text, Contains("charge ticking") && Contains("walk idle success charge"));
    CHECK_THAT(text,
               Contains("10 hurt current reel") && Contains("5 talk pending") && Contains("0 main suspended patrol"));
    CHECK_THAT(text, Contains("unfinished") && Contains("toll steeple.wait running"));
}

} // namespace steeple::test::panels_test
