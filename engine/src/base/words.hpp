// Numbers and names as words of text that read back exactly. The readers throw an Error that quotes a bad word.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace steeple::host {

/// Sixteen digits.
std::string hex_word(std::uint64_t number);
std::uint64_t read_hex(std::string_view word);

/// The shortest decimal that gives the same bits. A NaN is "nan:" and its bits.
std::string float_word(float number);
std::string float_word(double number);
/// T is float, double, std::int64_t or std::uint64_t.
template <class T>
T read_number(std::string_view word);

/// Writes '%', control characters, bytes that are not UTF-8 and the characters in `also` as %XX.
std::string escape(std::string_view text, std::string_view also = "");
std::string unescape(std::string_view text);

/// Removes the first word from the text. Empty if there is none.
std::string_view take_word(std::string_view& text);

} // namespace steeple::host
