#include "support/one_of.hpp"
#include "support/process.hpp"
#include "support/reload_fixture.hpp"
#include "support/room.hpp"
#include "support/text_map.hpp"

#include <steeple/presentation.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>

#include <cfenv>
#include <csignal>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>

namespace steeple::test::containment_test {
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

/// While it lives, libraries/faulty.cpp does a deed in a place.
struct Faulty {
    Faulty(const std::string& place, const std::string& deed) : patience{deed == "hang" ? "for (;;)" : ""} {
        setenv("FAULT_PLACE", place.c_str(), 1);
        setenv("FAULT_DEED", deed.c_str(), 1);
    }
    ~Faulty() { unsetenv("FAULT_PLACE"); }

    ShortPatience patience;
};

/// The real program, with a level, inputs, mods and data of its own.
struct Program : ReloadFixture {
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
    const auto [statement, deed] = ONE_FROM(Table<std::string, std::string>{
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
    });
    CAPTURE(statement);
    const ShortPatience patience{statement};
    ReloadFixture shop;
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
    ReloadFixture shop;
    shop.put("counter.so", counter_build({"IN_TICK=*nowhere = 1"}));
    shop.start();
    shop.play(200, {.right = true});
    REQUIRE(shop.session->flush());

    const WorldOptions options{.mods = load_mods({{shop.mods.path()}}).code};
    Session viewer{Room{}.level, {.world = options}};
    viewer.play(shop.session->replay_path());
    if (ONE_OF(true, false))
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
    ReloadFixture shop;
    shop.put("counter.so", counter_build({"IN_TICK=if (zero++) abort()"}));
    shop.start();
    shop.play(200);
    shop.session->seek(170);
    CHECK_THAT(shop.messages(), Contains("Mod 'counter' failed on tick 150"));
    CHECK(shop.session->world().ticks() == 170);
}

TEST_CASE("a mod that crashes or hangs in its setup is left out") {
    const std::string statement = ONE_OF("*nowhere = 1", "abort()", "zero = descend(0)", "for (;;) ++zero");
    const ShortPatience patience{statement};
    ReloadFixture shop;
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
    const std::string place = ONE_OF("IN_TICK=", "IN_SETUP=");
    const std::string statement = ONE_OF("exit(0)", "_exit(0)", "raise(SIGKILL)", "kill(getpid(), SIGKILL)");
    CAPTURE(place, statement);
    const Program program;
    program.put("counter.so", counter_build({place + statement}));
    const ProcessResult first = program.run();
    CHECK_THAT(first.out, !Contains("200 ticks"));
    CHECK_THAT(first.err, Contains("mod 'counter' has ended the game"));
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

TEST_CASE("a mod that ends the process that loads it never gets to end the game") {
    const std::string statement =
        ONE_OF("*nowhere = 1", "exit(0)", "_exit(0)", "raise(SIGKILL)", "kill(getpid(), SIGKILL)", "for (;;) ++zero");
    CAPTURE(statement);
    const ShortPatience patience{statement};
    const Program program;
    program.put("counter.so", counter_build({"IN_LOAD=" + statement}));
    for (int start = 0; start < 2; ++start) {
        const ProcessResult result = program.run();
        CHECK_THAT(result.err,
                   Contains("mod 'counter'") && Contains("while it is being loaded") && !Contains("bystander"));
        CHECK_THAT(result.out, Contains("200 ticks"));
    }
    CHECK_THAT(run_program(program.command({"mods", "enable", "counter"})).out, Contains("left off"));
    program.put("counter.so", counter_build());
    CHECK(program.run().err.empty());
}

TEST_CASE("a build that is refused during play is refused by the next watcher too") {
    ReloadFixture shop;
    shop.start();
    CHECK_THAT(shop.rebuild("counter.so", counter_build({"IN_LOAD=abort()"})), Contains("while it is being loaded"));
    fs::remove_all(shop.data / "mod-faults");
    shop.start();
    CHECK(shop.mod().status.state == ModState::failed);
}

TEST_CASE("a fault in any hook names the mod at once, and play goes on") {
    const std::string place =
        ONE_OF("entry", "setup", "step", "block", "update", "jump", "same", "rebuild", "pause", "draw", "sound");
    const std::string deed = ONE_OF("crash", "abort", "throw", "throw_other", "hang");
    CAPTURE(place, deed);
    if (deed == "hang" && place != "draw" && place != "same") return; // each takes half a second
    const Faulty faulty{place, deed};
    ReloadFixture shop;
    shop.put("faulty.so", test_library("faulty"));
    shop.start();
    shop.play(30, {.jump = true});
    shop.play(30);
    shop.session->set_paused(true);
    shop.session->set_paused(false);
    draw_frame(shop.session->world(), 0);
    filter_sound(shop.session->world(), {"jump"});
    const ModStatus status = shop.mod("faulty").status;
    const std::string said = shop.messages({status.state == ModState::failed ? "'faulty' " + status.reason : ""});
    CHECK_THAT(said, Contains("'faulty'"));
    if (deed == "throw") CHECK_THAT(said, Contains("the rope broke"));
    if (!deed.starts_with("throw") && place != "entry") CHECK_THAT(said, Contains("at offset 0x"));

    shop.play(60);
    shop.session->seek(100);
    World expected = Room{}.world();
    hold(expected, {.jump = true}, 30);
    hold(expected, {}, 70);
    CHECK(shop.session->world().player()->position() == expected.player()->position());
}

TEST_CASE("a fault while a mod is cleared away names it, and the program ends well") {
    const std::string place = ONE_OF("destroy", "release", "unload");
    const std::string deed = ONE_OF("crash", "throw");
    CAPTURE(place, deed);
    const Faulty faulty{place, deed};
    const Program program;
    program.put("faulty.so", test_library("faulty"));
    const ProcessResult result = program.run();
    CHECK(result.status == 0);
    CHECK_THAT(result.err, Contains("mod 'faulty'") && Contains(deed == "crash" ? "at offset 0x" : "the rope broke"));
}

TEST_CASE("a mod cannot change how the game rounds or flushes floats") {
    const Faulty faulty{ONE_OF("load", "setup", "step", "draw"), "round"};
    ReloadFixture shop;
    shop.put("faulty.so", test_library("faulty"));
    compile_library(write_file(shop.data / "fast.c", "int unused;"), shop.mods / "fast.so", {"-ffast-math"});
    shop.start();
    shop.play(30);
    draw_frame(shop.session->world(), 0);
    const volatile float one = 1, tiny = 1e-38F;
    CHECK(one + tiny == 1);
    CHECK(std::bit_cast<std::uint32_t>(tiny / 4) != 0);
    std::fesetround(FE_TONEAREST); // the x87's, which floats do not use
}

TEST_CASE("a mod that is switched off is not run once it is known") {
    const Program program;
    const fs::path trace = program.files / "ran";
    program.put("counter.so", counter_build({"IN_LOAD=fclose(fopen(\"" + trace.string() + "\", \"w\"))"}));
    REQUIRE(run_program(program.command({"mods", "disable", "counter"})).status == 0);
    REQUIRE(fs::remove(trace));
    CHECK_THAT(run_program(program.command({"mods"})).out, Contains("counter 1.0.0") && Contains("disabled"));
    CHECK(program.run().err.empty());
    CHECK(run_program(program.command({"check", program.files / "level"})).status == 0);
    CHECK_FALSE(fs::exists(trace));
}

TEST_CASE("a killed start leaves nothing in the temporary folder that the next does not clear") {
    const Program program;
    const TempFolder temporary;
    const bool looks_beside_it = ONE_OF(false, true);
    const std::string lingers = R"(IN_LOAD=if (getenv("LINGER") && !getenv("ORIGIN")) linger())";
    program.put(looks_beside_it ? "folder/counter.so" : "counter.so", counter_build({lingers}));
    const auto run = [&] {
        return run_program(program.run_command(), {.environment = {{"TMPDIR", temporary.path()}}});
    };
    REQUIRE(run().err.empty());
    Process victim{program.run_command(), {.environment = {{"LINGER", "1"}, {"TMPDIR", temporary.path()}}}};
    while (victim.running() && victim.out().empty()) std::this_thread::sleep_for(std::chrono::milliseconds{5});
    kill(victim.id(), SIGKILL);
    victim.wait();
    CHECK(fs::is_empty(temporary.path()) == !looks_beside_it);
    CHECK(run().err.empty());
    CHECK(fs::is_empty(temporary.path()));
}

TEST_CASE("a limit on the size of files gets a message") {
    const Program program;
    std::vector<std::string> command = program.run_command();
    command.insert(command.begin(), {"prlimit", "--fsize=4000"});
    const ProcessResult result = run_program(command);
    CHECK(result.status == 0);
    CHECK_THAT(result.err, Contains("'bystander'") && Contains("File too large"));
}

TEST_CASE("a crash that is no mod's ends the process by its signal") {
    ReloadFixture shop;
    shop.put("counter.so", counter_build());
    const pid_t child = ::fork();
    if (child == 0) {
        const rlimit no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        std::signal(SIGABRT, SIG_DFL);
        shop.start();
        player_body(shop.session->world())->append("own", [](BehaviourContext&) { std::abort(); });
        shop.play(1);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT));
}

TEST_CASE("a kill from outside blames nobody, even while a mod's code is running") {
    const std::string place = ONE_OF("IN_TICK=", "IN_LOAD=");
    const int signal = ONE_OF(SIGKILL, SIGABRT);
    const Program program;
    program.put("counter.so", counter_build({place + R"(if (getenv("LINGER")) linger())"}));
    REQUIRE(program.run().err.empty()); // so that it is the game that lingers, and not the child that tries it
    Process victim{program.run_command(), {.environment = {{"LINGER", "1"}}}};
    while (victim.running() && victim.out().empty()) std::this_thread::sleep_for(std::chrono::milliseconds{5});
    kill(victim.id(), signal);
    CHECK(victim.wait().status == 128 + signal);
    CHECK(program.run().err.empty());
}

TEST_CASE("the save outlives a mod that ends the process") {
    ReloadFixture shop;
    shop.put("counter.so", counter_build({"IN_TICK=_exit(7)"}));
    const pid_t child = ::fork();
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

} // namespace steeple::test::containment_test
