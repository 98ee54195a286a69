#include "base/strings.hpp"

#include "base/terminal.hpp"
#include "base/text_encoding.hpp"

#include <fmt/format.h>

namespace steeple {

std::string_view trim(std::string_view text) {
    // Nearly every word of a long input file has nothing to trim.
    const auto is_ink = [](char byte) { return static_cast<signed char>(byte) > ' '; };
    if (text.empty() || (is_ink(text.front()) && is_ink(text.back()))) return text;
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string_view take_until(std::string_view& text, char separator) {
    const std::size_t end = text.find(separator);
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return taken;
}

std::string excerpt(std::string_view text) {
    constexpr int character_limit = 64;
    std::size_t length = 0;
    for (int count = 0; count < character_limit && length < text.size(); ++count)
        length += std::max<std::size_t>(host::utf8_length(text.substr(length)), 1);
    return fmt::format("'{}{}'", host::printable(text.substr(0, length)), length < text.size() ? "..." : "");
}

std::optional<float> parse_float(std::string_view text) {
    const std::optional<float> number = host::parse_number<float>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

} // namespace steeple
