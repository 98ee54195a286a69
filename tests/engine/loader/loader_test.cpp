#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

namespace steeple::test::loader_test {
namespace fs = std::filesystem;
using Ids = std::vector<std::string>;

namespace {

/// The reason why "bad" failed, having checked that the good mod beside it loads.
std::string reason_for_bad(const TestMods& folder) {
    write_file(folder / "good.so", test_library("probe"));
    const LoadedMods mods = folder.load();
    CHECK(ids_of(mods) == Ids{"probe"});
    CHECK(mods.statuses.size() == 2);
    CHECK(status_of(mods, "bad").state == ModState::failed);
    return status_of(mods, "bad").reason;
}

std::string reason_for_file(const std::string& name, std::string_view bytes) {
    const TestMods folder;
    write_file(folder / name, bytes);
    return reason_for_bad(folder);
}

std::string reason_for_probe(const std::string& id, const std::vector<std::string>& options) {
    const TestMods folder;
    folder.add_probe("bad.so", id, options);
    return reason_for_bad(folder);
}

float x_after_a_tick(const LoadedMods& mods) {
    World world{parse_level_text(floor_map()), {.mods = mods.code}};
    world.tick();
    return world.player()->body().position.x;
}

} // namespace

TEST_CASE("a file that is no library for this machine gets one reason") {
    CHECK_THAT(reason_for_file("bad.so", "<html>Not found</html>"), says({"not a shared library"}));
    CHECK_THAT(reason_for_file("bad.so", ""), says({"cut off"}));
    CHECK_THAT(reason_for_file("bad.dll", "MZ\x90"), says({"Windows"}));
    CHECK_THAT(reason_for_file("bad.dylib", "\xCF\xFA\xED\xFE"), says({"macOS"}));
    CHECK_THAT(reason_for_file("bad.zip", "PK\x03\x04"), says({"zip", "cut off"}));
    CHECK_THAT(reason_for_file("bad.so", "PK\x03\x04"), says({"zip", "ends in .zip"}));
    for (const char* archive : {"bad.rar", "bad.7Z", "bad.tar.gz"})
        CHECK_THAT(reason_for_file(archive, "x"), says({"archive", "Unpack it"}));

    constexpr std::size_t type_at = 16;
    constexpr std::size_t machine_at = 18;
    CHECK_THAT(reason_for_file("bad.so", test_library("probe").replace(machine_at, 1, "\x28")),
               says({"another processor", "ARM"}));
    CHECK_THAT(reason_for_file("bad.so", test_library("probe").replace(type_at, 1, "\x01")), says({"-shared"}));

    const TestMods folder;
    fs::create_symlink(folder / "gone", folder / "bad.so");
    CHECK_THAT(reason_for_bad(folder), says({"broken link"}));
}

TEST_CASE("a library that is cut off anywhere is refused before it is loaded") {
    const std::string whole = test_library("probe");
    const TestMods folder;
    for (std::size_t size = whole.size() - 1; size < whole.size(); size -= 97) {
        write_file(folder / "bad.so", whole.substr(0, size));
        CAPTURE(size);
        CHECK_THAT(status_of(folder.load(), "bad").reason, says({"cut off"}));
    }
}

TEST_CASE("a library that describes itself badly gets one reason") {
    CHECK_THAT(reason_for_probe("bad", {"-Dsteeple_mod_entry=other"}), says({"steeple_mod_entry", "STEEPLE_MOD"}));
    CHECK_THAT(reason_for_probe("bad", {"-DRESULT=NULL"}), says({"returned null"}));
    CHECK_THAT(reason_for_probe("bad", {"-DMINOR=99"}), says({"interface 1.99", "Update Steeple"}));
    CHECK_THAT(reason_for_probe("bad", {"-DMAJOR=2"}), says({"interface 2.", "Update Steeple"}));
    CHECK_THAT(reason_for_probe("bad", {"-DMAJOR=0"}), says({"interface 0.", "newer build"}));
    CHECK_THAT(reason_for_probe("bad", {"-DSIZE=16"}), says({"sizeof(steeple_mod)"}));
    CHECK_THAT(reason_for_probe("bad", {"-DCATEGORY=9"}), says({"category 9"}));
    CHECK_THAT(reason_for_probe("bad", {R"(-DVERSION="new")"}), says({"'new'", "1.2.0"}));
    CHECK_THAT(reason_for_probe("My Mod", {}), says({"'My Mod'", "lower-case"}));
    CHECK_THAT(reason_for_probe("steeple", {}), says({"reserved"}));
    CHECK_THAT(reason_for_probe("bad", {"-DPUSH=probe_helper()"}), says({"undefined symbol", "probe_helper"}));
    CHECK_THAT(reason_for_file("bad.so", test_library("throws_in_entry")), says({"entry", "no licence file"}));
}

TEST_CASE("a mod's folder may hold clutter, other systems' builds and a library that it links against") {
    const TestMods folder;
    const fs::path inner = folder / "download" / "rope";
    const fs::path helper = compile_library(write_file(inner / "helper.c", "float probe_helper(void) { return 7; }"),
                                            inner / "lib" / "libhelper.so");
    folder.add_probe("download/rope/rope.so", "rope",
                     {"-DPUSH=probe_helper()", "-L", inner / "lib", "-lhelper", "-Wl,-rpath,$ORIGIN/lib"});
    for (const char* clutter : {"download/rope/rope.dll", "download/._rope.so", "__MACOSX/rope.so", "notes.txt"})
        write_file(folder / clutter, "MZ");
    fs::create_directory_symlink(inner, inner / "loop");

    CHECK(folder.load().statuses.size() == 1);
    CHECK(x_after_a_tick(folder.load()) == 238);
    fs::remove(helper);
    CHECK_THAT(status_of(folder.load(), "rope").reason, says({"'libhelper.so'", "not installed"}));
}

TEST_CASE("a loaded library may be overwritten, and the next load takes the new build") {
    const TestMods folder;
    const TestMods elsewhere;
    folder.add_probe("mod.so", "mod", {"-DPUSH=1"});
    const LoadedMods before = folder.load();
    write_file(folder / "mod.so", "half a file");
    CHECK(x_after_a_tick(before) == 232);
    write_file(folder / "mod.so", read_file(elsewhere.add_probe("mod.so", "mod", {"-DPUSH=2"})));
    CHECK(x_after_a_tick(folder.load()) == 233);
    CHECK(x_after_a_tick(before) == 232);
}

TEST_CASE("of two copies the higher version is used") {
    const auto [older, newer] = ONE_FROM(Table<std::string, std::string>{
        {"1.9.0", "1.10.0"}, {"2.0.0-rc.1", "2.0.0"}, {"2.0.0-rc.9", "2.0.0-rc.10"}, {"1.2+build", "v1.2.1"}});
    const TestMods folder;
    folder.add_probe("a.so", "twin", {"-DVERSION=\"" + newer + "\""});
    folder.add_probe("b.so", "twin", {"-DVERSION=\"" + older + "\""});
    const LoadedMods mods = folder.load();
    REQUIRE(mods.code.size() == 1);
    CHECK(mods.code[0].version() == newer);
    CHECK(mods.statuses.at(1).state == ModState::superseded);
    CHECK_THAT(mods.statuses.at(1).reason, says({newer, "a.so"}));
}

TEST_CASE("mods go after their dependencies and then by id, whatever their files are called") {
    const TestMods built;
    const std::vector<std::string> libraries{read_file(built.add_probe("a.so", "a", {R"(-DNEEDS="c")"})),
                                             read_file(built.add_probe("b.so", "b")),
                                             read_file(built.add_probe("c.so", "c"))};
    const std::uint64_t hash = World{parse_level_text(floor_map()), {.mods = built.load().code}}.hash();
    std::string order = "012";
    do {
        const TestMods folder;
        for (std::size_t i = 0; i < order.size(); ++i)
            write_file(folder / (std::to_string(i) + ".so"), libraries.at(order[i] - '0'));
        const LoadedMods mods = folder.load();
        CHECK(ids_of(mods) == Ids{"b", "c", "a"});
        const World world{parse_level_text(floor_map()), {.mods = mods.code}};
        const auto steps = world.player()->get<BodyComp>()->steps();
        CHECK(Ids{steps.at(15)->name(), steps.at(16)->name(), steps.at(17)->name()} ==
              Ids{"b.step", "c.step", "a.step"});
        CHECK(world.hash() == hash);
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("each mod that a dependency holds back is told why") {
    const TestMods folder;
    for (const auto& [id, need] : std::map<std::string, std::string>{
             {"hen", "egg"}, {"egg", "hen"}, {"farm", "hen"}, {"vain", "vain"}, {"lost", "ghost"}, {"fan", "idol"}})
        folder.add_probe(id + ".so", id, {"-DNEEDS=\"" + need + "\""});
    folder.add_probe("idol.so", "idol");
    CHECK(ids_of(folder.load()) == Ids{"idol", "fan"});

    const LoadedMods mods = folder.load({{"idol", false}});
    CHECK(mods.code.empty());
    CHECK_THAT(status_of(mods, "hen").reason, says({"hen -> egg -> hen"}));
    CHECK_THAT(status_of(mods, "egg").reason, says({"egg -> hen -> egg"}));
    CHECK_THAT(status_of(mods, "vain").reason, says({"vain -> vain"}));
    CHECK_THAT(status_of(mods, "farm").reason, says({"'hen'", "could not be loaded"}));
    CHECK_THAT(status_of(mods, "lost").reason, says({"'ghost'", "not found"}));
    CHECK_THAT(status_of(mods, "fan").reason, says({"steeple mods enable idol"}));
}

TEST_CASE("only samples that change the rules start off, and an installed copy beats a sample") {
    const TestMods samples;
    const TestMods installed;
    samples.add_probe("rules.so", "rules");
    samples.add_probe("blocks.so", "blocks", {"-DCATEGORY=STEEPLE_MOD_BLOCKS"});
    const std::vector<ModFolder> folders{{samples.path(), true}, {installed.path()}, {installed / "absent"}};
    CHECK(ids_of(load_mods(folders)) == Ids{"blocks"});
    CHECK(ids_of(load_mods(folders, {{"rules", true}, {"blocks", false}})) == Ids{"rules"});

    fs::copy_file(samples / "rules.so", installed / "rules.so");
    CHECK(status_of(load_mods(folders), "rules").path == installed / "rules.so");
    CHECK(ids_of(load_mods(folders)) == Ids{"blocks", "rules"});
    CHECK(load_mods({{installed.path()}, {installed / "."}}).statuses.size() == 1);
}

TEST_CASE("choices are remembered, and a damaged record is not overwritten") {
    const TempFolder folder;
    const fs::path data = folder / "not yet";
    CHECK(load_mod_choices(data).empty());
    save_mod_choice(data, "a", true);
    save_mod_choice(data, "b \"\n", true);
    save_mod_choice(data, "a", false);
    CHECK(load_mod_choices(data) == ModChoices{{"a", false}, {"b \"\n", true}});

    const std::string damaged = ONE_OF("{\"a\": tr", "[true]", "{\"a\": 1}");
    write_file(data / "mods.json", damaged);
    CHECK_THROWS_WITH(save_mod_choice(data, "a", true), says({"mods.json"}));
    CHECK(read_file(data / "mods.json") == damaged);
}

} // namespace steeple::test::loader_test
