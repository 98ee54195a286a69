#include "support/manual.hpp"

#include <algorithm>

namespace steeple::test {
namespace fs = std::filesystem;
namespace {

std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
        if (std::isalnum(letter) != 0 || letter == '_' || letter == '-')
            anchor += static_cast<char>(std::tolower(letter));
        if (letter == ' ') anchor += '-';
    }
    return anchor;
}

} // namespace

std::vector<std::string> pieces(const std::string& text, const std::string& opening, const std::string& closing) {
    std::vector<std::string> found;
    for (auto start = text.find(opening); start != std::string::npos; start = text.find(opening, start)) {
        start += opening.size();
        found.push_back(text.substr(start, text.find(closing, start) - start));
    }
    return found;
}

std::vector<fs::path> manual_pages(const fs::path& root) {
    std::vector<fs::path> pages{root / "README.md"};
    if (fs::exists(root / "mods/README.md")) pages.push_back(root / "mods/README.md");
    for (const auto& entry : fs::recursive_directory_iterator{root / "docs"})
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    return pages;
}

std::vector<std::string> dead_links(const fs::path& root) {
    std::vector<std::string> dead;
    for (const fs::path& page : manual_pages(root)) {
        for (const std::string& link : pieces(read_file(page), "](", ")")) {
            if (link.starts_with("http") || link.find_first_of(" &") != std::string::npos || link.empty())
                continue; // the last two are lambdas
            const std::string file = link.substr(0, link.find('#'));
            const fs::path target = file.empty() ? page : page.parent_path() / file;
            const auto is_named = [&](const std::string& heading) { return link == file + "#" + anchor_of(heading); };
            if (!fs::exists(target) ||
                (file != link && std::ranges::none_of(pieces("\n" + read_file(target), "\n#", "\n"), is_named)))
                dead.push_back(page.lexically_relative(root).string() + ": " + link);
        }
    }
    return dead;
}

} // namespace steeple::test
