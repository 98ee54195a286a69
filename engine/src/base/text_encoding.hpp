// Between bytes and characters. Inside the engine all text is UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace steeple::host {

/// UTF-8 with no byte order mark and with '\n' line ends, from UTF-8, UTF-16 or, failing those, Windows-1252.
std::string decode_text(std::string_view bytes);
/// How many bytes the first character takes, or 0 if the text does not begin with valid UTF-8.
std::size_t utf8_length(std::string_view text);
/// Removes the first character from a text that has one. A stray byte counts as Latin-1.
char32_t take_code(std::string_view& text);
void append_utf8(std::string& text, char32_t code);

} // namespace steeple::host
