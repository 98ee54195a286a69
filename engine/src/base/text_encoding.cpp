#include "base/text_encoding.hpp"

#include <utf8.h>

namespace steeple::host {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (; bytes.size() >= 2; bytes.remove_prefix(2))
        units += static_cast<char16_t>((bytes[big_endian ? 0 : 1] & 0xFF) << 8 | (bytes[big_endian ? 1 : 0] & 0xFF));
    if (!bytes.empty()) units += u'\uFFFD';
    for (std::size_t at = 0; at < units.size(); ++at) { // the library would refuse half of a pair
        if ((units[at] & 0xFC00U) == 0xD800 && (units[at + 1] & 0xFC00U) == 0xDC00)
            ++at;
        else if ((units[at] & 0xF800U) == 0xD800)
            units[at] = u'\uFFFD';
    }
    return utf8::utf16to8(units);
}

/// Keeps what is valid UTF-8, and takes each other byte as Windows-1252.
std::string from_bytes(std::string_view bytes) {
    constexpr std::u32string_view from_0x80 =
        U"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D\uFFFD"
        U"\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    std::string text;
    for (std::size_t at = 0; (at = utf8::find_invalid(bytes)) != bytes.npos; bytes.remove_prefix(at + 1)) {
        const auto byte = static_cast<unsigned char>(bytes[at]);
        append_utf8(text += bytes.substr(0, at), byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    }
    return std::move(text += bytes);
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, true);
    // Each of our formats begins with ASCII, so UTF-16 without a mark shows in the first two bytes.
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) return from_utf16(bytes, bytes[0] == '\0');
    return from_bytes(bytes);
}

} // namespace

std::string decode_text(std::string_view bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string utf8 = to_utf8(bytes);
    std::string_view rest = utf8;
    while (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
    if (rest.ends_with('\x1A')) rest.remove_suffix(1); // the end-of-file mark of DOS tools
    if (rest.find('\r') == std::string_view::npos) return std::string{rest};

    std::string text;
    text.reserve(rest.size());
    char previous = '\0';
    for (const char letter : rest) {
        if (letter != '\n' || previous != '\r') text += letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    return text;
}

std::size_t utf8_length(std::string_view text) {
    for (std::size_t length = 1; length <= std::min<std::size_t>(text.size(), 4); ++length)
        if (utf8::is_valid(text.substr(0, length))) return length;
    return 0;
}

char32_t take_code(std::string_view& text) {
    const std::size_t length = utf8_length(text);
    const char32_t code = length == 0 ? text.front() & 0xFF : utf8::unchecked::peek_next(text.begin());
    text.remove_prefix(std::max<std::size_t>(length, 1));
    return code;
}

void append_utf8(std::string& text, char32_t code) { utf8::unchecked::append(code, std::back_inserter(text)); }

} // namespace steeple::host
