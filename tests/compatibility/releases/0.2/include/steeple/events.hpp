// Events, which the simulation hears, and cues, which only drawing and sound do.
#pragma once

#include <steeple/recipe.hpp>

namespace steeple {

using Cue = steeple_cue;

/// Subscribes to every event.
inline constexpr Name any_event = [] {
    Name name{""};
    name.id = 0;
    return name;
}();

/// An object that does nothing but hear events.
class Listener : public Object, public Stateful {
public:
    static constexpr std::uint32_t role = STEEPLE_ROLE_LISTENER;
    template <class T>
    static std::uint32_t hooks() {
        return sizeof(std::uint32_t);
    }
};

namespace detail {

template <class Function>
class ListenerFunction final : public Listener {
public:
    explicit ListenerFunction(const Function& function) : function_{function} {}
    void on_event(const Event& event) override { function_(event); }

private:
    const Function function_;
};

} // namespace detail

class Events {
public:
    explicit Events(steeple_world* world) : world_{world} {}

    /// Calls the subject's listeners and then the world's, in the order they subscribed, before it returns.
    void emit(Name name, Handle subject = {}, double value = 0, const void* data = nullptr) const {
        const steeple_event event{name, subject, {}, value, 0, data};
        detail::call(world_, world_->events->emit, &event);
    }
    /// Asks a front end for a sound or an effect, at a position in world pixels. `strength` is from 0 to 1.
    void cue(Name name, Handle subject, Vec2 position, float strength = 1) const {
        const Cue cue{name, subject, position, strength};
        detail::call(world_, world_->events->cue, &cue);
    }

    /// Registers `function(const Event&)` as the listener kind `kind` and subscribes one to `event` about `subject`,
    /// or about anything. Destroy the result to stop.
    template <class Function>
    Ref<Object> on(const std::string& kind, Name event, Handle subject, Function function) const {
        WorldView{world_}.define_as<detail::ListenerFunction<Function>>(kind, std::move(function));
        const auto listener = detail::create<Object>(world_, kind, subject);
        listener->listen(event, subject);
        return listener;
    }
    template <class Function>
    Ref<Object> on(const std::string& kind, Name event, Function function) const {
        return on(kind, event, Handle{}, std::move(function));
    }

private:
    steeple_world* world_;
};

inline Events WorldView::events() const { return Events{world_}; }

} // namespace steeple
