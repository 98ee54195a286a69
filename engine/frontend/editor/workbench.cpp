#include "frontend/editor/workbench.hpp"

#include <cmath>

namespace steeple::host {
namespace {

constexpr float least_zoom = 1.0F / 512, most_zoom = 32;
constexpr int largest_brush = 12;

Box between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
}
Point middle_of(Box box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

} // namespace

void along_line(Point from, Point to, const std::function<void(Point)>& visit) {
    const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
    for (int i = 0; i <= steps; ++i) {
        const auto part = [&](int a, int b) {
            return a + static_cast<int>(std::lround(static_cast<double>(b - a) * i / steps));
        };
        visit({part(from.x, to.x), part(from.y, to.y)});
    }
}

Point MapView::to_world(Point window) const {
    const auto along = [&](int offset, float middle) {
        return to_pixel(std::floor(middle + (static_cast<float>(offset) + 0.5F) / zoom));
    };
    return {along(window.x - middle_of(area).x, centre.x), along(window.y - middle_of(area).y, centre.y)};
}

Point MapView::to_window(Point world) const {
    const auto along = [&](int place, float middle) {
        return to_pixel(std::ceil((static_cast<float>(place) - middle) * zoom - 0.5F));
    };
    return {middle_of(area).x + along(world.x, centre.x), middle_of(area).y + along(world.y, centre.y)};
}

Box MapView::to_window(Box world) const {
    const Point first = to_window(Point{world.x, world.y}),
                end = to_window(Point{world.x + world.width, world.y + world.height});
    return {first.x, first.y, std::max(end.x - first.x, 1), std::max(end.y - first.y, 1)};
}

std::optional<Point> Workbench::cursor() const {
    return holds(view.area, pointer_) ? std::optional{view.to_world(pointer_)} : std::nullopt;
}

Box Workbench::brush_box(Point place) const {
    const int size = tool == Tool::brush || tool == Tool::eraser || tool == Tool::line ? brush_size : 1;
    return {place.x - (size - 1) / 2, place.y - (size - 1) / 2, size, size};
}

void Workbench::choose(Tool chosen) {
    let_go();
    tool = chosen;
    placing.reset();
    selection.reset();
}

void Workbench::look_at(Point world) {
    const Level& level = *document_.level();
    view.centre = {static_cast<float>(std::clamp(world.x, 0, level.columns() * tile_size)),
                   static_cast<float>(std::clamp(world.y, top_of(level), level.rows() * tile_size))};
}

void Workbench::zoom_by(int steps, Point about) {
    const Point held = view.to_world(about);
    view.zoom =
        std::clamp(std::exp2(std::round(std::log2(view.zoom)) + static_cast<float>(steps)), least_zoom, most_zoom);
    const Point now = view.to_world(about);
    look_at({to_pixel(view.centre.x) + held.x - now.x, to_pixel(view.centre.y) + held.y - now.y});
}

void Workbench::show_all() {
    const Point size{document_.size().x * tile_size, document_.size().y * tile_size};
    view.zoom = 0.96F * std::min(static_cast<float>(view.area.width) / static_cast<float>(size.x),
                                 static_cast<float>(view.area.height) / static_cast<float>(size.y));
    look_at({size.x / 2, top_of(*document_.level()) + size.y / 2});
}

void Workbench::handle(const WindowEvent& event) {
    const auto pan = [&](float x, float y) {
        look_at(
            {to_pixel(std::round(view.centre.x + x / view.zoom)), to_pixel(std::round(view.centre.y + y / view.zoom))});
    };
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        const Point held = view.to_world(std::exchange(pointer_, moved->at)), now = view.to_world(pointer_);
        if (is_panning_)
            pan(static_cast<float>(held.x - now.x) * view.zoom, static_cast<float>(held.y - now.y) * view.zoom);
        if (grip_) drag_to(now);
    } else if (const auto* click = std::get_if<Click>(&event)) {
        pointer_ = click->at;
        if (click->button == MouseButton::right)
            is_panning_ = click->down && cursor();
        else if (!click->down)
            let_go();
        else if (const auto pixel = cursor())
            take_hold(*pixel);
    } else if (const auto* scrolled = std::get_if<Scrolled>(&event); scrolled != nullptr && cursor()) {
        constexpr float line_height = 64;
        if (control)
            zoom_by(scrolled->lines > 0 ? 1 : -1, pointer_);
        else
            pan(shift ? -scrolled->lines * line_height : 0, shift ? 0 : -scrolled->lines * line_height);
    }
}

void Workbench::let_go() {
    grip_.reset();
    document_.commit();
}

void Workbench::take_hold(Point pixel) {
    let_go();
    const Point place = tile_at(*document_.level(), pixel);
    if (tool == Tool::fill) return flood(place);
    if (tool == Tool::picker) {
        ink = document_.tile(place);
        return choose(Tool::brush);
    }
    grip_ = {pixel, pixel};
    if (tool != Tool::things) {
        if (selection && holds(*selection, place)) grip_->lifted = selection;
        return drag_to(pixel);
    }
    const auto added = std::exchange(placing, std::nullopt);
    chosen_thing.reset();
    if (added)
        chosen_thing =
            add_thing(document_, added->list, added->pattern, shift ? pixel : snap_to_ledge(document_, pixel));
    for (const Thing& thing : things_of(document_))
        if (added ? thing.key == chosen_thing : holds(thing.box, pixel)) grip_->thing = thing;
    if (grip_->thing) chosen_thing = grip_->thing->key;
}

void Workbench::drag_to(Point pixel) {
    const std::shared_ptr<const Level> level = document_.level();
    const auto within = [&](Point world) {
        const Point place = tile_at(*level, world);
        return Point{std::clamp(place.x, -largest_brush, document_.size().x + largest_brush),
                     std::clamp(place.y, -largest_brush, document_.size().y + largest_brush)};
    };
    const Point first = within(grip_->first), last = within(std::exchange(grip_->last, pixel)), place = within(pixel);
    const auto stroke = [&](Point from) {
        along_line(from, place, [&](Point at) { fill(brush_box(at), tool == Tool::eraser ? MapTile{} : ink); });
    };
    if (tool == Tool::brush || tool == Tool::eraser) return stroke(last);
    if (const std::optional<Thing>& thing = grip_->thing) {
        const Point foot{thing->foot.x + pixel.x - grip_->first.x, thing->foot.y + pixel.y - grip_->first.y};
        return move_thing(document_, *thing, shift ? foot : snap_to_ledge(document_, foot));
    }
    document_.roll_back(); // each of the rest is drawn anew from where it began
    if (tool == Tool::line) stroke(first);
    if (tool == Tool::rectangle) fill(between(first, place), ink);
    if (const std::optional<Box> lifted = grip_->lifted) {
        const Patch patch = copy(*lifted);
        fill(*lifted, {});
        paste(patch, {lifted->x + place.x - first.x, lifted->y + place.y - first.y});
    } else if (tool == Tool::select) {
        selection = between(first, place);
    }
}

void Workbench::fill(Box tiles, MapTile tile) {
    for (int y = tiles.y; y < tiles.y + tiles.height; ++y)
        for (int x = tiles.x; x < tiles.x + tiles.width; ++x) document_.paint({x, y}, tile);
}

void Workbench::flood(Point place) {
    const MapTile old = document_.tile(place);
    const int rows = document_.level()->rows();
    for (std::vector<Point> open{place}; old != ink && !open.empty();) {
        const Point at = open.back();
        open.pop_back();
        if (!document_.contains(at) || at.y / rows != place.y / rows || document_.tile(at) != old) continue;
        document_.paint(at, ink);
        open.insert(open.end(), {{at.x, at.y - 1}, {at.x, at.y + 1}, {at.x - 1, at.y}, {at.x + 1, at.y}});
    }
}

Workbench::Patch Workbench::copy(Box tiles) const {
    Patch patch{tiles.width, {}};
    for (int i = 0; i < tiles.width * tiles.height; ++i)
        patch.tiles.push_back(document_.tile({tiles.x + i % tiles.width, tiles.y + i / tiles.width}));
    return patch;
}

void Workbench::paste(const Patch& patch, Point corner) {
    const int count = static_cast<int>(patch.tiles.size());
    for (int i = 0; i < count; ++i)
        if (!patch.tiles[i].empty())
            document_.paint({corner.x + i % patch.width, corner.y + i / patch.width}, patch.tiles[i]);
    selection = {corner.x, corner.y, patch.width, count / patch.width};
}

bool Workbench::press_for_selection(const std::string& key) {
    if (control && key == "V" && clipboard_.width > 0) {
        choose(Tool::select);
        paste(clipboard_, tile_at(*document_.level(), cursor().value_or(view.to_world(middle_of(view.area)))));
        return true;
    }
    const bool copies = control && (key == "C" || key == "X"), mirrors = !control && key == "M";
    if (!selection || !(copies || mirrors || key == "Delete")) return false;
    const Box box = *selection;
    Patch patch = copy(box);
    if (copies) clipboard_ = patch;
    if (key != "C") fill(box, {});
    if (!mirrors) return true;
    for (auto row = patch.tiles.begin(); row != patch.tiles.end(); row += patch.width)
        std::reverse(row, row + patch.width);
    paste(patch, {box.x, box.y});
    return true;
}

void Workbench::press(const std::string& key) {
    const Point middle = middle_of(view.area), centre{to_pixel(view.centre.x), to_pixel(view.centre.y)};
    const int step = to_pixel(128 / view.zoom);
    const std::map<std::string, Point> pans{{"Left", {-step, 0}},
                                            {"Right", {step, 0}},
                                            {"Up", {0, -step}},
                                            {"Down", {0, step}},
                                            {"PageUp", {0, -screen_height}},
                                            {"PageDown", {0, screen_height}}};
    if (pans.contains(key)) return look_at({centre.x + pans.at(key).x, centre.y + pans.at(key).y});

    let_go();
    const auto* named = std::ranges::find_if(tool_names, [&](const ToolName& it) { return it.key == key; });
    if (press_for_selection(key))
        document_.commit();
    else if (control && (key == "Z" || key == "Y"))
        key == "Y" || shift ? document_.redo() : document_.undo();
    else if (!control && named != tool_names.end())
        choose(static_cast<Tool>(named - tool_names.begin()));
    else if (key == "Delete" && chosen_thing)
        remove_thing(document_, *std::exchange(chosen_thing, std::nullopt));
    else if (key == "Escape")
        choose(tool);
    else if (key == "Equals" || key == "NumPlus" || key == "Minus" || key == "NumMinus")
        zoom_by(key.ends_with("Minus") ? -1 : 1, cursor() ? pointer_ : middle);
    else if (key == "Home")
        show_all();
    else if (key.ends_with("Bracket"))
        brush_size = std::clamp(brush_size + (key == "LeftBracket" ? -1 : 1), 1, largest_brush);
    document_.commit();
}

} // namespace steeple::host
