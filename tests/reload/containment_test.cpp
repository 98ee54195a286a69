#include "reload/workshop.hpp"
#include "support/process.hpp"
#include "support/room.hpp"
#include "support/text_map.hpp"

#include <steeple/verify.hpp>

#include <catch2/catch.hpp>

#include <csignal>
#include <thread>

#include <sys/wait.h>

using namespace steeple;
using namespace steeple::test;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

const std::string bystander = R"(ID="bystander")";

/// While it lives, a mod that hangs is given up on sooner.
struct ShortPatience {
    explicit ShortPatience(const std::string& statement) {
        if (statement.starts_with("for (;;)")) setenv("STEEPLE_TEST_PATIENCE_MS", "500", 1);
    }
    ~ShortPatience() { unsetenv("STEEPLE_TEST_PATIENCE_MS"); }
};

/// The real program, with a level, inputs, mods and data of its own.
struct Program : Workshop {
    Program() {
        write_file(files / "level" / "level.txt", floor_map());
        write_file(files / "inputs.tas", "200\n");
        put("bystander.so", counter_build({bystander}));
    }
    [[nodiscard]] std::vector<std::string> command(std::vector<std::string> words) const {
        words.insert(words.begin(), steeple_program());
        words.insert(words.end(), {"--mods", mods.path(), "--data", data.path()});
        return words;
    }
    [[nodiscard]] std::vector<std::string> run_command() const {
        return command({"run", files / "level", "--inputs", files / "inputs.tas"});
    }
    [[nodiscard]] ProcessResult run() const { return run_program(run_command()); }

    TempFolder files;
};

} // namespace

TEST_CASE("a mod that crashes or hangs in a step is switched off and named, and play goes on") {
    const auto [statement, deed] = GENERATE(table<std::string, std::string>({
        {"*nowhere = 1", "bad address"},
        {"no_function()", "bad address"},
        {"world->objects->find(world, (steeple_handle){0}, (void*)8)", "bad address"},
        {"return ((uint32_t (*)(void))no_function)()", "bad address"},
        {"zero = descend(0)", "overflowed the stack"},
        {"abort()", "abort"},
        {"context->body->position.x = 5; __builtin_trap()", "trap"},
        {"for (;;) ++zero", "did not return within 0.5 s"},
        {"for (;;) pause()", "did not return"},
        {"context->body->velocity.y = NAN", "not finite"},
    }));
    CAPTURE(statement);
    const ShortPatience patience{statement};
    Workshop shop;
    shop.put("counter.so", counter_build({"IN_TICK=" + statement}));
    shop.put("bystander.so", counter_build({bystander}));
    shop.start();
    World expected = Room{}.world();
    for (const Buttons buttons : {Buttons{.left = true}, Buttons{.jump = true}, Buttons{}}) {
        shop.play(70, buttons);
        hold(expected, buttons, 70);
    }

    CHECK_THAT(shop.messages(), Contains("Mod 'counter' failed on tick 150") && Contains("'counter.step'") &&
                                    Contains(deed) && Contains(shop.session->replay_path().string()) &&
                                    !Contains("bystander"));
    CHECK(shop.session->world().ticks() == 210);
    CHECK(shop.session->world().player()->body().position == expected.player()->body().position);
    CHECK(shop.step("bystander")->field<std::int32_t>("count") == 210);
    CHECK_FALSE(shop.step());
    CHECK((!fs::exists(shop.data / "mod-faults") || fs::is_empty(shop.data / "mod-faults")));
}

TEST_CASE("the replay of a crash reproduces it, whether it is played, sought through or verified") {
    Workshop shop;
    shop.put("counter.so", counter_build({"IN_TICK=*nowhere = 1"}));
    shop.start();
    shop.play(200, {.right = true});
    REQUIRE(shop.session->flush());

    const WorldOptions options{.mods = load_mods({{shop.mods.path()}}).code};
    Session viewer{Room{}.level, {.world = options}};
    viewer.play(shop.session->replay_path());
    if (GENERATE(true, false))
        viewer.seek(200);
    else
        while (viewer.tick()) {
        }
    REQUIRE(viewer.mod_failures().size() == 1);
    CHECK_THAT(viewer.mod_failures()[0].reason, Contains("tick 150") && Contains("'counter.step' crashed"));
    CHECK(viewer.world().hash() == shop.session->world().hash());

    const Verification found = verify(viewer.world().level(), options, load_inputs(shop.session->replay_path()));
    REQUIRE(found.divergence);
    CHECK(found.divergence->tick == 150);
}

TEST_CASE("a mod that crashes only when a tick is run again is contained too") {
    Workshop shop;
    shop.put("counter.so", counter_build({"IN_TICK=if (zero++) abort()"}));
    shop.start();
    shop.play(200);
    shop.session->seek(170);
    CHECK_THAT(shop.messages(), Contains("Mod 'counter' failed on tick 150"));
    CHECK(shop.session->world().ticks() == 170);
}

TEST_CASE("a mod that crashes or hangs in its setup is left out") {
    const std::string statement = GENERATE("*nowhere = 1", "abort()", "zero = descend(0)", "for (;;) ++zero");
    const ShortPatience patience{statement};
    Workshop shop;
    shop.put("counter.so", counter_build({"IN_SETUP=" + statement}));
    shop.put("bystander.so", counter_build({bystander}));
    shop.start();
    shop.play(5);
    CHECK_THAT(shop.messages(), Contains("Mod 'counter' is left out: its setup"));
    CHECK_FALSE(shop.step());
    CHECK(shop.step("bystander")->field<std::int32_t>("count") == 5);
}

TEST_CASE("the program plays through a crash, and writes its replay in the data folder") {
    const Program program;
    program.put("counter.so", counter_build({"IN_TICK=zero = descend(0)"}));
    const ProcessResult first = program.run();
    CHECK(first.status == 0);
    CHECK_THAT(first.out, Contains("after 200 ticks"));

    const fs::path replay = fs::directory_iterator { program.data / "replays" / "faults" } -> path();
    CHECK_THAT(first.err, Contains(replay.string()));
    CHECK_THAT(run_program(program.command({"run", program.files / "level", "--inputs", replay})).err,
               Contains("Mod 'counter' failed on tick 150") && Contains("'counter.step' crashed"));
}

TEST_CASE("a mod that ends the process is named and left off, until it is enabled or rebuilt") {
    const std::string place = GENERATE("IN_TICK=", "IN_SETUP=", "IN_LOAD=");
    const std::string statement = GENERATE("exit(0)", "_exit(0)", "raise(SIGKILL)", "kill(getpid(), SIGKILL)");
    CAPTURE(place, statement);
    const Program program;
    program.put("counter.so", counter_build({place + statement}));
    CHECK_THAT(program.run().out, !Contains("200 ticks"));
    for (int start = 0; start < 2; ++start) {
        const ProcessResult next = program.run();
        CHECK_THAT(next.err, Contains("mod 'counter'") && Contains("ended the game") && !Contains("bystander"));
        CHECK_THAT(next.out, Contains("200 ticks"));
    }

    if (place == "IN_TICK=") {
        CHECK(run_program(program.command({"mods", "enable", "counter"})).status == 0);
        CHECK_THAT(program.run().out, !Contains("200 ticks"));
    }
    program.put("counter.so", counter_build());
    CHECK(program.run().err.empty());
}

TEST_CASE("a mod that crashes while it is being loaded is left off at the next start") {
    const Program program;
    program.put("counter.so", counter_build({"IN_LOAD=*nowhere = 1"}));
    CHECK(program.run().status == 128 + SIGSEGV);
    CHECK_THAT(program.run().err, Contains("mod 'counter'") && Contains("while it was being loaded"));
    CHECK_THAT(run_program(program.command({"mods", "enable", "counter"})).out, Contains("left off"));
}

TEST_CASE("a kill from outside blames nobody, even while a mod's code is running") {
    const std::string place = GENERATE("IN_TICK=", "IN_LOAD=");
    const int signal = GENERATE(SIGKILL, SIGABRT);
    const Program program;
    program.put("counter.so", counter_build({place + R"(if (getenv("LINGER")) linger())"}));
    Process victim{program.run_command(), {.environment = {{"LINGER", "1"}}}};
    while (victim.running() && victim.out().empty()) std::this_thread::sleep_for(std::chrono::milliseconds{5});
    kill(victim.id(), signal);
    CHECK(victim.wait().status == 128 + signal);
    CHECK(program.run().err.empty());
}

TEST_CASE("the save outlives a mod that ends the process") {
    Workshop shop;
    shop.put("counter.so", counter_build({"IN_TICK=_exit(7)"}));
    const pid_t child = fork();
    if (child == 0) {
        shop.start();
        shop.play(100, {.right = true});
        shop.session->flush();
        shop.play(100, {.right = true});
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    REQUIRE(WEXITSTATUS(status) == 7);

    shop.start();
    const std::int64_t resumed_at = shop.session->world().ticks();
    CHECK(resumed_at >= 100);
    CHECK_THAT(shop.mod().status.reason, Contains("ended the game by calling exit"));
    shop.play(100);
    shop.rebuild("counter.so", counter_build());
    CHECK(shop.count() == resumed_at);
}
