#include "frontend/draw/cards.hpp"

namespace steeple::host {
namespace {

constexpr int gap_after_key = 2, gap_before_text = 2, gap_between_hints = 14;

} // namespace

void draw_panel(Canvas& canvas, Box box, Pixel edge) {
    canvas.fill({box.x + 1, box.y + 1, box.width - 2, box.height - 2}, night, 0.92F);
    for (const int y : {box.y, box.y + box.height - 1}) canvas.fill({box.x + 1, y, box.width - 2, 1}, edge);
    for (const int x : {box.x, box.x + box.width - 1}) canvas.fill({x, box.y + 1, 1, box.height - 2}, edge);
}

int key_width(const Font& font, std::string_view label) { return std::max(font.width(label) + 5, 13); }

void draw_key(Canvas& canvas, const Font& font, Point at, std::string_view label, bool lit) {
    const int width = key_width(font, label);
    const auto rounded = [&](int top, Pixel colour) {
        canvas.fill({at.x + 1, top, width - 2, 11}, colour);
        canvas.fill({at.x, top + 1, width, 9}, colour);
    };
    rounded(at.y - 1, lit ? old_gold : rgb(0x5C5478));
    rounded(at.y - 2, lit ? gold : rgb(0xB8B4CC));
    font.draw(canvas, {at.x + (width + 1 - font.width(label)) / 2, at.y}, label, {.colour = night, .shadow = false});
}

int hints_width(const Font& font, std::span<const Hint> hints) {
    int width = -gap_between_hints;
    for (const Hint& hint : hints) {
        for (const std::string& key : hint.keys) width += key_width(font, key) + gap_after_key;
        width += gap_before_text + font.width(hint.text) + gap_between_hints;
    }
    return width;
}

void draw_hints(Canvas& canvas, const Font& font, Point at, std::span<const Hint> hints) {
    at.x -= hints_width(font, hints) / 2;
    for (const Hint& hint : hints) {
        for (const std::string& key : hint.keys) {
            draw_key(canvas, font, at, key);
            at.x += key_width(font, key) + gap_after_key;
        }
        font.draw(canvas, {at.x + gap_before_text, at.y}, hint.text, {hint.colour});
        at.x += gap_before_text + font.width(hint.text) + gap_between_hints;
    }
}

} // namespace steeple::host
