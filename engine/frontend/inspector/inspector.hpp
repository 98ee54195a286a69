// The inspector: panels beside and under the picture, drawn at the window's own resolution.
#pragma once

#include "frontend/inspector/imgui_layer.hpp"
#include "frontend/inspector/panels.hpp"

namespace steeple::host {

class Inspector {
public:
    /// The size of the desktop chooses the size of the text.
    Inspector(Gameplay& game, Point desktop);

    /// How large a window must be to keep this much room for the game.
    [[nodiscard]] Point window_size_for(Point room) const;
    /// What the panels leave at the top left of a window.
    [[nodiscard]] Point room_for_game(Point window) const;

    /// True if the game should not see the event.
    bool take(const WindowEvent& event) { return layer_.take(event); }
    void draw(Point window, const Viewport& viewport);

private:
    void refresh_account();
    void draw_tabs(GameEdit& edit);

    Gameplay& game_;
    int scale_;
    ImGuiLayer layer_;
    bool hitboxes_ = true;
    bool timings_ = false;
    /// Of the tick that led to the world as it is, which had this hash.
    std::optional<TickAccount> account_;
    std::optional<std::uint64_t> account_hash_;
};

} // namespace steeple::host
