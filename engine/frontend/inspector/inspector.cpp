#include "frontend/inspector/inspector.hpp"

#include "frontend/inspector/widgets.hpp"

namespace steeple::host {
namespace {

constexpr int side_width = 600;
constexpr int timeline_height = 56;
constexpr int least_height = 620;
constexpr int desktop_height_per_scale = 900;

template <class Contents>
void panel(const char* id, Box box, const Contents& contents) {
    ImGui::SetNextWindowPos({static_cast<float>(box.x), static_cast<float>(box.y)});
    ImGui::SetNextWindowSize({static_cast<float>(box.width), static_cast<float>(box.height)});
    if (ImGui::Begin(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) contents();
    ImGui::End();
}

template <class Contents>
void tab(const char* label, const Contents& contents) {
    if (!ImGui::BeginTabItem(label)) return;
    if (ImGui::BeginChild("contents")) contents();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

} // namespace

Inspector::Inspector(Gameplay& game, Point desktop)
    : game_{game}, scale_{std::max(desktop.y / desktop_height_per_scale, 1)}, layer_{scale_, game.font()} {}

Point Inspector::window_size_for(Point room) const {
    return {room.x + side_width * scale_, std::max(room.y + timeline_height * scale_, least_height * scale_)};
}

Point Inspector::room_for_game(Point window) const {
    return {std::max(window.x - side_width * scale_, std::min(game_.size().x, window.x / 2)),
            window.y - timeline_height * scale_};
}

void Inspector::refresh_account() {
    Session& session = game_.session();
    const std::uint64_t hash = session.world().hash();
    if (std::exchange(account_hash_, hash) == hash) return;
    account_.reset();
    try {
        if (session.world().ticks() > session.first_tick()) account_ = session.explain(session.world().ticks());
    } catch (const Error& error) { // a mod may fail only when its tick is run again
        game_.say(error.what());
    }
}

void Inspector::draw_tabs(GameEdit& edit) {
    ImGui::Checkbox("Hitboxes", &hitboxes_);
    ImGui::SameLine();
    ImGui::Checkbox("Timings", &timings_);
    if (!ImGui::BeginTabBar("tabs")) return;
    tab("Steps", [&] {
        refresh_account();
        steps_panel(game_.session().world(), account_, timings_, edit);
    });
    tab("Behaviour", [&] { behaviour_panel(game_.session().world()); });
    tab("Tunables", [&] { tunables_panel(game_.session().world(), edit); });
    tab("Mods", [&] { mods_panel(game_.session(), game_.watcher()); });
    tab("Log", [&] { log_panel(game_.session().world()); });
    ImGui::EndTabBar();
}

void Inspector::draw(Point window, const Viewport& viewport) {
    const Point room = room_for_game(window);
    GameEdit edit;
    layer_.begin_frame(window);
    if (const World& world = game_.session().world(); hitboxes_ && !game_.modes().covered)
        draw_hitboxes(world, game_.scene().view(world),
                      {viewport.corner, viewport.scale * static_cast<float>(zoom_of(game_.definition().view))});
    panel("side", {room.x, 0, window.x - room.x, window.y}, [&] { draw_tabs(edit); });
    panel("timeline", {0, room.y, room.x, window.y - room.y}, [&] { timeline_panel(game_.session(), edit); });
    layer_.end_frame();
    layer_.draw();
    try {
        if (edit) edit(game_);
    } catch (const Fault&) {
        throw;
    } catch (const Error& refusal) {
        game_.say(refusal.what());
    }
}

} // namespace steeple::host
