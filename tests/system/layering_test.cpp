// Reads the project's #include lines and holds them to the layout in docs/architecture.md.
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"

#include <catch2/catch.hpp>

#include <sstream>

namespace steeple::test::layering_test {
namespace fs = std::filesystem;

namespace {

const std::vector<std::string> layers{
    "base",  "crash", "state",  "entity", "manifest", "script", "level",  "features",    "body",   "behaviour", "props",
    "rules", "world", "inputs", "saves",  "session",  "verify", "loader", "level_tools", "solver", "frontend"};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return text.starts_with(prefix); });
}

/// The place in `layers` of the folder that a path begins with, or their count if it is none of them.
std::size_t layer_of(const std::string& path) {
    return std::find(layers.begin(), layers.end(), path.substr(0, path.find('/'))) - layers.begin();
}

/// The rule that `file` breaks by including `header`, which is in its quotes or brackets; "" if none.
std::string broken_rule(const std::string& file, const std::string& header) {
    const std::string name = header.substr(1, header.size() - 2);
    const bool quoted = header.starts_with('"');
    if (name.find("..") != std::string::npos) return "no include climbs out of its folder";
    if (starts_with_any(name, {"SDL", "sndfile", "imgui", "GL/"}) && !file.starts_with("engine/frontend/"))
        return "only the front end includes SDL, libsndfile, ImGui and OpenGL";
    if (name.starts_with("SFML/") && !file.ends_with("window/sfml_window.cpp") &&
        !file.ends_with("input/key_names.cpp"))
        return "only the window and the names of keys include SFML";

    if (file.starts_with("engine/include/")) {
        const bool outside = name.find('/') != std::string::npos && !name.starts_with("steeple/");
        return quoted || outside || name.starts_with("stb_") ? "public headers include only each other" : "";
    }
    if (file.starts_with("engine/rules/")) {
        const bool is_own = quoted && fs::exists(source_dir() / "engine/rules" / name);
        return !is_own && (quoted || layer_of(name) < layers.size()) ? "the rules use only the public headers" : "";
    }
    const bool is_published = file.starts_with("engine/published/");
    if (file.starts_with("engine/") && name.starts_with("published/"))
        return is_published || name == "published/published.hpp" || name == "published/xnb.hpp"
                   ? ""
                   : "Jump King's files are reached through two headers";
    if (file.starts_with("engine/")) {
        const std::size_t own =
            layer_of(is_published ? "level" : file.substr(file.starts_with("engine/src/") ? 11 : 7));
        if (own == layers.size()) return "each engine source is in a layer";
        if (!quoted && layer_of(name) == layers.size()) return "";
        return layer_of(name) <= own ? "" : "a layer includes only itself and those before it";
    }
    const bool is_own = quoted && (fs::exists((source_dir() / file).parent_path() / name) ||
                                   fs::exists(source_dir() / file.substr(0, file.find('/')) / name));
    return !is_own && (quoted || layer_of(name) < layers.size()) ? "outside the engine only its public headers are used"
                                                                 : "";
}

std::vector<std::string> includes_of(const fs::path& file) {
    std::vector<std::string> headers;
    std::istringstream lines{read_file(file)};
    for (std::string line; std::getline(lines, line);) {
        std::erase(line, ' ');
        if (line.starts_with("#include")) headers.push_back(line.substr(8, line.find_first_of("\">", 9) - 7));
    }
    return headers;
}

} // namespace

TEST_CASE("the layering rules catch each kind of breach") {
    CHECK_FALSE(broken_rule("engine/src/level/a.cpp", "\"world/engine.hpp\"").empty());
    CHECK_FALSE(broken_rule("engine/src/level/a.cpp", "<world/engine.hpp>").empty());
    CHECK_FALSE(broken_rule("engine/rules/a.cpp", "\"base/json.hpp\"").empty());
    CHECK_FALSE(broken_rule("engine/src/level/a.cpp", "\"published/xml.hpp\"").empty());
    CHECK_FALSE(broken_rule("engine/published/a.cpp", "\"world/engine.hpp\"").empty());
    CHECK_FALSE(broken_rule("engine/src/misc/a.cpp", "<vector>").empty());
    CHECK_FALSE(broken_rule("engine/src/session/a.cpp", "<SFML/Graphics.hpp>").empty());
    CHECK_FALSE(broken_rule("engine/frontend/menus/a.cpp", "<SFML/Window/Event.hpp>").empty());
    CHECK_FALSE(broken_rule("engine/include/steeple/a.hpp", "<fmt/format.h>").empty());
    CHECK_FALSE(broken_rule("game/a.cpp", "<imgui.h>").empty());
    CHECK_FALSE(broken_rule("game/a.cpp", "\"base/json.hpp\"").empty());
    CHECK_FALSE(broken_rule("mods/a/a.c", "\"../../engine/src/base/json.hpp\"").empty());
}

TEST_CASE("every include keeps to the layers") {
    const std::string folder = ONE_OF("engine", "game", "mods", "examples");
    int checked = 0;
    for (const auto& entry : fs::recursive_directory_iterator{source_dir() / folder}) {
        const std::string file = entry.path().lexically_relative(source_dir()).generic_string();
        const fs::path extension = entry.path().extension();
        const bool is_code = extension == ".c" || extension == ".h" || extension == ".cpp" || extension == ".hpp";
        if (!is_code || file.find("/build/") != std::string::npos) continue;
        for (const std::string& header : includes_of(entry.path())) {
            CAPTURE(file, header);
            CHECK_THAT(broken_rule(file, header), Catch::Equals(""));
            ++checked;
        }
    }
    CHECK(checked > 0);
}

} // namespace steeple::test::layering_test
