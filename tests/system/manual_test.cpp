// The manual's C++ compiles, and its links lead somewhere.
#include "support/manual.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <set>
#include <sstream>

namespace steeple::test::manual_test {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> files_under(const std::vector<std::string>& folders, const std::set<std::string>& extensions) {
    std::vector<fs::path> found;
    for (const std::string& folder : folders)
        for (const auto& entry : fs::recursive_directory_iterator{source_dir() / folder})
            if (extensions.contains(entry.path().extension())) found.push_back(entry.path());
    return found;
}

/// Without indentation or includes.
std::string bare_code(const std::string& code) {
    std::istringstream lines{code};
    std::string bare;
    for (std::string line; std::getline(lines >> std::ws, line);)
        if (!line.starts_with("#include")) bare += line + "\n";
    return bare;
}

} // namespace

TEST_CASE("each of the manual's C++ snippets is quoted from the project's sources, or compiles") {
    std::string sources;
    for (const fs::path& file : files_under({"examples", "game", "mods", "tests"}, {".cpp", ".hpp"}))
        sources += bare_code(read_file(file));
    std::string program;
    for (const auto& header : fs::directory_iterator{source_dir() / "engine" / "include" / "steeple"})
        if (header.is_regular_file()) program += fmt::format("#include \"{}\"\n", header.path().string());
    program += "#include \"system/manual_surroundings.hpp\"\n";

    int count = 0;
    for (const fs::path& page : manual_pages(source_dir())) {
        for (const std::string& snippet : pieces(read_file(page), "```cpp\n", "```")) {
            const std::string code = bare_code(snippet);
            if (sources.find(code) != std::string::npos) continue;
            const std::string placed = fmt::format("\n#line 1 \"{}\"\n{}", page.filename().string(), code);
            const bool is_whole_mod = code.find("STEEPLE_MOD(") != std::string::npos;
            const bool is_for_programs = code.find("world.") != std::string::npos;
            program += is_whole_mod
                           ? fmt::format("namespace snippet_{} {{{}}}\n", ++count, placed)
                           : fmt::format("struct Snippet{} : Surroundings {{ void run() {{ {} {{{}}} }} }};\n", ++count,
                                         is_for_programs ? "World& world = owned_world;" : "", placed);
        }
    }
    const TempFolder folder;
    const ProcessResult result =
        run_program({CXX_COMPILER, "-std=c++20", "-fsyntax-only", "-w", "-I", source_dir() / "engine" / "include", "-I",
                     source_dir() / "tests", write_file(folder / "snippets.cpp", program)});
    CAPTURE(result.err);
    CHECK(result.status == 0);
    CHECK(count > 10);
}

TEST_CASE("each link of the manual leads to a file, and to a heading that it has") {
    CHECK(dead_links(source_dir()) == std::vector<std::string>{});

    const TempFolder folder;
    write_file(folder / "README.md", "[a](docs/a.md#there) [b](docs/b.md) [c](docs/a.md#not-there)");
    write_file(folder / "docs/a.md", "# There\n");
    CHECK(dead_links(folder.path()) ==
          std::vector<std::string>{"README.md: docs/b.md", "README.md: docs/a.md#not-there"});
}

} // namespace steeple::test::manual_test
