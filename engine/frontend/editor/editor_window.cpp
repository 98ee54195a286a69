#include "frontend/editor/editor_window.hpp"

#include "base/text_encoding.hpp"
#include "frontend/editor/editor_panels.hpp"
#include "frontend/inspector/imgui_layer.hpp"
#include "frontend/menus/shell.hpp"
#include "frontend/window/pacer.hpp"

#include <imgui.h>

#include <thread>

namespace steeple::host {
namespace {

using Clock = std::chrono::steady_clock;

int editor_scale() { return std::max(SfmlWindow::desktop_size().y / 900, 1); }

Level level_from_cursor(const Editor& editor) {
    Level level = *editor.document.level();
    if (const auto cursor = editor.bench.cursor(); cursor && editor.document.contains(tile_at(level, *cursor))) {
        const Point foot = snap_to_ledge(editor.document, *cursor);
        level.start = {static_cast<float>(foot.x - 9), static_cast<float>(foot.y - 26)};
        level.start_velocity = {};
        level.start_grounded.reset();
        level.starts_by_feet = true;
    }
    return level;
}

/// Its session has no data folder, so it can touch no save and no record.
struct Attempt {
    explicit Attempt(const Editor& editor)
        : session{level_from_cursor(editor), {.world = editor.setup.world}}, shell{editor.setup.game,
                                                                                   session,
                                                                                   {.practice = true},
                                                                                   1} {
        std::vector<std::string> ignored;
        shell.game().set_options(load_options(editor.setup.data / "settings.json", ignored));
        shell.game().say("Tab goes back to the editor.");
    }

    Session session;
    Shell shell;
};

class EditorWindow {
public:
    EditorWindow(Editor& editor, SfmlWindow& window, Pads& pads) : editor_{editor}, window_{window}, pads_{pads} {}

    bool run(const QuitSignals& signals) {
        Pacer pacer;
        window_.show_pointer(true);
        window_.repeat_layout();
        for (auto last = Clock::now(); !closing_ && !editor_.wants_to_leave && !signals.received();) {
            std::this_thread::sleep_until(last + pacer.until_next_tick());
            const auto now = Clock::now();
            const int due = pacer.advance(now - std::exchange(last, now));
            read_events();
            if (std::exchange(editor_.wants_to_play, false)) editor_.attempt([&] { begin_attempt(); });
            for (int tick = 0; attempt_ && tick < due; ++tick) play([&] { advance_attempt(); });
            attempt_ ? window_.show(attempt_->shell.draw(), viewport(), {}) : draw_editor();
        }
        return !editor_.wants_to_leave;
    }

private:
    [[nodiscard]] Viewport viewport() const {
        return Viewport::fit(window_.size(), picture_size(editor_.setup.game.view), Scaling::automatic);
    }

    /// The panels take one press a frame, and the map must not get ahead of them.
    void read_events() {
        std::ranges::move(window_.poll(), std::back_inserter(waiting_));
        std::ranges::move(pads_.poll(), std::back_inserter(waiting_));
        for (bool is_full = false; !is_full && !waiting_.empty(); waiting_.pop_front()) {
            const WindowEvent& event = waiting_.front();
            take(event);
            is_full = !attempt_ && (std::holds_alternative<Click>(event) || std::holds_alternative<Press>(event) ||
                                    std::holds_alternative<Typed>(event));
        }
    }

    void take(const WindowEvent& event) {
        frames_since_event_ = 0;
        closing_ |= std::holds_alternative<CloseRequested>(event);
        if (const auto* layout = std::get_if<DeviceLayout>(&event)) layouts_[layout->device] = *layout;
        const auto* press = std::get_if<Press>(&event);
        if (attempt_ && press != nullptr && press->down && press->control == "Tab") return attempt_.reset();
        if (attempt_) play([&] { attempt_->shell.handle(event, viewport()); });
        // A press in play is not the editor's, and neither is a click that closes a list.
        const auto* click = std::get_if<Click>(&event);
        const bool is_down = (press != nullptr && press->down) || (click != nullptr && click->down) ||
                             std::holds_alternative<Scrolled>(event) || std::holds_alternative<Typed>(event);
        if (attempt_ && is_down) return;
        const bool is_typing = layer_.take(event);
        if (!is_typing && !(is_down && has_popup_)) editor_.handle(event);
    }

    void begin_attempt() {
        editor_.bench.let_go();
        attempt_ = std::make_unique<Attempt>(editor_);
        for (const auto& layout : layouts_) attempt_->shell.handle(layout.second);
        editor_.trail.clear();
        shown_.reset();
    }

    /// A fault in play ends the attempt, and not the editor.
    void play(const std::function<void()>& step) {
        try {
            step();
            if (attempt_->shell.has_quit()) attempt_.reset();
        } catch (const Error& error) {
            editor_.message = error.what();
            attempt_.reset();
        }
    }

    void advance_attempt() {
        attempt_->shell.advance();
        const Box hero = hitbox(attempt_->session.world().player()->body());
        const Vec2 middle{static_cast<float>(hero.x + (hero.width >> 1)),
                          static_cast<float>(hero.y + (hero.height >> 1))};
        std::vector<Vec2>& trail = editor_.trail;
        if (trail.empty() || trail.back().x != middle.x || trail.back().y != middle.y) trail.push_back(middle);
    }

    void draw_editor() {
        const Point size{std::max(window_.size().x, 640 * scale_), std::max(window_.size().y, 240 * scale_)};
        if (canvas_.width() != size.x || canvas_.height() != size.y) canvas_ = Canvas{size.x, size.y};
        editor_.bench.view.area = room_for_map(size, scale_);
        editor_.update();
        // Left alone, it has only the findings of other threads to show, and a few frames a second do for those.
        constexpr int idle_stride = 8;
        if (ImGui::IsAnyMouseDown()) frames_since_event_ = 0;
        if (++frames_since_event_ > idle_stride && frames_since_event_ % idle_stride != 0) return;
        editor_.draw_map(canvas_);
        layer_.begin_frame(window_.size());
        show_panels(editor_, canvas_, scale_);
        has_popup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        layer_.end_frame();
        show_if_changed();
        const std::string caption = (editor_.document.is_modified() ? "* " : "") +
                                    decode_text(editor_.document.level()->title) + " - " + editor_.setup.game.name +
                                    " editor";
        if (std::exchange(caption_, caption) != caption) window_.set_title(caption);
    }

    /// Also now and then, since SFML does not say when the window has been uncovered.
    void show_if_changed() {
        const std::string_view pixels{reinterpret_cast<const char*>(canvas_.bytes()),
                                      sizeof(Pixel) * canvas_.width() * canvas_.height()};
        const std::size_t digest = std::hash<std::string_view>{}(pixels) ^ layer_.digest();
        if (std::exchange(shown_, digest) == digest && Clock::now() < shown_at_ + std::chrono::milliseconds{500})
            return;
        window_.show(canvas_, {}, [&] { layer_.draw(); });
        shown_at_ = Clock::now();
    }

    Editor& editor_;
    SfmlWindow& window_;
    Pads& pads_;
    int scale_ = editor_scale();
    ImGuiLayer layer_{scale_, editor_.font};
    Canvas canvas_;
    std::deque<WindowEvent> waiting_;
    std::unique_ptr<Attempt> attempt_;
    std::map<Device, DeviceLayout> layouts_;
    std::string caption_;
    std::optional<std::size_t> shown_;
    Clock::time_point shown_at_;
    std::int64_t frames_since_event_ = 0;
    bool has_popup_ = false, closing_ = false;
};

} // namespace

Point editor_window_size() {
    const Point desktop = SfmlWindow::desktop_size();
    return {std::min(1280 * editor_scale(), desktop.x), std::min(860 * editor_scale(), desktop.y * 9 / 10)};
}

bool run_editor(Editor& editor, SfmlWindow& window, Pads& pads, const QuitSignals& signals) {
    editor.bench.view.zoom = static_cast<float>(editor_scale());
    return EditorWindow{editor, window, pads}.run(signals);
}

} // namespace steeple::host
