// Keeps the manual, the examples and the tests in step.
#include "support/paths.hpp"

#include <catch2/catch.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

namespace steeple::test::manual_rules_test {
namespace {

constexpr std::array pages{"acts.md", "requests.md", "task-graphs.md", "trees.md", "components.md"};

/// A file's lines without their indentation, each ending in a newline.
std::string unindented(const std::filesystem::path& path) {
    std::ifstream file{path};
    REQUIRE(file.is_open());
    std::string text;
    for (std::string line; std::getline(file, line);) text += line.erase(0, line.find_first_not_of(' ')) + "\n";
    return text;
}

TEST_CASE("every rule is stated in the manual and has a test") {
    std::string manual;
    for (const char* page : pages) manual += unindented(source_dir() / "docs" / page);
    std::vector<std::string> tags;
    for (const auto& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests())
#if CATCH_VERSION_MAJOR >= 3
        for (const auto& tag : test.getTestCaseInfo().tags) tags.emplace_back(tag.original);
#else
        tags.insert(tags.end(), test.tags.begin(), test.tags.end());
#endif

    for (const auto& [letter, count] : {std::pair{'G', 3}, {'A', 27}, {'R', 16}, {'T', 8}, {'B', 8}, {'N', 16}})
        for (int number = 1; number <= count + 1; ++number) {
            const std::string id = letter + std::to_string(number);
            CAPTURE(id);
            CHECK((manual.find("**" + id + "**") != std::string::npos) == (number <= count));
            CHECK((std::ranges::count(tags, id) > 0) == (number <= count));
        }
}

TEST_CASE("the manual's code, JSON and output are quoted from the examples") {
    std::map<std::string, std::string> by_extension;
    for (const auto& entry : std::filesystem::directory_iterator{source_dir() / "examples"})
        by_extension[entry.path().extension().string()] += unindented(entry.path());

    for (const char* page : pages) {
        const std::string text = unindented(source_dir() / "docs" / page);
        int quotes = 0;
        for (const auto& [language, extension] : {std::pair{"cpp", ".cpp"}, {"json", ".json"}, {"output", ".txt"}}) {
            const std::string fence = std::string{"```"} + language + "\n";
            for (auto start = text.find(fence); start != std::string::npos; start = text.find(fence, start), ++quotes) {
                start += fence.size();
                const std::string quote = text.substr(start, text.find("```", start) - start);
                CAPTURE(page, quote);
                CHECK(by_extension[extension].find(quote) != std::string::npos);
            }
        }
        CHECK(quotes >= 2);
    }
}

} // namespace
} // namespace steeple::test::manual_rules_test
