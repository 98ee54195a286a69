#include "base/terminal.hpp"

#include "base/text_encoding.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::string printable(std::string_view text, std::string_view kept) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view letter = text.substr(0, utf8_length(text));
        const bool is_control = letter < " " || (letter >= "\x7F" && letter < "\xC2\xA0");
        const bool is_shown = !is_control || (letter.size() == 1 && kept.find(letter) != kept.npos);
        shown += is_shown ? std::string{letter} : fmt::format("\\x{:02X}", static_cast<unsigned char>(text.front()));
        text.remove_prefix(is_shown ? letter.size() : 1);
    }
    return shown;
}

void print_message(std::string_view message) {
    std::fputs(fmt::format("steeple: {}\n", printable(message)).c_str(), stderr);
    std::fflush(stderr); // Windows buffers it when it is a file
}

} // namespace steeple::host
