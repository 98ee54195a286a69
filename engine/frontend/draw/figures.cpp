#include "frontend/draw/figures.hpp"

#include "base/strings.hpp"

#include <cmath>

namespace steeple::host {
namespace {

int floored(double value) { return static_cast<int>(std::floor(value)); }

class Painter {
public:
    Painter(Canvas& canvas, const Font& font, Point origin, Flip view)
        : canvas_{canvas}, font_{font}, left_{origin.x}, top_{origin.y}, view_{view} {}

    void operator()(const figure::Rectangle& drawn) const {
        const auto [x, y, width, height] = drawn.box;
        const int edge = drawn.thickness;
        if (edge == 0 || 2 * edge >= std::min(width, height)) return fill(drawn.box, drawn.colour);
        for (const int row : {y, y + height - edge}) fill({x, row, width, edge}, drawn.colour);
        for (const int column : {x, x + width - edge}) fill({column, y + edge, edge, height - 2 * edge}, drawn.colour);
    }

    /// One stroke across the line for each pixel along its longer axis.
    void operator()(const figure::Line& drawn) const {
        const bool steep = std::abs(drawn.to.y - drawn.from.y) > std::abs(drawn.to.x - drawn.from.x);
        const auto upright = [=](Vec2 at) {
            return steep ? Point{floored(at.y), floored(at.x)} : Point{floored(at.x), floored(at.y)};
        };
        Point from = upright(drawn.from);
        Point to = upright(drawn.to);
        if (from.x > to.x) std::swap(from, to);
        const double slope = from.x == to.x ? 0 : static_cast<double>(to.y - from.y) / (to.x - from.x);
        const int across = floored(drawn.thickness * std::hypot(1, slope) + 0.49);
        const int last = std::min(to.x, steep ? top_ + canvas_.height() : left_ + canvas_.width());
        for (int along = std::max(from.x, steep ? top_ : left_); along <= last; ++along) {
            const int start = floored(from.y + slope * (along - from.x) + 0.5) - across / 2;
            fill(steep ? Box{start, along, across, 1} : Box{along, start, 1, across}, drawn.colour);
        }
    }

    void operator()(const figure::Circle& drawn) const {
        const Point centre{floored(drawn.centre.x) - left_, floored(drawn.centre.y) - top_};
        const int reach = floored(drawn.radius) + 1;
        const double outer = drawn.radius + 0.4;
        const double inner = drawn.thickness == 0 ? -1 : outer - drawn.thickness;
        canvas_.for_each_pixel({centre.x - reach, centre.y - reach, 2 * reach + 1, 2 * reach + 1},
                               [&](int x, int y, Pixel& pixel) {
                                   const double away = std::hypot(x - centre.x, y - centre.y);
                                   if (away <= outer && away > inner) blend(pixel, drawn.colour);
                               });
    }

    void operator()(const figure::Polygon& drawn) const {
        if (drawn.thickness == 0)
            return scan_polygon(drawn.corners, top_, top_ + canvas_.height(), [&](int y, int left, int right) {
                fill({left, y, right - left, 1}, drawn.colour);
            });
        Vec2 last = drawn.corners.back();
        for (const Vec2 next : drawn.corners)
            (*this)(figure::Line{std::exchange(last, next), next, drawn.colour, drawn.thickness});
    }

    void operator()(const figure::Text& drawn) const {
        const TextLook& look = drawn.look;
        const auto scale = static_cast<int>(look.scale);
        const std::vector<std::string> lines =
            font_.wrap(drawn.text, look.wrap != 0 ? static_cast<int>(look.wrap) / scale : INT32_MAX);
        Point pen{floored(drawn.position.x) - left_, floored(drawn.position.y) - top_};
        int width = 0;
        for (const std::string& line : lines) width = std::max(width, font_.width(line) * scale);
        const Point middle{pen.x + (1 - static_cast<int>(look.align)) * width / 2,
                           pen.y + static_cast<int>(lines.size()) * Font::spacing(lines) * scale / 2};
        const TextStyle style{
            std::bit_cast<Pixel>(look.colour), look.align, scale, look.shadow, look.bold, look.outlined,
            look.upright ? view_ : Flip::none, middle};
        for (const std::string& line : lines) {
            font_.draw(canvas_, pen, line, style);
            pen.y += Font::spacing(lines) * scale;
        }
    }

    void operator()(const figure::Sprite& drawn) const {
        const SpriteLook& look = drawn.look;
        const auto scale = static_cast<int>(look.scale);
        const Box box{floored(drawn.corner.x) - left_, floored(drawn.corner.y) - top_, look.part.width * scale,
                      look.part.height * scale};
        const auto source = [&](int offset, int length, Flip axis) {
            return flips(look.flip, axis) ? length - 1 - offset / scale : offset / scale;
        };
        const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
        canvas_.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
            const int column = look.part.x + source(x - box.x, look.part.width, Flip::x);
            const int row = look.part.y + source(y - box.y, look.part.height, Flip::y);
            const Rgba own = drawn.image->pixels[row * drawn.image->width + column];
            blend(pixel, {times(own.red, look.tint.red), times(own.green, look.tint.green),
                          times(own.blue, look.tint.blue), times(own.alpha, look.tint.alpha)});
        });
    }

private:
    static void blend(Pixel& pixel, Rgba colour) {
        pixel = mix(pixel, {colour.red, colour.green, colour.blue}, static_cast<float>(colour.alpha) / 255);
    }
    void fill(Box box, Rgba colour) const {
        box.x -= left_;
        box.y -= top_;
        canvas_.for_each_pixel(box, [=](int, int, Pixel& pixel) { blend(pixel, colour); });
    }

    Canvas& canvas_;
    const Font& font_;
    int left_, top_;
    Flip view_;
};

} // namespace

void paint_figure(Canvas& canvas, const Font& font, const Figure& figure, Point origin, Flip view) {
    std::visit(Painter{canvas, font, origin, view}, figure);
}

Image image_of(std::span<const Pixel> pixels, int width) {
    Image image{width, static_cast<int>(pixels.size()) / width, {}};
    for (const Pixel pixel : pixels) image.pixels.push_back(std::bit_cast<Rgba>(pixel));
    return image;
}

} // namespace steeple::host
