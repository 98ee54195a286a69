// Drawing: named layers whose hooks add shapes, text and sprites to each frame. steeple/c/drawing.h has the contracts.
#pragma once

#include <steeple/c/drawing.h>
#include <steeple/hook_place.hpp>
#include <steeple/terrain.hpp>

namespace steeple {

struct Rgba {
    std::uint8_t red = 255, green = 255, blue = 255, alpha = 255;

    bool operator==(const Rgba&) const = default;
};

enum class Space : std::uint32_t { world = STEEPLE_SPACE_WORLD, screen = STEEPLE_SPACE_SCREEN };
enum class Flip : std::uint32_t { none = 0, x = STEEPLE_FLIP_X, y = STEEPLE_FLIP_Y, both = x | y };
enum class Align : std::uint32_t {
    left = STEEPLE_ALIGN_LEFT,
    centre = STEEPLE_ALIGN_CENTRE,
    right = STEEPLE_ALIGN_RIGHT,
};

constexpr bool flips(Flip flip, Flip axis) { return (detail::raw(flip) & detail::raw(axis)) != 0; }

struct TextLook {
    Rgba colour = {};
    Align align = Align::left;
    std::uint32_t scale = 1;
    /// The widest that a line may be, in pixels; 0 for no limit.
    std::uint32_t wrap = 0;
    bool shadow = true;
    bool bold = false;
    bool outlined = false;
    /// It reads the right way round when the view is flipped.
    bool upright = false;
};

struct SpriteLook {
    /// Of the image. Empty is the whole.
    Box part = {};
    /// Multiplies each pixel.
    Rgba tint = {};
    Flip flip = Flip::none;
    std::uint32_t scale = 1;
};

/// What a layer's hook draws on. It is good during that call. A `thickness` of 0 fills the shape.
class Frame {
public:
    /// From the "draw" event, for a layer that is a Listener class.
    explicit Frame(const Event& draw)
        : world_{draw.world().c_world()}, frame_{static_cast<const steeple_frame*>(draw.data)} {}

    /// Read it. Calls that would change the simulation throw.
    [[nodiscard]] WorldView world() const { return WorldView{world_}; }
    /// The screen that is shown, from 0, and its place in world pixels.
    [[nodiscard]] std::int32_t screen() const { return frame_->screen; }
    [[nodiscard]] Box view() const { return frame_->view; }

    void rectangle(Box box, Rgba colour, std::uint32_t thickness = 0) const {
        detail::call(world_, world_->drawing->rectangle, box, plain(colour), thickness);
    }
    void line(Vec2 from, Vec2 to, Rgba colour, std::uint32_t thickness = 1) const {
        detail::call(world_, world_->drawing->line, from, to, plain(colour), thickness);
    }
    void circle(Vec2 centre, float radius, Rgba colour, std::uint32_t thickness = 0) const {
        detail::call(world_, world_->drawing->circle, centre, radius, plain(colour), thickness);
    }
    void polygon(const std::vector<Vec2>& corners, Rgba colour, std::uint32_t thickness = 0) const {
        const auto count = static_cast<std::uint32_t>(corners.size());
        detail::call(world_, world_->drawing->polygon, corners.data(), count, plain(colour), thickness);
    }
    /// `position` is on the top edge.
    void text(Vec2 position, const std::string& text, const TextLook& look = {}) const {
        const std::uint32_t style = (look.shadow ? 0 : STEEPLE_TEXT_NO_SHADOW) | (look.bold ? STEEPLE_TEXT_BOLD : 0) |
                                    (look.outlined ? STEEPLE_TEXT_OUTLINED : 0) |
                                    (look.upright ? STEEPLE_TEXT_UPRIGHT : 0);
        const steeple_label label{sizeof label, text.c_str(), position, plain(look.colour), detail::raw(look.align),
                                  look.scale,   look.wrap,    style};
        detail::call(world_, world_->drawing->text, &label);
    }
    /// `image` is a name given to `Drawing::define_image`, or else a PNG file in the mod's `assets` folder.
    void sprite(Vec2 corner, const std::string& image, const SpriteLook& look = {}) const {
        const steeple_sprite sprite{sizeof sprite,    image.c_str(),          corner,    look.part,
                                    plain(look.tint), detail::raw(look.flip), look.scale};
        detail::call(world_, world_->drawing->sprite, &sprite);
    }

    /// These five hold for the whole of this frame, and no longer.
    void flip_view(Flip flip) const { detail::call(world_, world_->drawing->flip_view, detail::raw(flip)); }
    void flip_player(Flip flip) const { detail::call(world_, world_->drawing->flip_player, detail::raw(flip)); }
    void hide_layer(const std::string& name) const { detail::call(world_, world_->drawing->hide_layer, name.c_str()); }
    /// As in `{.name = "player", .before = "terrain"}`.
    void move_layer(const HookPlace& place) const {
        const steeple_placement to = detail::placement_of(place);
        detail::call(world_, world_->drawing->move_layer, to.kind, to.side, to.anchor);
    }
    /// The hero keeps his animation, and takes its frames from this image.
    void dress_player(const std::string& image) const {
        detail::call(world_, world_->drawing->dress_player, image.c_str());
    }

    /// How the view was flipped in the last frame.
    [[nodiscard]] Flip view_flips() const { return Flip{detail::call(world_, world_->drawing->view_flips)}; }

private:
    static steeple_rgba plain(Rgba colour) { return std::bit_cast<steeple_rgba>(colour); }

    steeple_world* world_;
    const steeple_frame* frame_;
};

class Drawing {
public:
    explicit Drawing(const WorldView& world) : world_{world.c_world()} {}

    /// Has `draw(const Frame&)` called for each frame. It is copied and shared by every fork, so it may capture
    /// constants and handles, but not `this` or a Ref. Disable or destroy the result to stop.
    template <std::invocable<const Frame&> Draw>
    Ref<Object> add_layer(const HookPlace& place, Space space, Draw draw) const {
        const auto hear = [draw](const Event& event) { draw(Frame{event}); };
        return detail::add_hook(world_, world_->drawing->add_layer, place, hear, detail::raw(space));
    }
    /// The same for a Listener class, which can have state and tunables. Its `on_event` gets `event::draw`.
    template <std::derived_from<Listener> T>
    Ref<Object> add_layer(const HookPlace& place, Space space) const {
        const steeple_placement plain = detail::placement_of(place);
        WorldView{world_}.define_as<T>(place.name);
        return {world_, detail::call(world_, world_->drawing->add_layer, &plain, detail::raw(space))};
    }

    /// `pixels` holds whole rows, top first.
    void define_image(const std::string& name, std::uint32_t width, const std::vector<Rgba>& pixels) const {
        if (width == 0 || pixels.size() % width != 0)
            throw Error{"image '" + name + "' does not fill whole rows. Check its width."};
        detail::call(world_, world_->drawing->define_image, name.c_str(), width,
                     static_cast<std::uint32_t>(pixels.size() / width),
                     reinterpret_cast<const steeple_rgba*>(pixels.data()));
    }

private:
    steeple_world* world_;
};

namespace event {
/// Only layers get it. `data` is a steeple_frame.
inline constexpr Name draw{"draw"};
} // namespace event

} // namespace steeple
