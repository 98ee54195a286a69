// Views of a world and of the objects in it. A view is a world and a handle: cheap to copy, and good across restores.
#pragma once

#include <steeple/state.hpp>

#include <initializer_list>

namespace steeple {

class Entities;
class Entity;
class Events;
class Object;
class PlayerEntity;
class Tasks;
class Terrain;
class Tunables;
template <class T>
class Ref;

/// What programs and mods alike can do with a world. It must not outlive the world.
class WorldView {
public:
    explicit WorldView(steeple_world* world) : world_{world} {}

    [[nodiscard]] Entities entities() const;
    [[nodiscard]] Events events() const;
    [[nodiscard]] Tasks tasks() const;
    [[nodiscard]] Terrain terrain() const;
    [[nodiscard]] Tunables tunables() const;
    /// Empty in a world without a level.
    [[nodiscard]] Ref<PlayerEntity> player() const;

    /// Registers T under `T::kind`, to be constructed from copies of `arguments`. A save that holds a kind opens only
    /// where that kind is defined, so define during setup whatever is made during play.
    template <class T, class... Arguments>
    void define(Arguments&&... arguments) const;
    /// The same under a name of your choice. One name means one recipe.
    template <class T, class... Arguments>
    void define_as(const std::string& kind, Arguments&&... arguments) const;
    /// Makes a T that belongs to no entity: a detached component, a listener, or an act that awaits `init`.
    template <class T, class... Arguments>
    Ref<T> create(Arguments&&... arguments) const;

    /// The world clock, which drives the wind.
    [[nodiscard]] std::int64_t clock() const { return world_->time->clock; }
    /// How many ticks have finished.
    [[nodiscard]] std::int64_t ticks() const { return world_->time->ticks; }
    /// How many seconds a tick stands for: the tunable "timer.step".
    [[nodiscard]] float time_step() const { return detail::call(world_, world_->rules->tunable, "timer.step"); }
    /// The buttons of this tick, or of the last one.
    [[nodiscard]] Buttons buttons() const { return std::bit_cast<Buttons>(*world_->buttons); }
    /// A number from 0 to `bound` - 1, from the world's saved random stream.
    [[nodiscard]] std::uint32_t random(std::uint32_t bound) const {
        return detail::call(world_, world_->rules->random, bound);
    }

    [[nodiscard]] steeple_world* c_world() const { return world_; }

protected:
    steeple_world* world_;
};

/// A view of any object. Using one whose object is gone throws.
class Object {
public:
    Object() = default;
    Object(steeple_world* world, Handle handle) : world_{world}, handle_{handle} {}

    [[nodiscard]] Handle handle() const { return handle_; }
    [[nodiscard]] WorldView world() const { return WorldView{c_world()}; }
    [[nodiscard]] bool alive() const { return world_ != nullptr && ask(world_->objects->alive); }

    [[nodiscard]] std::string name() const { return info().name; }
    [[nodiscard]] std::string kind_name() const { return info().kind; }
    /// The id of the mod that defined its kind, "steeple" or "program".
    [[nodiscard]] std::string owner() const { return info().owner; }
    [[nodiscard]] Value argument(std::uint32_t index) const {
        return Value::from_c(ask(c_world()->objects->argument, index));
    }
    /// The nearest entity at or above it, if any.
    [[nodiscard]] Ref<Entity> entity() const;

    [[nodiscard]] bool enabled() const { return info().enabled; }
    void set_enabled(bool enabled) const { ask(c_world()->objects->set_enabled, enabled); }
    /// Destroys its descendants too. Repeating does nothing.
    void destroy() const { ask(c_world()->objects->destroy); }

    /// A scalar field by name, whoever declared it. The reference is good until the next restore.
    template <class T>
    [[nodiscard]] T& field(const std::string& name) const {
        return *static_cast<T*>(ask(c_world()->objects->field, name.c_str(), detail::raw(FieldList::type_of<T>())));
    }
    /// A few lines for people: a tree's nodes, a theater's acts, an actor's requests.
    [[nodiscard]] std::string describe() const { return ask(c_world()->objects->describe); }

    /// Has `on_event` called for `event` about `subject`, or about anything. Destroy the result to stop.
    /// Subscriptions are state: make them in hooks such as `setup`, which a restore does not repeat.
    Ref<Object> listen(Name event, Handle subject = {}) const;

    [[nodiscard]] steeple_world* c_world() const {
        if (world_ == nullptr) [[unlikely]]
            throw_unbound();
        return world_;
    }

protected:
    template <class Result, class... Parameters, class... Arguments>
    Result ask(Result (*function)(steeple_world*, Parameters...), const Arguments&... arguments) const {
        return detail::call(world_, function, handle_, arguments...);
    }
    [[nodiscard]] steeple_object_info info() const { return ask(c_world()->objects->info); }

private:
    friend struct detail::Access;
    [[noreturn]] static void throw_unbound() {
        throw Error{"this object is in no world: it is an empty Ref, or its constructor is still running"};
    }

    steeple_world* world_ = nullptr;
    Handle handle_{};
};

namespace detail {

/// What look-ups know T by: its declared `kind`, or else something that only this program or library can produce.
template <class T>
steeple_id type_id() {
    if constexpr (requires { T::kind; }) {
        constexpr steeple_id id = steeple_id_of(T::kind);
        return id;
    } else if constexpr (std::derived_from<T, Stateful>) {
        static const char tag = 0;
        return reinterpret_cast<std::uintptr_t>(&tag);
    } else if constexpr (requires { T::type; }) {
        constexpr steeple_id id = steeple_id_of(T::type);
        return id;
    } else {
        return 0;
    }
}

/// The type of each kind that is a C++ class whose run-time type is known.
inline constexpr steeple_id has_run_time_type = steeple_id_of("steeple.c++");

/// A class that declares no `kind` has its base's, so an object of that kind may be only the base.
template <class T>
bool is_whole([[maybe_unused]] steeple_world* world, [[maybe_unused]] Handle handle) {
#ifdef __cpp_rtti
    if constexpr (std::derived_from<T, Stateful> && requires { T::kind; }) {
        if (!world->objects->is_a(world, handle, has_run_time_type)) return true;
        const char* error = world->error;
        auto* self = static_cast<Stateful*>(world->objects->instance(world, handle)); // an observer is refused
        world->error = error;
        return self == nullptr || dynamic_cast<T*>(self) != nullptr;
    }
#endif
    return true;
}

/// Gives what a look-up found. If that is nothing, the error from using it will say what was looked for.
template <class Found>
Found noting_miss(Found found, Handle place, const char* what, const char* name) {
    if (found.handle().id == 0) found.c_world()->objects->note_miss(found.c_world(), place, what, name);
    return found;
}
template <class T>
const char* kind_text() {
    if constexpr (requires {
                      { T::kind } -> std::convertible_to<const char*>;
                  })
        return T::kind;
    else
        return nullptr;
}

/// Lets `->` reach a view that is made on the spot.
template <class View>
struct Arrow {
    View view;
    const View* operator->() const { return &view; }
};

} // namespace detail

/// Refers to an object as a T, which is a view or one of your own classes. It may be kept across ticks and restores;
/// it is false while the object does not exist, and `->` then throws.
template <class T>
class Ref {
public:
    Ref() = default;
    Ref(steeple_world* world, Handle handle) : world_{world}, handle_{handle} {}
    /// The same object in another world, such as a fork; or one whose handle was kept in state.
    Ref(const WorldView& world, Handle handle) : Ref{world.c_world(), handle} {}
    template <std::derived_from<T> Derived>
    Ref(const Ref<Derived>& other) : Ref{other.c_world(), other.handle()} {}

    explicit operator bool() const { return Object{world_, handle_}.alive(); }
    operator Handle() const { return handle_; }
    [[nodiscard]] Handle handle() const { return handle_; }
    [[nodiscard]] steeple_world* c_world() const { return world_; }
    template <class Other>
    bool operator==(const Ref<Other>& other) const {
        return handle_ == other.handle();
    }

    /// For one of your own classes this is the instance itself, which lasts only until the next restore.
    auto operator->() const {
        if constexpr (std::derived_from<T, Stateful>) {
            steeple_world* world = Object{world_, handle_}.c_world();
            void* self = detail::call(world, world->objects->instance, handle_);
            if (!as<T>()) throw Error{"'" + Object{world, handle_}.name() + "' is not of the type that this Ref names"};
            return static_cast<T*>(static_cast<Stateful*>(self));
        } else {
            return detail::Arrow<T>{T{world_, handle_}};
        }
    }

    /// The same object as another type; empty if it is not one.
    template <class Other>
    [[nodiscard]] Ref<Other> as() const {
        const bool is = world_ != nullptr && world_->objects->is_a(world_, handle_, detail::type_id<Other>()) &&
                        detail::is_whole<Other>(world_, handle_);
        return {world_, is ? handle_ : Handle{}};
    }

private:
    steeple_world* world_ = nullptr;
    Handle handle_{};
};

inline Ref<Object> Object::listen(Name event, Handle subject) const {
    return {world_, ask(c_world()->events->listen, event.id, subject, 0U)};
}

namespace detail {

template <class T>
Ref<T> find(steeple_world* world, Handle parent, bool deep, steeple_id name = 0, Handle after = {}) {
    steeple_search search{type_id<T>(), name, after, deep};
    do {
        search.after = call(world, world->objects->find, parent, &search);
    } while (search.after.id != 0 && !is_whole<T>(world, search.after));
    return {world, search.after};
}

template <class T>
std::vector<Ref<T>> find_all(steeple_world* world, Handle parent, bool deep) {
    std::vector<Ref<T>> found;
    for (auto next = find<T>(world, parent, deep); next; next = find<T>(world, parent, deep, 0, next))
        found.push_back(next);
    return found;
}

/// Reads one of the host's lists, which end in a null handle.
template <class T, class At>
std::vector<Ref<T>> collect(steeple_world* world, const At& at) {
    std::vector<Ref<T>> found;
    for (Handle next = at(0U); next.id != 0; next = at(static_cast<std::uint32_t>(found.size())))
        found.emplace_back(world, next);
    return found;
}

template <class T>
Ref<T> create(steeple_world* world, const std::string& kind, Handle parent, const char* name = nullptr,
              std::initializer_list<Value> arguments = {}) {
    std::vector<steeple_value> plain;
    for (const Value& argument : arguments) plain.push_back(argument.to_c());
    const auto count = static_cast<std::uint32_t>(plain.size());
    return {world, call(world, world->objects->create, kind.c_str(), parent, name, plain.data(), count)};
}

} // namespace detail
} // namespace steeple
