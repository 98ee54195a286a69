// Layers, and the draw list that their hooks fill.
#include "base/text_file.hpp"
#include "level/formats/picture.hpp"
#include "world/api/tables.hpp"
#include "world/presentation/presentation.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

/// In the order of StockLayer.
constexpr std::array stock_layers{"backdrop", "terrain", "ghost", "player", "liquid",
                                  "effects",  "world",   "hud",   "debug"};
constexpr std::size_t figure_limit = 65536;
constexpr std::uint32_t corner_limit = 1024;
constexpr std::uint32_t width_limit = 64;
constexpr std::int64_t side_limit = 4096;

Presentation& drawing(Caller caller) {
    Presentation& show = caller.store.system<Presentation>();
    show.layers.require_running("drawing");
    return show;
}

void add(Caller caller, Figure figure) {
    Presentation& show = drawing(caller);
    if (++show.figure_count > figure_limit) throw Error{fmt::format("a frame holds at most {} figures", figure_limit)};
    show.frame.layers.back().figures.push_back(std::move(figure));
}

template <class Number>
Number coordinate(Number value) {
    if (!(std::abs(static_cast<double>(value)) <= 16777216))
        throw Error{fmt::format("nothing can be drawn at {}. Keep coordinates finite and within 2^24 of zero.", value)};
    return value;
}
Vec2 point(Vec2 at) { return {coordinate(at.x), coordinate(at.y)}; }
Rgba rgba(steeple_rgba colour) { return std::bit_cast<Rgba>(colour); }

std::uint32_t at_most(std::uint32_t limit, std::uint32_t value, const char* what) {
    if (value > limit) throw Error{fmt::format("{} cannot be {}. The most is {}.", what, value, limit)};
    return value;
}
std::int32_t stroke(std::uint32_t thickness) {
    return static_cast<std::int32_t>(at_most(width_limit, thickness, "a thickness"));
}
std::uint32_t scale_of(std::uint32_t scale) { return std::max(at_most(width_limit, scale, "a scale"), 1U); }
Flip flipped(Flip so_far, std::uint32_t flips) {
    return Flip{detail::raw(so_far) ^ at_most(detail::raw(Flip::both), flips, "a set of flips")};
}

Handle add_layer(Caller caller, const steeple_placement* placement, std::uint32_t space) {
    const char* usual =
        at_most(STEEPLE_SPACE_SCREEN, space, "a layer's space") == STEEPLE_SPACE_WORLD ? "world" : "hud";
    return caller.store.system<Presentation>().layers.add(caller.owner, placement, usual, space);
}

void define_image(Caller caller, const char* name, std::uint32_t width, std::uint32_t height,
                  const steeple_rgba* pixels) {
    sides_within(side_limit, required(name, "the image's name"))(width, height);
    if (pixels == nullptr) throw Error{fmt::format("the pixels of image '{}' are null", name)};
    Image image{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), {}};
    std::transform(pixels, pixels + std::size_t{width} * height, std::back_inserter(image.pixels), rgba);
    caller.store.system<Presentation>().images[{caller.owner.id, name}] =
        std::make_shared<const Image>(std::move(image));
}

void rectangle(Caller caller, Box box, steeple_rgba colour, std::uint32_t thickness) {
    for (const std::int32_t value : {box.x, box.y, box.width, box.height}) coordinate(value);
    add(caller, figure::Rectangle{box, rgba(colour), stroke(thickness)});
}

void line(Caller caller, Vec2 from, Vec2 to, steeple_rgba colour, std::uint32_t thickness) {
    add(caller, figure::Line{point(from), point(to), rgba(colour), std::max(stroke(thickness), 1)});
}

void circle(Caller caller, Vec2 centre, float radius, steeple_rgba colour, std::uint32_t thickness) {
    add(caller, figure::Circle{point(centre), std::max(coordinate(radius), 0.0F), rgba(colour), stroke(thickness)});
}

void polygon(Caller caller, const Vec2* corners, std::uint32_t count, steeple_rgba colour, std::uint32_t thickness) {
    if (corners == nullptr || count < 3 || count > corner_limit)
        throw Error{fmt::format("a polygon needs from 3 to {} corners", corner_limit)};
    figure::Polygon drawn{{}, rgba(colour), stroke(thickness)};
    std::transform(corners, corners + count, std::back_inserter(drawn.corners), point);
    add(caller, std::move(drawn));
}

void text(Caller caller, const steeple_label* given) {
    const steeple_label label = read_sized(given, "the label");
    std::string words = required(label.text, "the label's text");
    if (words.size() > text_limit) throw Error{fmt::format("a label holds at most {} bytes", text_limit)};
    const Align align{at_most(STEEPLE_ALIGN_RIGHT, label.align, "an alignment")};
    const auto is = [&](std::uint32_t style) { return (label.style & style) != 0; };
    const TextLook look{rgba(label.colour),          align,
                        scale_of(label.scale),       coordinate(label.wrap),
                        !is(STEEPLE_TEXT_NO_SHADOW), is(STEEPLE_TEXT_BOLD),
                        is(STEEPLE_TEXT_OUTLINED),   is(STEEPLE_TEXT_UPRIGHT)};
    add(caller, figure::Text{point(label.position), std::move(words), look});
}

void sprite(Caller caller, const steeple_sprite* given) {
    const steeple_sprite plain = read_sized(given, "the sprite");
    drawing(caller);
    const auto image = find_image(caller.owner, required(plain.image, "the sprite's image"));
    const Box part =
        plain.part.width == 0 && plain.part.height == 0 ? Box{0, 0, image->width, image->height} : plain.part;
    if (std::min(part.x, part.y) < 0 || std::min(part.width, part.height) < 1 || part.width > image->width - part.x ||
        part.height > image->height - part.y)
        throw Error{fmt::format("the part {} x {} at ({}, {}) is not inside image '{}', which is {} x {}", part.width,
                                part.height, part.x, part.y, plain.image, image->width, image->height)};
    const SpriteLook look{part, rgba(plain.tint), flipped(Flip::none, plain.flips), scale_of(plain.scale)};
    add(caller, figure::Sprite{point(plain.position), image, look});
}

void flip_view(Caller caller, std::uint32_t flips) {
    Flip& view = drawing(caller).frame.view;
    view = flipped(view, flips);
}

void flip_player(Caller caller, std::uint32_t flips) {
    Flip& player = drawing(caller).frame.player;
    player = flipped(player, flips);
}

void hide_layer(Caller caller, const char* name) {
    drawing(caller).hidden.emplace_back(required(name, "the layer's name"));
}

void move_layer(Caller caller, const char* name, std::uint32_t side, const char* anchor) {
    if (side != STEEPLE_BEFORE && side != STEEPLE_AFTER)
        throw Error{"a layer can only be moved to before or after another"};
    std::vector<LayerMove>& moves = drawing(caller).moves;
    at_most(corner_limit, static_cast<std::uint32_t>(moves.size()), "the number of layers moved");
    moves.push_back({required(name, "the layer's name"), required(anchor, "the anchor"), side == STEEPLE_BEFORE});
}

void dress_player(Caller caller, const char* image) {
    DrawList& frame = drawing(caller).frame;
    frame.player_sheet = find_image(caller.owner, required(image, "the image's name"));
}

std::uint32_t view_flips(Caller caller) { return detail::raw(drawing(caller).last_view); }

/// A name that no layer has is ignored, since it may be an absent mod's.
void apply_move(std::vector<DrawnLayer>& layers, const LayerMove& move) {
    const auto from = std::ranges::find(layers, move.name, &DrawnLayer::name);
    auto to = std::ranges::find(layers, move.anchor, &DrawnLayer::name);
    if (from == layers.end() || to == layers.end()) return;
    if (!move.is_before) ++to;
    if (from < to)
        std::rotate(from, from + 1, to);
    else
        std::rotate(to, from, from + 1);
}

/// A hook that does not finish leaves no trace in the frame.
void draw_layer(Presentation& show, const HookChain::Link& link, const steeple_frame& shown) {
    DrawList& frame = show.frame;
    const auto before = std::tuple{frame.view, frame.player, frame.player_sheet, show.figure_count};
    const std::size_t hidden_before = show.hidden.size(), moves_before = show.moves.size();
    frame.layers.push_back({link.name, Space{link.detail}});
    if (show.layers.run(link.hook, event::draw, &shown)) return;
    frame.layers.pop_back();
    std::tie(frame.view, frame.player, frame.player_sheet, show.figure_count) = before;
    show.moves.resize(moves_before);
    show.hidden.resize(hidden_before);
}

} // namespace

const std::shared_ptr<const Image>& find_image(const Owner& owner, const std::string& name) {
    Presentation& show = owner.store->system<Presentation>();
    if (const auto defined = show.images.find({owner.id, name}); defined != show.images.end()) return defined->second;
    auto& image = show.image_files[{owner.id, name}];
    if (image == nullptr) {
        const std::string file = asset_path(owner, name).string();
        image = std::make_shared<const Image>(load_picture(file, sides_within(side_limit, file)));
    }
    return image;
}

Presentation::Presentation(Store& store)
    : layers{store, "layer", stock_layers}, sounds{{store, "sound filter"}}, lines{{store, "text filter"}} {}

const steeple_drawing_table drawing_table{.size = sizeof drawing_table,
                                          .add_layer = exported<add_layer>,
                                          .define_image = exported<define_image>,
                                          .rectangle = exported<rectangle>,
                                          .line = exported<line>,
                                          .circle = exported<circle>,
                                          .polygon = exported<polygon>,
                                          .text = exported<text>,
                                          .sprite = exported<sprite>,
                                          .flip_view = exported<flip_view>,
                                          .flip_player = exported<flip_player>,
                                          .hide_layer = exported<hide_layer>,
                                          .move_layer = exported<move_layer>,
                                          .dress_player = exported<dress_player>,
                                          .view_flips = exported<view_flips>};

} // namespace steeple::host

steeple::DrawList steeple::draw_frame(const World& world, std::int32_t screen) {
    return draw_frame(world, screen, {0, -screen * screen_height, screen_width, screen_height});
}

steeple::DrawList steeple::draw_frame(const World& world, std::int32_t screen, Box view) {
    host::Presentation& show = host::store_of(world).system<host::Presentation>();
    const auto& links = show.layers.links();
    const steeple_frame shown{sizeof shown, screen, view};
    show.hidden.clear();
    show.figure_count = 0;
    for (const auto& link : links) {
        const auto stock = static_cast<StockLayer>(link.detail);
        if (link.hook.id != 0)
            host::draw_layer(show, link, shown);
        else
            show.frame.layers.push_back({link.name, stock < StockLayer::hud ? Space::world : Space::screen, stock});
    }
    for (const host::LayerMove& move : std::exchange(show.moves, {})) host::apply_move(show.frame.layers, move);
    show.last_view = show.frame.view;
    for (const std::string& name : show.hidden)
        std::erase_if(show.frame.layers, [&](const DrawnLayer& layer) { return layer.name == name; });
    return std::exchange(show.frame, {});
}
