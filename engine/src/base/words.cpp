#include "base/words.hpp"

#include "base/strings.hpp"
#include "base/text_encoding.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace steeple::host {
namespace {

constexpr std::string_view nan_prefix = "nan:";

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

template <class T, class... Base>
T read_whole(std::string_view word, Base... base) {
    if (const auto number = parse_number<T>(word, base...)) return *number;
    throw Error{fmt::format("{} is not a number of the right kind", excerpt(word))};
}

template <class Float>
std::string exact_word(Float number) {
    if (std::isnan(number)) return fmt::format("{}{:x}", nan_prefix, std::bit_cast<BitsOf<Float>>(number));
    return fmt::format("{}", number);
}

} // namespace

std::string hex_word(std::uint64_t number) { return fmt::format("{:016x}", number); }
std::uint64_t read_hex(std::string_view word) { return read_whole<std::uint64_t>(word, 16); }

std::string float_word(float number) { return exact_word(number); }
std::string float_word(double number) { return exact_word(number); }

template <class T>
T read_number(std::string_view word) {
    if constexpr (std::is_floating_point_v<T>)
        if (word.starts_with(nan_prefix))
            return std::bit_cast<T>(read_whole<BitsOf<T>>(word.substr(nan_prefix.size()), 16));
    return read_whole<T>(word);
}
template float read_number(std::string_view);
template double read_number(std::string_view);
template std::int64_t read_number(std::string_view);
template std::uint64_t read_number(std::string_view);

std::string escape(std::string_view text, std::string_view also) {
    std::string escaped;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const std::size_t length = utf8_length(text);
        const bool plain = length != 0 && byte >= ' ' && byte != '%' && also.find(text.front()) == also.npos;
        if (plain)
            escaped += text.substr(0, length);
        else
            escaped += fmt::format("%{:02X}", byte);
        text.remove_prefix(plain ? length : 1);
    }
    return escaped;
}

std::string unescape(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escaped =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += escaped ? static_cast<char>(byte) : text[at];
        if (escaped) at += 2;
    }
    return plain;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return word;
}

} // namespace steeple::host
