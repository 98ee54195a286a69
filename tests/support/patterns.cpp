#include "support/patterns.hpp"

#include <array>
#include <stdexcept>

#include <regex.h>

namespace steeple::test {
namespace {

/// Gives `visit` the text before each match, and the match's first group. Returns the text after the last.
template <class Visit>
std::string for_each_match(const std::string& text, const std::string& pattern, const Visit& visit) {
    regex_t compiled;
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NEWLINE) != 0)
        throw std::logic_error{"this is no pattern: " + pattern};
    const char* rest = text.c_str();
    std::array<regmatch_t, 2> found{};
    const auto& [whole, group] = found;
    for (; regexec(&compiled, rest, found.size(), found.data(), 0) == 0 && whole.rm_eo > 0; rest += whole.rm_eo)
        visit(std::string(rest, whole.rm_so),
              group.rm_so < 0 ? std::string{} : std::string(rest + group.rm_so, rest + group.rm_eo));
    regfree(&compiled);
    return rest;
}

} // namespace

bool has_match(const std::string& text, const std::string& pattern) { return !first_groups(text, pattern).empty(); }

std::vector<std::string> first_groups(const std::string& text, const std::string& pattern) {
    std::vector<std::string> groups;
    for_each_match(text, pattern, [&](const std::string&, const std::string& group) { groups.push_back(group); });
    return groups;
}

std::string replace_matches(const std::string& text, const std::string& pattern, const std::string& replacement) {
    std::string result;
    const std::string rest = for_each_match(
        text, pattern, [&](const std::string& before, const std::string&) { result += before + replacement; });
    return result + rest;
}

} // namespace steeple::test
