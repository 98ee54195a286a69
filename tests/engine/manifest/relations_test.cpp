// Versions, dependencies and conflicts, between libraries and between a program's own mods.
#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <random>

namespace steeple::test::relations_test {
using Ids = std::vector<std::string>;

namespace {

class Idle : public Mod {
    void setup() override {}
};

/// The reason for each mod that a world leaves out.
std::map<std::string, std::string> failures_among(const std::vector<ModInfo>& infos) {
    WorldOptions options;
    for (const ModInfo& info : infos) options.mods.push_back(mod_from_class<Idle>(info));
    const World world{options};
    std::map<std::string, std::string> reasons;
    for (const ModFailure& failure : world.mod_failures()) reasons[failure.id] = failure.reason;
    CHECK(world.mods().size() + world.mod_failures().size() == infos.size());
    return reasons;
}

std::string complaint(const std::string& need, const std::string& version) {
    return failures_among(
        {{.id = "core", .version = version.c_str()}, {.id = "fan", .dependencies = {need.c_str()}}})["fan"];
}

std::string define(const std::string& macro, const std::string& text) { return "-D" + macro + "=\"" + text + "\""; }

} // namespace

TEST_CASE("a range holds the versions that the manual says") {
    const auto [need, inside, outside] = ONE_FROM(Table<std::string, Ids, Ids>{
        {"core", {"0.0.0-a", "9"}, {}},
        {"core *", {"0.0.0-a", "9"}, {}},
        {"core >=1.2 <2", {"1.2.0", "1.10.0", "1.5.0-beta", "v1.2+b-7"}, {"1.1.9", "1.2.0-rc.1", "2.0.0-rc.1", "2"}},
        {" core>= 1.2,<2.0.0 ", {"1.2.0", "1.99.0"}, {"1.1.9", "2.0.0-rc.1", "2"}},
        {"core >1.2", {"1.3.0"}, {"1.2.9"}},
        {"core >1.2.0", {"1.2.1"}, {"1.2.0"}},
        {"core <=1.2", {"1.2.9", "0.1"}, {"1.3.0"}},
        {"core 1.2", {"1.2.0", "1.2.9"}, {"1.3.0", "1.1.0", "1.2.0-rc"}},
        {"core 1.x", {"1.0.0", "1.9.9"}, {"2.0.0"}},
        {"core =1.2.3", {"1.2.3", "1.2.3+build"}, {"1.2.4", "1.2.3-rc"}},
        {"core ^1.2 !=1.4", {"1.2.0", "1.5.0"}, {"1.4.2", "2.0.0", "1.1.0"}},
        {"core ^0.2.1", {"0.2.5"}, {"0.3.0", "0.2.0"}},
        {"core ^0.0.3", {"0.0.3"}, {"0.0.4"}},
        {"core ~1.2.3", {"1.2.9"}, {"1.3.0", "1.2.2"}},
        {"core 1 || >=3", {"1.5.0", "3.0.0"}, {"2.0.0"}},
        {"core >=2.0.0-rc.2", {"2.0.0-rc.10", "2.0.0-rc.2.1", "2.0.0-rc.x", "2.0.0"}, {"2.0.0-rc.1", "2.0.0-beta"}},
        {"core <2.0.0-rc.2", {"2.0.0-rc.1"}, {"2.0.0-rc.2", "2.0.0"}},
    });
    CAPTURE(need);
    for (const std::string& version : inside) CHECK(version + complaint(need, version) == version);
    for (const std::string& version : outside) CHECK_THAT(complaint(need, version), says({"'core'", version, "fits"}));
}

TEST_CASE("a range or a version that makes no sense is named") {
    for (const std::string need : {"", ">=1", "Core", "core >=", "core new", "core 1.2.3.4", "core 1 ||", "core => 1",
                                   "core 1 - 2", "core 99999999999999999999"})
        CHECK_THAT(complaint(need, "1.0.0"), says({"'" + need + "'", "not valid", "core >=1.2 <2"}));
    for (const std::string version : {"", "1.", "1..2", "1.0.0-", "1.0.0-a..b", "1.0.0-a b", "-1"})
        CHECK_THAT(failures_among({{.id = "a", .version = version.c_str()}})["a"],
                   says({"'" + version + "'", "1.2.0"}));
}

TEST_CASE("a program's own mods get the loader's checks") {
    auto reasons = failures_among({{.id = "Bad Id"},
                                   {.id = "good"},
                                   {.id = "good"},
                                   {.id = "hen", .dependencies = {"egg"}},
                                   {.id = "egg", .dependencies = {"hen"}},
                                   {.id = "lost", .dependencies = {"ghost >=2", "hen"}},
                                   {.id = "rival", .conflicts = {"good"}},
                                   {.id = "early", .optional_dependencies = {"late"}},
                                   {.id = "late", .optional_dependencies = {"ghost", "rival"}}});
    CHECK(reasons.size() == 7);
    CHECK_THAT(reasons["Bad Id"], says({"lower-case"}));
    CHECK_THAT(reasons["good"], says({"already in use"}));
    CHECK_THAT(reasons["hen"], says({"hen -> egg -> hen"}));
    CHECK_THAT(reasons["lost"], says({"'ghost' >=2", "not among", "'hen'", "could not be loaded"}));
    CHECK_THAT(reasons["rival"], says({"conflicts", "'good'"}));
    CHECK_THAT(reasons["early"], says({"before", "'late'"}));
}

TEST_CASE("a library whose dependency has the wrong version is told both versions") {
    const TestMods folder;
    folder.add_probe("core.so", "core", {define("VERSION", "2.1.0")});
    folder.add_probe("old.so", "old", {define("NEEDS", "core >=1.2 <2")});
    folder.add_probe("picky.so", "picky", {define("LIKES", "core ^1")});
    folder.add_probe("addon.so", "addon", {define("NEEDS", "core ^2")});
    const LoadedMods mods = folder.load();
    CHECK(ids_of(mods) == Ids{"core", "addon"});
    CHECK(World{parse_level_text(floor_map()), {.mods = mods.code}}.mods().size() == 2);
    CHECK_THAT(status_of(mods, "old").reason, says({"'core'", ">=1.2 <2", "2.1.0", "Install"}));
    CHECK_THAT(status_of(mods, "picky").reason, says({"'core'", "^1", "2.1.0", "without"}));
    CHECK(ids_of(folder.load({{"core", false}})) == Ids{"picky"});
}

TEST_CASE("an optional dependency goes first if it is there, and is not missed") {
    const TestMods folder;
    folder.add_probe("a.so", "a", {define("LIKES", "z")});
    CHECK(ids_of(folder.load()) == Ids{"a"});
    folder.add_probe("z.so", "z");
    CHECK(ids_of(folder.load()) == Ids{"z", "a"});
    folder.add_probe("z.so", "z", {define("NEEDS", "ghost")});
    CHECK(ids_of(folder.load()) == Ids{"a"});
    folder.add_probe("z.so", "z", {define("ANCHOR", "nowhere")});
    CHECK(World{parse_level_text(floor_map()), {.mods = folder.load().code}}.mods().at(0).id() == "a");
    folder.add_probe("z.so", "z", {define("NEEDS", "a")});
    CHECK_THAT(status_of(folder.load(), "a").reason, says({"a -> z -> a"}));
}

TEST_CASE("the mod that declares a conflict gives way, but only to a mod that runs") {
    const TestMods folder;
    folder.add_probe("a.so", "a", {define("CONFLICTS", "b")});
    folder.add_probe("b.so", "b", {define("CONFLICTS", "c <2")});
    CHECK(ids_of(folder.load()) == Ids{"b"});
    CHECK_THAT(status_of(folder.load(), "a").reason, says({"conflicts", "'b'", "steeple mods disable b"}));
    CHECK(ids_of(folder.load({{"b", false}})) == Ids{"a"});

    folder.add_probe("c.so", "c");
    CHECK(ids_of(folder.load()) == Ids{"a", "c"});
    folder.add_probe("c.so", "c", {define("VERSION", "2.0.0")});
    CHECK(ids_of(folder.load()) == Ids{"b", "c"});
    folder.add_probe("c.so", "c", {define("CONFLICTS", "b")});
    CHECK(ids_of(folder.load()) == Ids{"a"});
}

TEST_CASE("an older description, with no optional lists, is not read past its size") {
    const TestMods folder;
    folder.add_probe("old.so", "old", {"-DSIZE=offsetof(steeple_mod, optional_dependencies)", define("LIKES", "?")});
    CHECK(ids_of(folder.load()) == Ids{"old"});
}

TEST_CASE("whatever mods say of each other, those that stay have what they need and no conflict") {
    const std::array names{"a", "b", "c", "d", "e", "f"};
    std::mt19937 random{5};
    std::size_t kept = 0;
    for (int round = 0; round < 200; ++round) {
        std::vector<ModInfo> infos;
        for (const char* id : names) {
            ModInfo& info = infos.emplace_back(ModInfo{.id = id});
            for (auto* list : {&info.dependencies, &info.optional_dependencies, &info.conflicts})
                if (const char* other = names.at(random() % names.size()); other != id && random() % 3 == 0)
                    list->push_back(other);
        }
        const auto failures = failures_among(infos);
        for (const ModInfo& info : infos) {
            if (failures.contains(info.id)) continue;
            ++kept;
            for (const char* need : info.dependencies) CHECK_FALSE(failures.contains(need));
            for (const char* enemy : info.conflicts) CHECK(failures.contains(enemy));
        }
    }
    CHECK(kept > 400);
}

} // namespace steeple::test::relations_test
