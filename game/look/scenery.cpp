#include "look/scenery.hpp"

#include <fmt/format.h>

#include <numbers>

#include <steeple/noise.hpp>
#include <steeple/strings.hpp>

namespace steeple::tower {
namespace {

constexpr float coordinate_limit = 4096;
constexpr std::size_t word_limit = 256;
constexpr std::size_t line_corner_limit = 250'000;
constexpr std::size_t total_corner_limit = 4'000'000;

const std::vector<std::string> keywords{"box",    "disc",    "ring",  "arch",  "vault", "poly",  "twin",   "line",
                                        "ridge",  "lamp",    "at",    "scale", "turn",  "flip",  "mirror", "repeat",
                                        "around", "scatter", "strew", "sink",  "spin",  "swing", "drift",  "flow"};

std::size_t corners_of(const Piece& piece) {
    std::size_t corners = 0;
    for (const Mark& mark : piece) corners += mark.outline.size();
    return corners;
}

/// Stretches, then turns clockwise, then moves.
struct Transform {
    Vec2 scale{1, 1};
    float degrees = 0;
    Vec2 shift{};
};

/// Reads one line of a piece: modifiers, then a shape or another piece, then a colon and how it is painted.
class LineReader {
public:
    LineReader(const Scenery& scenery, const AssetLine& line) : scenery_{scenery}, line_{line} {
        // A colon needs no spaces around it, and a comma may have them.
        std::string spaced;
        for (const char character : line.text.substr(0, line.text.find(';'))) {
            if (character == ',') spaced.resize(spaced.find_last_not_of(" \t") + 1);
            if (spaced.ends_with(',') && (character == ' ' || character == '\t')) continue;
            spaced += character == ':' ? std::string{" : "} : std::string{character};
        }
        words_ = AssetLine{"", lower_case(spaced)}.words();
        if (words_.size() > word_limit)
            line.reject(fmt::format("this line has over {} words. Split it into several shapes.", word_limit));
        // The words alone seed a scatter, so that editing other lines does not stir it.
        for (const std::string& word : words_)
            for (const char character : word) seed_ = (seed_ * 31 + static_cast<unsigned char>(character)) % 100003;
    }

    Piece read() {
        Piece marks = placed();
        if (at_end() && !needs_ink_) return marks;
        const std::string wanted = "a colon and an ink, as in ': 4'";
        if (const std::string& word = next(wanted); word != ":")
            line_.reject(fmt::format("{} is one word too many. Write {} here.", excerpt(word), wanted));
        while (!at_end()) paint(marks);
        if (needs_ink_)
            line_.reject("this shape has no ink. After the colon write a tone from 0 to 12, glow, sky or #rrggbb.");
        return marks;
    }

private:
    [[nodiscard]] bool at_end() const { return next_ == words_.size(); }
    const std::string& next(const std::string& wanted) {
        if (at_end()) line_.reject(fmt::format("this line ends too soon. Add {}.", wanted));
        return words_[next_++];
    }
    float number(float minimum = -coordinate_limit, float maximum = coordinate_limit) {
        return line_.number(next("a number"), minimum, maximum);
    }
    int count() { return static_cast<int>(number(1, 1000)); }

    [[nodiscard]] Vec2 split(const std::string& word, float minimum) const {
        const std::size_t comma = word.find(',');
        const float first = line_.number(word.substr(0, comma), minimum, coordinate_limit);
        if (comma == std::string::npos) return {first, first};
        return {first, line_.number(word.substr(comma + 1), minimum, coordinate_limit)};
    }
    /// One number stands for both.
    Vec2 size() { return split(next("a size, as in 20,8"), 0); }
    Knot knot() {
        const std::string& word = next("a point, as in 20,-8");
        if (word.find(',') == std::string::npos)
            line_.reject(fmt::format("{} is not a point. Write two numbers and a comma, as in 20,-8.", excerpt(word)));
        const bool bend = word.starts_with('~');
        return {split(word.substr(bend ? 1 : 0), -coordinate_limit), bend};
    }
    Vec2 point() { return knot().at; }
    std::vector<Vec2> path() {
        std::vector<Knot> knots{knot()};
        while (!at_end() && words_[next_] != ":") knots.push_back(knot());
        std::vector<Vec2> points = flatten(knots);
        if (points.size() < 2) line_.reject("this path goes nowhere. Give it two or more different points.");
        return points;
    }

    [[nodiscard]] Piece moved(Piece marks, const Transform& how) const {
        const float angle = how.degrees * std::numbers::pi_v<float> / 180;
        const auto move = [&, cos = std::cos(angle), sin = std::sin(angle)](Vec2& at) {
            const Vec2 big{at.x * how.scale.x, at.y * how.scale.y};
            at = Vec2{big.x * cos - big.y * sin, big.x * sin + big.y * cos} + how.shift;
            if (std::max(std::abs(at.x), std::abs(at.y)) > 4 * coordinate_limit)
                line_.reject("this reaches far beyond the screen. Move it less, or scale it down.");
        };
        for (Mark& mark : marks) {
            std::ranges::for_each(mark.outline, move);
            if (mark.motion.kind != Motion::Kind::none) move(mark.motion.pivot);
        }
        return marks;
    }

    /// A copy of the rest of the line for each transform.
    Piece copies(const std::vector<Transform>& transforms) {
        Piece one = placed();
        if (transforms.size() == 1) return moved(std::move(one), transforms.front());
        if (one.size() * transforms.size() > mark_limit || corners_of(one) * transforms.size() > line_corner_limit)
            line_.reject(fmt::format("this line comes to over {} shapes or {} corners. Repeat less.", mark_limit,
                                     line_corner_limit));
        Piece all;
        for (const Transform& each : transforms) std::ranges::move(moved(one, each), std::back_inserter(all));
        return all;
    }

    /// Copies of uneven size, in an ellipse or a box. Lower ones are in front.
    Piece scattered(bool in_ellipse) {
        std::vector<Transform> places(count());
        const Vec2 origin = point();
        const Vec2 reach = size();
        for (int i = 0; Transform & place : places) {
            ++i;
            Vec2 part{noise(i, seed_), noise(i, seed_ + 1)};
            const float angle = part.x * 2 * std::numbers::pi_v<float>;
            if (in_ellipse) part = {std::sqrt(part.y) * std::cos(angle), std::sqrt(part.y) * std::sin(angle)};
            const float scale = 0.7F + 0.5F * noise(i, seed_ + 2);
            place = {{scale, scale}, 0, origin + Vec2{std::round(part.x * reach.x), std::round(part.y * reach.y)}};
        }
        std::ranges::stable_sort(places, {}, [](const Transform& place) { return place.shift.y; });
        return copies(places);
    }

    Piece repeated(bool around) {
        std::vector<Transform> places(count());
        const Vec2 step = around ? Vec2{} : point();
        const float turn = around ? 360 / static_cast<float>(places.size()) : 0;
        for (float i = 0; Transform & place : places) {
            place = {.degrees = i * turn, .shift = {i * step.x, i * step.y}};
            ++i;
        }
        return copies(places);
    }

    Piece moving(Motion::Kind kind) {
        Motion motion{kind, number()};
        if (kind == Motion::Kind::swing) motion.period = number(0.1F, 3600);
        Piece marks = placed();
        for (Mark& mark : marks) mark.motion = motion;
        return marks;
    }

    /// The rest of the line, up to its colon.
    Piece placed() {
        const std::string& word = next("a shape or the name of a piece");
        if (word == "at") return copies({{.shift = point()}});
        if (word == "scale") return copies({{.scale = size()}});
        if (word == "turn") return copies({{.degrees = number()}});
        if (word == "flip") return copies({{.scale = {-1, 1}}});
        if (word == "mirror") return copies({{}, {.scale = {-1, 1}}});
        if (word == "repeat" || word == "around") return repeated(word == "around");
        if (word == "scatter" || word == "strew") return scattered(word == "scatter");
        if (word == "spin") return moving(Motion::Kind::spin);
        if (word == "swing") return moving(Motion::Kind::swing);
        if (word == "drift") return moving(Motion::Kind::drift);
        if (word == "flow") return moving(Motion::Kind::flow);
        if (word == "sink") {
            const float sink = number();
            Piece marks = placed();
            for (Mark& mark : marks) mark.sink += sink;
            return marks;
        }
        if (std::ranges::count(keywords, word) == 0) return *scenery_.piece(word, line_);
        needs_ink_ = true;
        return {{.outline = shape(word), .lamp = word == "lamp"}};
    }

    Outline shape(const std::string& word) {
        if (word == "poly") return path();
        if (word == "twin") {
            Outline outline = path();
            for (std::size_t i = outline.size(); i-- > 0;) outline.push_back({-outline[i].x, outline[i].y});
            return outline;
        }
        if (word == "line") {
            const Vec2 widths = size();
            return stroke_outline(path(), widths);
        }
        if (word == "ridge") {
            const float height = number(0);
            return ridge_outline(height, number(4), seed_);
        }
        const Vec2 at = point();
        const Vec2 extent = size();
        if (word == "box") return box_outline(at, extent);
        if (word == "disc") return ellipse_outline(at, extent);
        if (word == "ring") return ring_outline(at, extent, number(0));
        if (word == "lamp") return {at, {at.x + extent.x, at.y}};
        return arch_outline(at, extent, word == "arch");
    }

    /// Applies one of the words after the colon.
    void paint(Piece& marks) {
        const std::string& word = next("an ink");
        const auto each = [&](const auto& change) { std::ranges::for_each(marks, change); };
        const auto ink = [&](Ink::Source source, int tone = 0, Pixel own = {}) {
            each([&](Mark& mark) { mark.ink = {source, tone, own, mark.ink.opacity, mark.ink.far}; });
            needs_ink_ = false;
        };
        const auto finish = [&](bool Finish::*flag) { each([=](Mark& mark) { mark.finish.*flag = true; }); };
        const auto fade = [&](Finish::Fade way) { each([=](Mark& mark) { mark.finish.fade = way; }); };

        if (word == "glow") return ink(Ink::Source::glow);
        if (word == "sky") return ink(Ink::Source::sky);
        if (word.starts_with('#')) return ink(Ink::Source::own, 0, line_.colour(word.substr(1)));
        if (word == "lit") return finish(&Finish::lit);
        if (word == "round") return finish(&Finish::round);
        if (word == "rough") return finish(&Finish::rough);
        if (word == "inside") return finish(&Finish::inside);
        if (word == "fade") return fade(Finish::Fade::downward);
        if (word == "rise") return fade(Finish::Fade::upward);
        if (const auto grain = grain_named(word)) return each([&](Mark& mark) { mark.finish.grain = *grain; });
        if (word == "far")
            return each([far = number(0, 100) / 100](Mark& mark) { mark.ink.far += (1 - mark.ink.far) * far; });
        if (word.ends_with('%')) {
            const float opacity = line_.number(word.substr(0, word.size() - 1), 0, 100) / 100;
            return each([=](Mark& mark) { mark.ink.opacity *= opacity; });
        }
        if (!parse_float(word)) {
            std::vector<std::string> known{"glow", "sky", "lit", "round", "rough", "inside", "fade", "rise", "far"};
            known.insert(known.end(), grain_names.begin(), grain_names.end());
            line_.reject(fmt::format("{} is not an ink or a finish.{}", excerpt(word), did_you_mean(word, known)));
        }
        const int tone = static_cast<int>(line_.number(word, -lightest_tone, lightest_tone));
        if (word.starts_with('+') || word.starts_with('-')) return each([=](Mark& mark) { mark.ink.tone += tone; });
        ink(Ink::Source::tone, tone);
    }

    const Scenery& scenery_;
    const AssetLine& line_;
    std::vector<std::string> words_;
    std::size_t next_ = 0;
    int seed_ = 0;
    bool needs_ink_ = false;
};

} // namespace

void Scenery::read(const std::filesystem::path& path) {
    for (const AssetSection& section : read_asset(path)) {
        const std::string name = lower_case(trim(section.heading.text));
        if (section.heading.words().size() != 1 || std::ranges::count(keywords, name) != 0)
            section.heading.reject(
                fmt::format("{} cannot name a piece. Use one word that is not a shape or a modifier.", excerpt(name)));
        Piece piece;
        for (const AssetLine& line : section.lines) {
            Piece more = LineReader{*this, line}.read();
            corners_ += corners_of(more);
            if (piece.size() + more.size() > mark_limit || corners_ > total_corner_limit)
                line.reject(fmt::format("this piece comes to over {} shapes, or all scenery to over {} corners. "
                                        "Repeat less.",
                                        mark_limit, total_corner_limit));
            std::ranges::move(more, std::back_inserter(piece));
        }
        pieces_[name] = std::make_shared<const Piece>(std::move(piece));
    }
}

const std::shared_ptr<const Piece>& Scenery::piece(const std::string& name, const AssetLine& line) const {
    if (const auto found = pieces_.find(lower_case(name)); found != pieces_.end()) return found->second;
    std::vector<std::string> known = keywords;
    for (const auto& entry : pieces_) known.push_back(entry.first);
    line.reject(fmt::format("there is no scenery {} before this line.{}", excerpt(name), did_you_mean(name, known)));
}

} // namespace steeple::tower
