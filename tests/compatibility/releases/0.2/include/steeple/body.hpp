// Bodies, and the two ways to change how one moves: steps and block behaviours.
#pragma once

#include <steeple/component.hpp>
#include <steeple/terrain.hpp>

namespace steeple {

using Body = steeple_body;

enum class Axis : std::uint32_t { x = STEEPLE_AXIS_X, y = STEEPLE_AXIS_Y };

enum class Flow : std::uint32_t {
    proceed = STEEPLE_PROCEED,
    /// Skip the rest of the list for this tick.
    stop = STEEPLE_STOP,
};

constexpr Box hitbox(const Body& body) {
    return {to_pixel(body.position.x), to_pixel(body.position.y), body.width, body.height};
}
/// The screen, from 0, that holds the middle of the hitbox.
constexpr std::int32_t screen_of(const Body& body, std::int32_t screen_count) {
    return screen_at(to_pixel(body.position.y) + body.height / 2, screen_count);
}
/// 1, or -1 for a body that is upside down. A vertical velocity times this is positive in a fall.
constexpr float gravity_sign(const Body& body) { return body.upside_down ? -1.0F : 1.0F; }
constexpr bool is_supported(const Body& body) { return body.grounded || body.in_sand; }

class BodyComp;

/// What the steps of one body share during a tick. It, and what it refers to, last only as long as the hook.
class BehaviourContext {
public:
    BehaviourContext(steeple_context* context, const Object& user) : context_{context}, user_{user} {}

    [[nodiscard]] Body& body() const { return *context_->body; }
    [[nodiscard]] const steeple_collisions& collisions() const { return body().collisions; }
    [[nodiscard]] const steeple_collisions& last_collisions() const { return body().last_collisions; }
    [[nodiscard]] const steeple_level& level() const { return *context_->level; }
    /// The markers and traits of the body's screen.
    [[nodiscard]] const steeple_screen& screen() const {
        const std::int32_t index = body().screen;
        if (static_cast<std::uint32_t>(index) < static_cast<std::uint32_t>(level().screen_count)) [[likely]]
            return level().screens[index];
        return level().screens[index < 0 ? 0 : level().screen_count - 1];
    }

    [[nodiscard]] WorldView world() const { return user_.world(); }
    [[nodiscard]] Buttons buttons() const { return world().buttons(); }
    [[nodiscard]] Ref<Entity> entity() const { return {user_.c_world(), context_->entity}; }
    [[nodiscard]] Ref<BodyComp> component() const { return {user_.c_world(), context_->component}; }

    void set(const Flag& flag) { word(flag) |= bit(flag); }
    void clear(const Flag& flag) { word(flag) &= ~bit(flag); }
    [[nodiscard]] bool is_set(const Flag& flag) const { return (word(flag) & bit(flag)) != 0; }

    /// Queries the hitbox where it is now.
    [[nodiscard]] Collision query() const { return *context_->query(context_); }
    /// The same without a copy. The next query overwrites it, and so may `stops`.
    [[nodiscard]] const Collision& peek() const { return *context_->query(context_); }
    /// Whether a collision stops the body along an axis: it is blocked, or a block behaviour says so.
    [[nodiscard]] bool stops(Axis axis, const Collision& collision) const {
        return collision.blocked || ((collision.held.blocks | collision.collider.id) != 0 &&
                                     context_->stops(context_, detail::raw(axis), &collision));
    }

    /// These four run the block behaviours' hooks of the same name.
    [[nodiscard]] float x_move(float move) const { return context_->x_move(context_, move); }
    [[nodiscard]] float y_move(float move) const { return context_->y_move(context_, move); }
    [[nodiscard]] float gravity(float gravity) const { return context_->gravity(context_, gravity); }
    void after_move() const { context_->after_move(context_); }

    /// Runs the step that the calling step replaced, which is how a step wraps another.
    Flow run_replaced() const { return Flow{context_->run_replaced(context_, user_.handle())}; }

private:
    [[nodiscard]] std::uint64_t& word(const Flag& flag) const { return context_->flags[flag.index() / 64]; }
    static std::uint64_t bit(const Flag& flag) { return std::uint64_t{1} << (flag.index() % 64); }

    steeple_context* context_;
    const Object& user_;
};

/// A view of any step.
class Step : public Object {
public:
    static constexpr auto type = "steeple.step";
    using Object::Object;
};

namespace detail {
template <class T>
std::uint32_t run_step(void* self, steeple_context* plain) noexcept;
}

/// The base of your own steps. Each body that runs it has its own instance, and so its own state.
class BodyBehaviour : public Step, public Stateful {
public:
    virtual Flow execute(BehaviourContext& context) = 0;

    static constexpr std::uint32_t role = STEEPLE_ROLE_STEP;
    template <class T>
    static steeple_step_hooks hooks() {
        return {sizeof(steeple_step_hooks), detail::run_step<T>};
    }
};

template <class T>
std::uint32_t detail::run_step(void* self, steeple_context* plain) noexcept {
    const auto hook = [=](BodyBehaviour& it) {
        BehaviourContext context{plain, it};
        return STEEPLE_HOOK(T, BodyBehaviour, execute)(it, context);
    };
    return raw(run_hook<T, BodyBehaviour>(self, hook, Flow::proceed));
}

/// The base of what a block does to bodies. Its hooks run whether or not the body touches the block, so test that
/// with a `BlockRef` or a trait. Hooks that you do not override cost nothing.
class BlockBehaviour : public Object, public Stateful {
public:
    /// Declare your own to run before (lower) or after (higher) other block behaviours.
    static constexpr std::int32_t priority = 0;
    /// Declare your own, such as `&Body::in_water`, to have the next three hooks run only while that flag is set.
    static constexpr bool Body::*only_while = nullptr;

    virtual float x_move(BehaviourContext& /*context*/, float move) { return move; }
    virtual float y_move(BehaviourContext& /*context*/, float move) { return move; }
    virtual float gravity(BehaviourContext& /*context*/, float gravity) { return gravity; }
    /// Asked when a query holds some block and is not already blocked.
    virtual bool stops(BehaviourContext& /*context*/, Axis /*axis*/, const Collision& /*collision*/) { return false; }
    /// Runs in the step "execute_block_behaviours".
    virtual void after_move(BehaviourContext& /*context*/) {}

    static constexpr std::uint32_t role = STEEPLE_ROLE_BLOCK;
    template <class T>
    static steeple_block_hooks hooks() {
        steeple_block_hooks table{};
        table.size = sizeof table;
        table.priority = T::priority;
        table.only_while = offset_of(T::only_while);
        if constexpr (!STEEPLE_INHERITS(T, BlockBehaviour, x_move))
            table.x_move = map<T>(STEEPLE_HOOK(T, BlockBehaviour, x_move));
        if constexpr (!STEEPLE_INHERITS(T, BlockBehaviour, y_move))
            table.y_move = map<T>(STEEPLE_HOOK(T, BlockBehaviour, y_move));
        if constexpr (!STEEPLE_INHERITS(T, BlockBehaviour, gravity))
            table.gravity = map<T>(STEEPLE_HOOK(T, BlockBehaviour, gravity));
        if constexpr (!STEEPLE_INHERITS(T, BlockBehaviour, stops))
            table.stops = [](void* self, steeple_context* plain, std::uint32_t axis, const Collision* collision) {
                const auto hook = [=](BlockBehaviour& it) {
                    BehaviourContext context{plain, it};
                    return STEEPLE_HOOK(T, BlockBehaviour, stops)(it, context, Axis{axis}, *collision);
                };
                return detail::run_hook<T, BlockBehaviour>(self, hook, false);
            };
        if constexpr (!STEEPLE_INHERITS(T, BlockBehaviour, after_move))
            table.after_move = [](void* self, steeple_context* plain) {
                detail::run_hook<T, BlockBehaviour>(self, [=](BlockBehaviour& it) {
                    BehaviourContext context{plain, it};
                    STEEPLE_HOOK(T, BlockBehaviour, after_move)(it, context);
                });
            };
        return table;
    }

private:
    template <class T, class Call>
    static auto map(Call /*stateless*/) {
        return +[](void* self, steeple_context* plain, float value) {
            const auto hook = [=](BlockBehaviour& it) {
                BehaviourContext context{plain, it};
                return Call{}(it, context, value);
            };
            return detail::run_hook<T, BlockBehaviour>(self, hook, value);
        };
    }
    static std::uint32_t offset_of(bool Body::*flag) {
        if (flag == nullptr) return 0;
        const Body body{};
        return static_cast<std::uint32_t>(reinterpret_cast<const char*>(&(body.*flag)) -
                                          reinterpret_cast<const char*>(&body));
    }
};

namespace detail {

template <class Function>
class StepFunction final : public BodyBehaviour {
public:
    explicit StepFunction(const Function& function) : function_{function} {}
    Flow execute(BehaviourContext& context) override {
        if constexpr (std::is_void_v<decltype(function_(context))>) {
            function_(context);
            return Flow::proceed;
        } else {
            return function_(context);
        }
    }

private:
    const Function function_;
};

template <class... Steps>
[[gnu::flatten]] std::uint32_t run_steps(void* selves, steeple_context* context) noexcept {
    void** const first = static_cast<void**>(selves);
    void** next = first;
    const bool proceeds = ((*first != nullptr && run_step<Steps>(*next++, context) == STEEPLE_PROCEED) && ...);
    return proceeds ? STEEPLE_PROCEED : STEEPLE_STOP;
}

} // namespace detail

/// Gives every body, present and future, its own object of a defined kind: a step at the end of its list, a block
/// behaviour, or a component beside it. Legal before the first tick.
inline void add_to_every_body(const WorldView& world, const std::string& kind, const std::string& name) {
    detail::call(world.c_world(), world.c_world()->bodies->add_to_every_body, kind.c_str(), name.c_str());
}

/// Compiles some of your step classes into one function, which a body calls wherever they run side by side in this
/// order. They are still switched, replaced and anchored to one by one. Legal before the first tick.
template <class... Steps>
void fuse_steps(const WorldView& world) {
    static_assert((std::is_final_v<Steps> && ...), "declare each step's class final");
    const std::array types{detail::type_id<Steps>()...};
    detail::call(world.c_world(), world.c_world()->bodies->fuse, types.data(), std::uint32_t{sizeof...(Steps)},
                 &detail::run_steps<Steps...>);
}

/// The name of the step that another is placed by.
struct Anchor {
    Anchor(const char* step) : name{step} {}
    Anchor(std::string step) : name{std::move(step)} {}
    /// While no step has this name, the placed step is left out instead of being an error.
    static Anchor optional(std::string step) {
        Anchor anchor{std::move(step)};
        anchor.is_optional = true;
        return anchor;
    }

    std::string name;
    bool is_optional = false;
};

enum class Side : std::uint32_t {
    append = STEEPLE_APPEND,
    before = STEEPLE_BEFORE,
    after = STEEPLE_AFTER,
    replace = STEEPLE_REPLACE,
};

/// What a step is made from: `<Class>(…, constructor arguments)`, or `(…, function)` with a function that takes a
/// `BehaviourContext&` and returns a Flow or nothing.
struct FromFunction;

/// Moves its entity through the level by running a list of named steps, at first the 18 stock ones.
/// Steps on the same side of one anchor run in the order they were registered. A name goes on working as an anchor
/// after its step is replaced or removed. A change made during a tick applies from the next.
class BodyComp : public AnyComponent {
public:
    static constexpr auto kind = "steeple.body";
    using Data = Body;
    using AnyComponent::AnyComponent;

    /// The reference is good until the next restore.
    [[nodiscard]] Body& data() const { return *static_cast<Body*>(ask(c_world()->objects->data)); }

    template <class T = FromFunction, class... Arguments>
    auto append(const std::string& name, Arguments&&... arguments) const {
        return add<T>(Side::append, "", name, std::forward<Arguments>(arguments)...);
    }
    template <class T = FromFunction, class... Arguments>
    auto register_before(const Anchor& anchor, const std::string& name, Arguments&&... arguments) const {
        return add<T>(Side::before, anchor, name, std::forward<Arguments>(arguments)...);
    }
    template <class T = FromFunction, class... Arguments>
    auto register_after(const Anchor& anchor, const std::string& name, Arguments&&... arguments) const {
        return add<T>(Side::after, anchor, name, std::forward<Arguments>(arguments)...);
    }
    /// The new step may call `context.run_replaced()`.
    template <class T = FromFunction, class... Arguments>
    auto replace(const Anchor& anchor, const std::string& name, Arguments&&... arguments) const {
        return add<T>(Side::replace, anchor, name, std::forward<Arguments>(arguments)...);
    }
    /// Places a step of a kind that is already defined. The stock kinds are "steeple." and the step's name.
    Ref<Step> place(Side side, const Anchor& anchor, const std::string& name, const std::string& step_kind) const {
        const steeple_placement placement{sizeof placement,  step_kind.c_str(),   name.c_str(),
                                          detail::raw(side), anchor.name.c_str(), anchor.is_optional};
        return {c_world(), ask(c_world()->bodies->place, &placement)};
    }
    void remove(const std::string& name) const { ask(c_world()->bodies->remove, name.c_str()); }
    /// Switches the step that runs in the place of `name`.
    void enable(const std::string& name, bool enabled = true) const {
        const auto step = find(name);
        if (!step) throw Error{"the body of '" + entity()->name() + "' has no step '" + name + "' to switch"};
        step->set_enabled(enabled);
    }

    /// In running order, disabled ones included.
    template <class T = Step>
    [[nodiscard]] std::vector<Ref<T>> steps() const {
        const auto at = [&](std::uint32_t index) { return ask(c_world()->bodies->step_at, index); };
        std::vector<Ref<T>> matching;
        for (const auto& step : detail::collect<Step>(c_world(), at))
            if (const auto match = step.template as<T>()) matching.push_back(match);
        return matching;
    }
    /// The step that runs in the place of `name`, if any.
    [[nodiscard]] Ref<Step> find(const std::string& name) const {
        return detail::noting_miss(Ref<Step>{c_world(), ask(c_world()->bodies->find_step, name.c_str())}, handle(),
                                   "the step", name.c_str());
    }

private:
    template <class T, class... Arguments>
    auto add(Side side, const Anchor& anchor, const std::string& name, Arguments&&... arguments) const {
        if constexpr (std::same_as<T, FromFunction>) {
            using Function = detail::StepFunction<std::decay_t<Arguments>...>;
            return Ref<Step>{add<Function>(side, anchor, name, std::forward<Arguments>(arguments)...)};
        } else {
            world().template define_as<T>(name, std::forward<Arguments>(arguments)...);
            return Ref<T>{c_world(), place(side, anchor, name, name)};
        }
    }
};

} // namespace steeple
