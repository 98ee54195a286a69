// The editor's tools and its view of the map: what the mouse and the keys do to a document.
#pragma once

#include "frontend/editor/things.hpp"
#include "frontend/input/window_event.hpp"

namespace steeple::host {

enum class Tool { brush, line, rectangle, fill, eraser, picker, select, things };

struct ToolName {
    const char* name;
    const char* key;
    const char* help;
};
inline constexpr auto tool_names = std::to_array<ToolName>({
    {"Brush", "B", "Drag to paint. [ and ] change the size."},
    {"Line", "L", "Drag from end to end."},
    {"Box", "R", "Drag from corner to corner."},
    {"Fill", "F", "Click to fill all that is alike and joined, within its screen."},
    {"Eraser", "E", "Drag to erase. [ and ] change the size."},
    {"Picker", "I", "Click a tile to paint with it."},
    {"Select", "S", "Drag a box, then drag it to move. Ctrl+C, X and V; M mirrors; Delete."},
    {"Things", "T", "Drag the start, a goal or any other thing. Shift keeps it from snapping."},
});

constexpr bool holds(Box box, Point point) {
    return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width && point.y < box.y + box.height;
}
/// Calls `visit` for each point from one to the other.
void along_line(Point from, Point to, const std::function<void(Point)>& visit);

/// Which part of the world is where in the window.
struct MapView {
    Box area;
    /// The world's point in the middle of `area`, and the window's pixels to one of the world's.
    Vec2 centre{};
    float zoom = 1;

    [[nodiscard]] Point to_world(Point window) const;
    [[nodiscard]] Point to_window(Point world) const;
    [[nodiscard]] Box to_window(Box world) const;
};

/// Something that a click will add to a list of level.json.
struct Placeable {
    std::string list, name;
    nlohmann::json pattern;
};

/// Its functions throw an Error for an edit that the document refuses.
class Workbench {
public:
    explicit Workbench(LevelDocument& document) : document_{document} {}

    /// A pointer's event. A press counts only if it is on the map.
    void handle(const WindowEvent& event);
    /// `key` is a key's name.
    void press(const std::string& key);
    /// Ends any drag, as one step.
    void let_go();

    void choose(Tool chosen);
    void forget_clipboard() { clipboard_ = {}; }
    void zoom_by(int steps, Point about);
    void show_all();
    void look_at(Point world);

    [[nodiscard]] LevelDocument& document() const { return document_; }
    [[nodiscard]] bool is_dragging() const { return grip_.has_value(); }
    /// The world's pixel under the pointer, if that is on the map.
    [[nodiscard]] std::optional<Point> cursor() const;
    /// The one in the middle of the view.
    [[nodiscard]] int screen() const { return screen_at(to_pixel(view.centre.y), document_.level()->screen_count()); }
    /// The tiles that a click would paint.
    [[nodiscard]] Box brush_box(Point place) const;

    MapView view;
    Tool tool = Tool::brush;
    MapTile ink{{0, 0, 0}};
    int brush_size = 2;
    std::optional<Placeable> placing;
    std::optional<ThingKey> chosen_thing;
    /// In tiles.
    std::optional<Box> selection;
    bool control = false, shift = false;

private:
    struct Patch {
        int width = 0;
        std::vector<MapTile> tiles;
    };
    struct Grip {
        /// In the world's pixels.
        Point first, last;
        std::optional<Thing> thing = {};
        /// The selection that is being moved, where it was.
        std::optional<Box> lifted = {};
    };

    void take_hold(Point pixel);
    void drag_to(Point pixel);
    void fill(Box tiles, MapTile tile);
    void flood(Point place);
    [[nodiscard]] Patch copy(Box tiles) const;
    void paste(const Patch& patch, Point corner);
    bool press_for_selection(const std::string& key);

    LevelDocument& document_;
    Point pointer_{-1, -1};
    bool is_panning_ = false;
    std::optional<Grip> grip_;
    Patch clipboard_;
};

} // namespace steeple::host
