#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/room.hpp"

#include <steeple/colliders.hpp>
#include <steeple/mod_loader.hpp>
#include <steeple/overrides.hpp>
#include <steeple/presentation.hpp>
#include <steeple/session.hpp>
#include <steeple/steeple.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <netinet/in.h>
#include <poll.h>
#include <sstream>
#include <sys/socket.h>
#include <unistd.h>

namespace steeple::test::outside_samples_test {

namespace {

WorldOptions with(const std::vector<std::string>& ids) {
    ModChoices choices;
    for (const std::string& id : ids) choices[id] = true;
    return {load_mods({{binary_dir() / "mods", true}}, choices).code};
}

/// Stands in for LiveSplit's server, on a port of the loopback that the system picks.
struct MockServer {
    MockServer() {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        REQUIRE(bind(listener, reinterpret_cast<sockaddr*>(&address), size) == 0);
        REQUIRE(listen(listener, 8) == 0);
        getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
        port = ntohs(address.sin_port);
    }
    MockServer(const MockServer&) = delete;
    ~MockServer() { close(listener); }

    /// All but the game time, once every client has closed.
    [[nodiscard]] std::string commands() const {
        std::string text, kept;
        for (int client = 0; (client = accept(listener, nullptr, nullptr)) >= 0; close(client))
            for (char byte = 0; read(client, &byte, 1) == 1;) text += byte;
        std::istringstream lines{text};
        for (std::string line; std::getline(lines, line);)
            if (!line.starts_with("setgametime")) kept += line.substr(0, line.size() - 1) + " ";
        return kept;
    }

    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    std::uint16_t port = 0;
};

} // namespace

TEST_CASE("livesplit tells of the live run alone, through rewinds and look-aheads") {
    std::optional<MockServer> server{std::in_place};
    const std::uint16_t port = server->port;
    const bool is_there = ONE_OF(true, false);
    if (!is_there) server.reset();
    {
        Room room;
        room.level.goals = {{0, {270, 200, 200, 130}}};
        Session session{room.level, {.world = with({"livesplit", "jump_arc"})}};
        session.set_setting("livesplit.port", port);
        for (int tick = 0; tick < 90; ++tick) {
            session.tick({{.right = true, .jump = tick < 20}});
            draw_frame(session.world(), 0);
        }
        REQUIRE(session.world().player()->progress().won);
        for (int i = 0; i < 5; ++i) session.rewind(1);
        session.seek(10);
        session.play(parse_inputs("90,R"));
        while (session.tick()) {
        }
        CHECK(session.mod_failures().empty());
    }
    if (is_there) CHECK(server->commands() == "reset starttimer initgametime pausegametime split unsplit ");
}

TEST_CASE("wall_jump clings to a wall, jumps from it, and passes verify") {
    const auto level = std::make_shared<const Level>(Room{}.fill({320, 0, 16, 328}, paint::solid).level);
    const InputFile inputs = parse_inputs("@29900,15000\n30,R\n20,J\n2,J,L\n10");
    Session session{level, {.world = with({"wall_jump"})}};
    session.play(inputs);
    session.seek(50);
    const Body clinging = session.world().player()->body();
    CHECK((clinging.position.y < 200 && !clinging.grounded));
    session.seek(63);
    CHECK(session.world().player()->progress().jumps == 1);
    CHECK(session.world().player()->body().position.y < clinging.position.y - 20);
    CHECK(session.world().player()->body().velocity.x == -3.5F);
    CHECK_FALSE(verify(level, with({"wall_jump"}), inputs).divergence);
}

TEST_CASE("belts, timers and platforms stand still in a freeze") {
    Room room;
    room.fill({200, 328, 80, 8}, Colour{80, 160, 200}).tile(0, 0, {56, 192, 96});
    room.level.mod_data["moving_platforms"] =
        R"({"platforms": [{"from": [0, 50], "to": [90, 50], "width": 8, "ticks": 70}]})";
    World world = room.world(with({}));
    Overrides{world}.freeze();
    hold(world, {}, 200);
    CHECK(world.player()->body().position.x == 231);
    CHECK(Colliders{world}.is_block_on("switch.tick"));
    CHECK(Colliders{world}.all().at(0)->position().x == 0);
}

} // namespace steeple::test::outside_samples_test
