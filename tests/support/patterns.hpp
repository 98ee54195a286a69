// POSIX's extended regular expressions, in which `.` matches no line end. <regex> takes seconds to compile.
#pragma once

#include <string>
#include <vector>

namespace steeple::test {

bool has_match(const std::string& text, const std::string& pattern);
/// What the pattern's first brackets hold in each match.
std::vector<std::string> first_groups(const std::string& text, const std::string& pattern);
std::string replace_matches(const std::string& text, const std::string& pattern, const std::string& replacement);

} // namespace steeple::test
