// Scenery: named pieces, each a list of shapes that are painted in the colours of a theme. docs/art.md gives the
// format.
#pragma once

#include "look/grain.hpp"
#include "look/outline.hpp"

#include <map>

#include <steeple/assets.hpp>

namespace steeple::tower {

/// Tones run from 0, the darkest, to this.
inline constexpr int lightest_tone = 12;
/// How many marks a piece or a screen may come to.
inline constexpr std::size_t mark_limit = 8192;

struct Ink {
    enum class Source : std::uint8_t { tone, glow, sky, own };
    Source source = Source::tone;
    int tone = 0;
    Pixel own;
    float opacity = 1;
    /// From 0 to 1, where it is lost in the sky.
    float far = 0;
};

struct Finish {
    enum class Fade : std::uint8_t { none, downward, upward };
    Grain grain = Grain::plain;
    Fade fade = Fade::none;
    /// Light catches its left side. Tops are never lit: that is how terrain is told from scenery.
    bool lit = false;
    /// Shaded as a column is.
    bool round = false;
    /// Its sides are ragged.
    bool rough = false;
    /// It is cut to the last mark before it that is not.
    bool inside = false;
};

struct Motion {
    enum class Kind : std::uint8_t { none, spin, swing, drift, flow };
    Kind kind = Kind::none;
    /// Degrees a second, degrees to each side, or pixels a second.
    float amount = 0;
    /// Of a swing, in seconds.
    float period = 1;
    Vec2 pivot{};
};

/// One shape.
struct Mark {
    /// For a lamp, its centre and a point on its edge.
    Outline outline;
    Ink ink = {};
    Finish finish = {};
    Motion motion = {};
    /// How many pixels lower it is for each screen climbed.
    float sink = 0;
    bool lamp = false;
};

using Piece = std::vector<Mark>;

class Scenery {
public:
    /// Adds a file's pieces, which may use those before them and replace those of the same name. Throws an Error that
    /// names the file and line.
    void read(const std::filesystem::path& path);

    /// Rejects `line`, which names the piece, if there is none.
    [[nodiscard]] const std::shared_ptr<const Piece>& piece(const std::string& name, const AssetLine& line) const;

private:
    std::map<std::string, std::shared_ptr<const Piece>> pieces_;
    std::size_t corners_ = 0;
};

} // namespace steeple::tower
