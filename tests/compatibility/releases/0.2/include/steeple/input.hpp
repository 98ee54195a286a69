// Mods' own buttons, filters on the buttons, and events from outside the simulation.
#pragma once

#include <steeple/c/input.h>
#include <steeple/events.hpp>

namespace steeple {

namespace event {
/// Sent only to the listeners of `Input::add_filter`.
inline constexpr Name filter_buttons{"filter_buttons"};
} // namespace event

struct ModButton {
    /// 2 to 64 lower-case letters, digits, '_', '-' and '.'. Input files hold it.
    std::string name = {};
    std::string label = {};
    /// Such as "X" or "LeftShift". May be empty.
    std::string default_key = {};

    /// `Input::buttons` fills these in.
    std::string owner = {};
    std::string key = {};
    /// Its bit of `Buttons::extra`, which depends on the mods that are on. 0 for an observer's.
    std::uint32_t mask = 0;
};

class Input {
public:
    explicit Input(const WorldView& world) : world_{world.c_world()} {}

    /// Legal before the first tick. An observer's button is no part of the simulation, and is not recorded.
    void declare(const ModButton& button) const {
        const steeple_mod_button plain{
            sizeof plain, button.name.c_str(), button.label.c_str(), button.default_key.c_str(), nullptr, nullptr, 0};
        detail::call(world_, world_->input->declare_button, &plain);
    }
    /// In the order they were declared.
    [[nodiscard]] std::vector<ModButton> buttons() const {
        std::vector<ModButton> all;
        while (const auto* it = detail::call(world_, world_->input->button_at, static_cast<std::uint32_t>(all.size())))
            all.push_back({it->name, it->label, it->default_key, it->owner, it->key, it->mask});
        return all;
    }
    /// As in `world.tick({.extra = input.mask("dash")})`.
    [[nodiscard]] std::uint32_t mask(Name button) const { return detail::call(world_, world_->input->mask, button); }
    [[nodiscard]] bool held(Name button) const { return detail::call(world_, world_->input->held, button); }
    /// Changes this world only. `Session::bind_button` also remembers the key.
    void bind(Name button, const std::string& key) const {
        detail::call(world_, world_->input->bind, button, key.c_str());
    }
    /// How a front end presses an observer's button, which has no bit.
    void hold(Name button, bool down) const { detail::call(world_, world_->input->hold, button, down); }

    /// Has the listener's `on_event` called with `event::filter_buttons` on each tick, once the buttons have been
    /// recorded. Lower priorities go first, and equal ones by the listeners' names. Destroy the result to stop.
    Ref<Object> add_filter(Handle listener, std::int32_t priority) const {
        return {world_, detail::call(world_, world_->input->add_filter, listener, priority)};
    }
    /// The same for `function(WorldView, Buttons&)`, which is registered as the listener kind `kind`.
    template <class Function>
    Ref<Object> add_filter(const std::string& kind, std::int32_t priority, Function function) const {
        WorldView{world_}.define_as<FilterFunction<Function>>(kind, std::move(function));
        const auto listener = detail::create<Object>(world_, kind, {});
        add_filter(listener, priority);
        return listener;
    }
    /// Changes the buttons that the rest of this tick sees.
    void set_buttons(Buttons buttons) const {
        detail::call(world_, world_->rules->set_buttons, std::bit_cast<steeple_buttons>(buttons));
    }

    /// Queues an event for the start of the next live tick, which records it as input. This alone may be called from
    /// any thread. steeple/c/input.h says when it gives false.
    [[nodiscard]] bool post(const std::string& name, double value = 0, const std::string& text = {}) const {
        return world_->input->post(world_, name.c_str(), value, text.c_str());
    }
    /// The text of the outside event that is being delivered.
    [[nodiscard]] std::string event_text() const { return detail::call(world_, world_->input->event_text); }

    /// Has the pointer recorded as input. Legal before the first tick, and not for an observer.
    void use_pointer() const { detail::call(world_, world_->input->use_pointer); }
    [[nodiscard]] steeple_pointer pointer() const { return detail::call(world_, world_->input->pointer); }

private:
    template <class Function>
    class FilterFunction final : public Listener {
    public:
        explicit FilterFunction(const Function& function) : function_{function} {}
        void on_event(const Event& /*filter_buttons*/) override {
            Buttons buttons = world().buttons();
            function_(world(), buttons);
            Input{world()}.set_buttons(buttons);
        }

    private:
        const Function function_;
    };

    steeple_world* world_;
};

} // namespace steeple
