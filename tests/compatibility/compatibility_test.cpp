// Holds today's product to what each release promised. Nothing under releases/ may change: a release adds a folder.
#include "frontend/hud/history.hpp"
#include "frontend/window/options.hpp"
#include "session/session_tools.hpp"
#include "support/desktop.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "world/presentation/mod_pages.hpp"

#include <steeple/items.hpp>
#include <steeple/mod_loader.hpp>

#include <catch2/catch.hpp>

#include <sstream>

namespace steeple::test::compatibility_test {
namespace fs = std::filesystem;
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
    Lines lines;
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::string output_of(const Lines& command) {
    const ProcessResult result = run_program(command);
    CAPTURE(command, result.err);
    REQUIRE(result.status == 0);
    return result.out;
}

std::vector<fs::path> releases() {
    std::vector<fs::path> found{fs::directory_iterator{source_dir() / "tests" / "compatibility" / "releases"}, {}};
    REQUIRE(!found.empty());
    return found;
}

/// The C interface as clang sees it.
class Interface {
public:
    explicit Interface(fs::path include) : include_{std::move(include)} {
        for (const auto& header : fs::directory_iterator{include_ / "steeple" / "c"})
            source_ += "#include <steeple/c/" + header.path().filename().string() + ">\n";
        read_layouts();
        read_constants();
    }

    /// What a binary that was built against `older` would find wrong here.
    [[nodiscard]] Lines breaks(const Interface& older) const {
        Lines broken;
        for (const auto& [name, was] : older.structs_) {
            const Lines now = structs_.contains(name) ? structs_.at(name) : Lines{};
            // The last line has the size.
            const bool begins_alike = now.size() >= was.size() && std::equal(was.begin(), was.end() - 1, now.begin());
            if (may_grow(name, was) ? !begins_alike : now != was) broken.push_back(name);
        }
        for (const auto& [name, was] : older.constants_)
            if (!constants_.contains(name) || constants_.at(name) != was) broken.push_back(name);
        return broken;
    }

private:
    /// It says its own size, or only the host ever makes one.
    static bool may_grow(const std::string& name, const Lines& members) {
        return members.front().ends_with("uint32_t size") || name == "steeple_body" || name == "steeple_level";
    }

    [[nodiscard]] Lines dump(const std::string& what) const {
        return lines_of(output_of(
            {"clang", "-I", include_, "-fsyntax-only", "-Xclang", what, write_file(scratch_ / "all.c", source_)}));
    }

    void read_layouts() {
        const std::string opening = "0 | struct ";
        Lines* members = nullptr;
        for (const std::string& line : dump("-fdump-record-layouts-complete")) {
            if (const auto at = line.find(opening + "steeple_"); at != std::string::npos)
                members = &structs_[line.substr(at + opening.size())];
            else if (line.empty())
                members = nullptr;
            else if (members != nullptr)
                members->push_back(line);
        }
    }

    void read_constants() {
        Lines names{"STEEPLE_INTERFACE_MAJOR"};
        for (const std::string& line : dump("-ast-print"))
            if (line.starts_with("    STEEPLE_")) names.push_back(line.substr(4, line.find_first_of(" ,", 4) - 4));
        std::string program = source_ + "#include <stdio.h>\nint main(void) {\n";
        for (const std::string& name : names) program += R"(printf("%lld\n", (long long))" + name + ");\n";
        output_of(
            {"clang", "-I", include_, write_file(scratch_ / "values.c", program + "}"), "-o", scratch_ / "values"});
        const Lines values = lines_of(output_of({scratch_ / "values"}));
        for (std::size_t i = 0; i < names.size(); ++i) constants_[names[i]] = values.at(i);
    }

    TempFolder scratch_;
    fs::path include_;
    std::string source_ = "#include <steeple/mod.h>\n";
    /// Each member's offset, type and name.
    std::map<std::string, Lines> structs_;
    std::map<std::string, std::string> constants_;
};

} // namespace

TEST_CASE("every released struct keeps its layout, and every constant its value") {
    const Interface today{source_dir() / "engine" / "include"};
    for (const fs::path& release : releases()) {
        CAPTURE(release);
        CHECK(today.breaks(Interface{release / "include"}) == Lines{});
    }
}

TEST_CASE("the comparison of interfaces tells growth from a break") {
    const fs::path released = releases().front() / "include";
    const TempFolder changed;
    fs::copy(released, changed.path(), fs::copy_options::recursive);
    const auto edit = [&](const char* header, const std::string& from, const std::string& to) {
        std::string text = read_file(changed / "steeple/c" / header);
        write_file(changed / "steeple/c" / header, text.replace(text.find(from), from.size(), to));
    };
    edit("body.h", "} steeple_bodies_table;", "void (*added)(void); } steeple_bodies_table;");
    edit("body.h", "float (*x_move)(steeple_context*, float move)", "float (*x_move)(steeple_context*, double move)");
    edit("body.h", "STEEPLE_AXIS_X, STEEPLE_AXIS_Y", "STEEPLE_AXIS_X, STEEPLE_AXIS_Z, STEEPLE_AXIS_Y");
    edit("terrain.h", "} steeple_screen;", "int added; } steeple_screen;");
    CHECK(Interface{changed.path()}.breaks(Interface{released}) ==
          Lines{"steeple_context", "steeple_screen", "STEEPLE_AXIS_Y"});
}

TEST_CASE("mods built against a release's headers load, play and obey the restore law") {
    for (const fs::path& release : releases()) {
        CAPTURE(release);
        const TempFolder mods;
        for (const auto& source : fs::directory_iterator{release / "mods"})
            output_of({C_COMPILER, "-shared", "-fPIC", "-O2", "-ffp-contract=off", "-I", release / "include",
                       source.path(), "-o", mods / source.path().filename().replace_extension(".so")});
        for (const std::string command : {"run", "verify"}) {
            const ProcessResult result = run_steeple(
                {command, release / "level.txt", "--inputs", release / "inputs.tas", "--mods", mods.path()});
            CHECK(result.err.empty());
            CHECK(result.status == 0);
            if (command == "run")
                CHECK_THAT(result.out, Catch::StartsWith(lines_of(read_file(release / "ending.txt"))[0]));
        }
    }
}

TEST_CASE("a release's program prints what it did then, with its C++ mods as they were built then") {
    const Desktop desktop;
    for (const fs::path& release : releases()) {
        CAPTURE(release);
        const TempFolder stored;
        fs::copy(release / "stored", stored.path(), fs::copy_options::recursive);
        const fs::path built = binary_dir() / "tests" / "compatibility" / release.filename();
        const ProcessResult result = run_program({built / "program", stored.path(), built / "mods"},
                                                 {{{"DISPLAY", desktop.name()}, {"SDL_AUDIODRIVER", "dummy"}}});
        CAPTURE(result.err);
        CHECK(result.status == 0);
        CHECK(lines_of(result.out) == lines_of(read_file(release / "program.txt")));
    }
}

TEST_CASE("the settings of release 0.1.0 open whole, with no message") {
    Lines messages;
    const host::Options options =
        host::load_options(source_dir() / "tests/compatibility/releases/0.1/stored/data/settings.json", messages);
    CHECK(messages == Lines{});
    host::Options expected{.effects_volume = 70, .music_volume = 40, .scale = 1, .timer = host::Timer::splits};
    expected.keyboard.by_position = false;
    expected.keyboard.controls["jump"] = {"Z", "Tab"};
    expected.keyboard.controls["left"] = {"Left", "Q"};
    expected.keyboard.controls["pause"] = {"Backspace"};
    expected.pad.controls["jump"] = {"Button1", "Button2", "Button4"};
    expected.pad.controls["up"] = {"StickUp", "PadUp", "Button5"};
    expected.pad.controls["pause"] = {"Button10"};
    expected.pad.controls["mod:dash"] = {"Button3", "RightTrigger"};
    CHECK(options == expected);
}

TEST_CASE("the settings, named slot, history and mod's store of release 0.2.0 open whole") {
    const TempFolder stored;
    fs::copy(source_dir() / "tests/compatibility/releases/0.2/stored", stored.path(), fs::copy_options::recursive);
    Lines messages;
    host::Options expected{.effects_volume = 60, .timer = host::Timer::time, .scaling = host::Scaling::whole};
    expected.keyboard.controls["jump"] = {"Z"};
    expected.pad.controls["jump"] = {"North"};
    expected.pad.controls["save_slot"] = {"LeftShoulder"};
    CHECK(host::load_options(stored / "data/settings.json", messages) == expected);
    CHECK(messages == Lines{});

    const LoadedMods mods = load_mods({{binary_dir() / "tests/compatibility/0.2/mods"}, {stored / "mods"}});
    Session session{load_level(stored / "levels/scripted"), {{mods.code}, stored / "data"}};
    host::History history;
    history.open(session);
    CHECK(history.highest_screen() == 1);
    CHECK(history.sum_of_best(session) == 502);
    CHECK(host::fill_mod_page(session.world(), "journal.page").at(0).value == "1");
    REQUIRE(host::load_named(session, "by the coin"));
    CHECK(session.world().ticks() == 125);
    CHECK(Items{session.world()}.count("purse.gold") == 7);
    CHECK(session.take_messages() == Lines{});
}

TEST_CASE("every released command keeps its flags, and every step its name") {
    const std::string steps = output_of({steeple_program(), "steps", "--no-mods"});
    for (const fs::path& release : releases()) {
        for (const std::string& step : lines_of(read_file(release / "steps.txt")))
            CHECK_THAT(steps, Catch::Contains(" " + step + " "));
        for (const std::string& line : lines_of(read_file(release / "commands.txt"))) {
            std::istringstream words{line};
            std::string command;
            words >> command;
            const std::string help = output_of({steeple_program(), command, "--help"});
            for (std::string flag; words >> flag;)
                CHECK_THAT(help, Catch::Contains(flag + " ") || Catch::Contains(flag + ","));
        }
    }
}

} // namespace steeple::test::compatibility_test
