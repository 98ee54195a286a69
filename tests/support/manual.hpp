// Reads the manual, in the checkout or as it is installed. `root` is the folder of its README.
#pragma once

#include "support/files.hpp"

#include <vector>

namespace steeple::test {

std::vector<std::filesystem::path> manual_pages(const std::filesystem::path& root);
/// Each as "page: link".
std::vector<std::string> dead_links(const std::filesystem::path& root);
/// Each piece of the text that lies between the two marks.
std::vector<std::string> pieces(const std::string& text, const std::string& opening, const std::string& closing);

} // namespace steeple::test
