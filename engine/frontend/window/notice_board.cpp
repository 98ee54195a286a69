#include "frontend/window/notice_board.hpp"

#include "body/clearing.hpp"
#include "frontend/draw/cards.hpp"

namespace steeple::host {
namespace {

constexpr std::size_t messages_shown = 3;
constexpr std::size_t messages_kept = 32;
constexpr int notice_line_limit = 6;
constexpr std::size_t length_limit = 1000;

} // namespace

std::vector<std::string> NoticeBoard::lines_of(std::string_view text) const {
    return font_.wrap(text.substr(0, length_limit), width_ - 40, notice_line_limit);
}

void NoticeBoard::say(const std::string& message) {
    Message next{lines_of(message), reading_time(std::string_view{message}.substr(0, length_limit / 2))};
    std::erase_if(messages_, [&](const Message& earlier) { return earlier.lines == next.lines; });
    if (messages_.size() < messages_kept) messages_.push_back(std::move(next));
}

void NoticeBoard::tick() {
    for (std::size_t i = 0; i < std::min(messages_.size(), messages_shown); ++i) --messages_[i].ticks_left;
    std::erase_if(messages_, [](const Message& message) { return message.ticks_left <= 0; });
}

void NoticeBoard::draw(Canvas& canvas, int bottom, Box hero) const {
    const auto pile = [&](const std::vector<std::string>& lines, Pixel edge) {
        int width = 0;
        for (const std::string& line : lines) width = std::max(width, font_.width(line));
        const int height = static_cast<int>(lines.size()) * Font::spacing(lines) + 6;
        const int left = (width_ - width) / 2;
        if (overlap({left - 6, bottom - height - 2, width + 12, height}, hero)) bottom = hero.y;
        bottom -= height + 2;
        draw_panel(canvas, {left - 6, bottom, width + 12, height}, edge);
        int y = bottom + 4;
        for (const std::string& line : lines)
            font_.draw(canvas, {left, std::exchange(y, y + Font::spacing(lines))}, line);
    };
    if (!alert_.empty()) pile(lines_of(alert_), bad);
    for (std::size_t i = std::min(messages_.size(), messages_shown); i-- > 0;) pile(messages_[i].lines, slate);
}

} // namespace steeple::host
