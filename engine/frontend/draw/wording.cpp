#include "frontend/draw/wording.hpp"

#include <optional>
#include <vector>

namespace steeple::host {
namespace {

std::vector<std::string_view> round_holes(std::string_view pattern) {
    std::vector<std::string_view> pieces;
    for (std::size_t hole = 0; (hole = pattern.find("{}")) != std::string_view::npos; pattern.remove_prefix(hole + 2))
        pieces.push_back(pattern.substr(0, hole));
    pieces.push_back(pattern);
    return pieces;
}

std::optional<std::string> try_wording(std::string_view key, std::string_view value, std::string_view text) {
    const std::vector<std::string_view> from = round_holes(key), to = round_holes(value);
    if (from.size() == 1 || !text.starts_with(from.front())) return {};
    text.remove_prefix(from.front().size());
    std::string made{to.front()};
    for (std::size_t i = 1; i < from.size(); ++i) {
        const bool is_last = i + 1 == from.size();
        const std::size_t end = is_last ? text.rfind(from[i]) : text.find(from[i]);
        if (end == std::string_view::npos || (is_last && !text.ends_with(from[i]))) return {};
        if (i < to.size()) made.append(text.substr(0, end)).append(to[i]);
        text.remove_prefix(end + from[i].size());
    }
    return made;
}

} // namespace

std::string reword(const std::map<std::string, std::string>& wording, const std::string& text) {
    if (const auto whole = wording.find(text); whole != wording.end()) return whole->second;
    for (const auto& [key, value] : wording)
        if (auto made = try_wording(key, value, text)) return *std::move(made);
    return text;
}

} // namespace steeple::host
