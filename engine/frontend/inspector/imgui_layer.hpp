// Dear ImGui inside the window.
#pragma once

#include "frontend/draw/font.hpp"
#include "frontend/input/window_event.hpp"

#include <chrono>
#include <deque>

struct ImGuiContext;

namespace steeple::host {

/// The window's OpenGL context must be the current one for as long as this lives.
class ImGuiLayer {
public:
    /// `scale` enlarges the text and the spacing.
    /// The font, which must outlast this, is for the scripts that ImGui's lacks.
    ImGuiLayer(int scale, const Font& font);
    ImGuiLayer(const ImGuiLayer&) = delete;
    ~ImGuiLayer();

    /// True if the event is a key press that belongs to a text field, and so not to the game.
    bool take(const WindowEvent& event);
    void begin_frame(Point window_size);
    void end_frame();
    /// Draws the frame that has been ended.
    void draw();
    /// Differs when the frame that has been ended would look different.
    [[nodiscard]] std::size_t digest() const;

private:
    ImGuiContext* context_;
    /// ImGui before 1.87 sees only the state at each frame, so presses and releases are given one a frame.
    std::deque<WindowEvent> waiting_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
};

} // namespace steeple::host
