// Changes that stack: to tunables, to the clock and to acts. steeple/c/overrides.h has the contracts.
#pragma once

#include <steeple/act.hpp>
#include <steeple/c/overrides.h>

namespace steeple {

enum class Modify : std::uint32_t {
    multiply = STEEPLE_MODIFY_MULTIPLY,
    add = STEEPLE_MODIFY_ADD,
    set = STEEPLE_MODIFY_SET,
};

/// Disable or destroy it to lift it.
class Modifier : public Object {
public:
    static constexpr auto kind = "steeple.modifier";
    using Object::Object;

    void set_amount(float amount) const { ask(c_world()->overrides->set_amount, amount); }
};

class Overrides {
public:
    explicit Overrides(const WorldView& world) : world_{world.c_world()} {}

    /// A tunable's modifiers apply to its value in the order they were made, and the result is kept in its range.
    Ref<Modifier> modify(const std::string& tunable, Modify operation, float amount) const {
        return {world_,
                detail::call(world_, world_->overrides->modify, tunable.c_str(), detail::raw(operation), amount)};
    }
    /// The world clock, and so the wind, stands still until the result is disabled or destroyed.
    Ref<Object> hold_clock() const { return {world_, detail::call(world_, world_->overrides->hold_clock)}; }

    /// The same, and the props stop too. Whatever else moves by itself should ask `is_frozen`.
    Ref<Object> freeze() const { return {world_, detail::call(world_, world_->overrides->freeze)}; }
    [[nodiscard]] bool is_frozen() const { return detail::call(world_, world_->overrides->is_frozen); }

    /// Adds an act named `name` that the name `replaced` finds from now on, and that takes on that act's blocks.
    template <class T, class... Arguments>
    Ref<T> replace_act(const Ref<Theater>& theater, const std::string& replaced, const std::string& name,
                       Arguments&&... arguments) const {
        const Handle old = theater->find(replaced);
        if (old.id == 0)
            throw Error{"there is no act '" + replaced + "' to replace. These are the acts:\n" + theater->describe()};
        const auto added = theater->add<T>(name, std::forward<Arguments>(arguments)...);
        detail::call(world_, world_->overrides->replace_act, old, added.handle());
        return added;
    }

private:
    steeple_world* world_;
};

/// The act that this one replaced, if any. Perform it, or list it as a prologue, to wrap it.
inline Ref<AnyAct> replaced_act(const AnyAct& replacement) {
    steeple_world* world = replacement.c_world();
    return {world, detail::call(world, world->overrides->replaced_act, replacement.handle())};
}

} // namespace steeple
