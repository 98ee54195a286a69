// Turns a C++ class into a C recipe. Nothing here is for direct use.
#pragma once

#include <steeple/object.hpp>

#include <cstring>
#include <memory>
#include <tuple>

namespace steeple {

/// Something that happened. docs/events.md lists the engine's own.
class Event : public steeple_event {
public:
    Event(steeple_world* world, const steeple_event& event) : steeple_event{event}, world_{world} {}
    [[nodiscard]] bool is(Name wanted) const { return name.id == wanted.id; }
    [[nodiscard]] WorldView world() const { return WorldView{world_}; }

private:
    steeple_world* world_;
};

namespace detail {

struct Access {
    static Binding* bindings(Stateful& instance) { return instance.bindings_; }
    static steeple_world* world(const Object& object) { return object.world_; }
};

/// Tells the host about the exception being handled.
inline void report_exception(steeple_world* world, Handle culprit) noexcept {
    try {
        throw;
    } catch (const std::exception& error) {
        world->objects->fail(world, culprit, error.what());
    } catch (...) {
        world->objects->fail(world, culprit, "it threw something that is not a std::exception");
    }
}

/// Runs a hook of the T behind `self`, seen as the Base that declares it. No exception gets past; `fallback` is then
/// the result.
template <class T, class Base, class Hook, class... Fallback>
auto run_hook(void* self, const Hook& hook, Fallback... fallback) noexcept {
    Base& instance = *static_cast<T*>(static_cast<Stateful*>(self));
    try {
        return hook(instance);
    } catch (...) {
        report_exception(Access::world(instance), instance.handle());
        return (fallback, ...);
    }
}

/// Whether two copies of a recipe's argument are known to mean the same.
template <class T>
bool same_argument(const T& a, const T& b) {
    if constexpr (std::is_empty_v<T>) {
        return true;
    } else if constexpr (std::equality_comparable<T>) {
        return a == b;
    } else if constexpr (std::is_trivially_copy_constructible_v<T>) {
        // Not is_trivially_copyable: g++ denies that of a lambda once a std::tuple has held it.
        T left = a;
        T right = b;
#if __has_builtin(__builtin_clear_padding)
        __builtin_clear_padding(&left);
        __builtin_clear_padding(&right);
#else
        if (!std::has_unique_object_representations_v<T>) return false;
#endif
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): padding is dealt with above
        return std::memcmp(&left, &right, sizeof(T)) == 0;
    } else {
        return false;
    }
}

/// T's own type id, then those of the classes that it names with `using Base = ...`.
template <class T>
void add_types(std::vector<steeple_id>& types) {
    types.push_back(type_id<T>());
    if constexpr (requires { typename T::Base; }) add_types<typename T::Base>(types);
}

// What follows is compiled for every class and every lambda that a mod gives the host. So it avoids std::tuple and the
// typed smart pointers, each of which would take longer than all the rest.

template <class T>
void release(const void* made) {
    delete static_cast<const T*>(made);
}

/// Takes what `new` has made.
template <class T>
std::shared_ptr<const void> share(const T* made) {
    return {static_cast<const void*>(made), release<T>};
}

template <std::size_t index, class T>
struct Slot {
    T value;
};

/// What a recipe's objects are constructed from.
template <class... Slots>
struct Ingredients : Slots... {
    static void release(void* data) { delete static_cast<Ingredients*>(data); }
    static bool same([[maybe_unused]] const void* a, [[maybe_unused]] const void* b) {
        return (same_argument(static_cast<const Ingredients*>(a)->Slots::value,
                              static_cast<const Ingredients*>(b)->Slots::value) &&
                ...);
    }
    template <class T>
    static T* make([[maybe_unused]] const void* data) {
        return new T(static_cast<const Ingredients*>(data)->Slots::value...);
    }
};

template <class... Arguments, std::size_t... index>
Ingredients<Slot<index, Arguments>...> ingredients_of(std::index_sequence<index...>);

inline void destroy_instance(void* self) { delete static_cast<Stateful*>(self); }

/// `instance` and `object` are one new thing, which is deleted if this throws.
inline Stateful* bind_instance(Stateful* instance, Object& object, steeple_builder& builder) {
    std::unique_ptr<Stateful> owner{instance};
    object = Object{builder.world, builder.self};
    for (Binding* next = Access::bindings(*instance); next != nullptr; next = next->next) next->bind(builder);
    return owner.release();
}

inline void deliver(Stateful& listener, const Object& object, const steeple_event& event, std::uint32_t tag) noexcept {
    try {
        if (tag == 0) return listener.on_event(Event{Access::world(object), event});
        Binding* binding = Access::bindings(listener);
        for (; tag > 1 && binding != nullptr; --tag) binding = binding->next;
        if (binding != nullptr) binding->hear(event);
    } catch (...) {
        report_exception(Access::world(object), object.handle());
    }
}

template <class T, class... Arguments>
class RecipeOf {
public:
    using Data = decltype(ingredients_of<Arguments...>(std::index_sequence_for<Arguments...>{}));

    RecipeOf() {
        add_types<T>(types_);
#ifdef __cpp_rtti
        types_.push_back(has_run_time_type);
#endif
    }

    /// The result borrows from this object and `kind`, and owns `data`.
    [[nodiscard]] steeple_recipe describe(const char* kind, Data* data) const {
        const auto type_count = static_cast<std::uint32_t>(types_.size());
        return {sizeof(steeple_recipe), T::role,    kind,   types_.data(),    type_count, &hooks_, data,
                Data::release,          Data::same, create, destroy_instance, on_event};
    }

private:
    static void* create(const void* data, steeple_builder* builder) noexcept {
        try {
            T* instance = Data::template make<T>(data);
            return detail::bind_instance(instance, *instance, *builder);
        } catch (...) {
            report_exception(builder->world, builder->self);
            return nullptr;
        }
    }

    static void on_event(void* self, const steeple_event* event, std::uint32_t tag) {
        T& instance = *static_cast<T*>(static_cast<Stateful*>(self));
        detail::deliver(instance, instance, *event, tag);
    }

    std::vector<steeple_id> types_;
    decltype(T::template hooks<T>()) hooks_ = T::template hooks<T>();
};

/// Whether T leaves Base's hook as it is, so that the host need not call it. A private override cannot be named,
/// which also gives false.
#define STEEPLE_INHERITS(T, Base, hook)                                                                                \
    requires { requires std::same_as<decltype(&T::hook), decltype(&Base::hook)>; }

/// A function that calls a hook on a Base that is known to be a T. It spares the virtual call if T's hook is public.
#define STEEPLE_HOOK(T, Base, hook)                                                                                    \
    [](Base& it, auto&&... arguments) {                                                                                \
        if constexpr (requires(T & exact) { exact.T::hook(arguments...); })                                            \
            return static_cast<T&>(it).T::hook(arguments...);                                                          \
        else                                                                                                           \
            return it.hook(arguments...);                                                                              \
    }

} // namespace detail

template <class T, class... Arguments>
void WorldView::define_as(const std::string& kind, Arguments&&... arguments) const {
    using Recipe = detail::RecipeOf<T, std::decay_t<Arguments>...>;
    const Recipe recipe_of;
    const steeple_recipe recipe = recipe_of.describe(
        kind.c_str(), new typename Recipe::Data{{std::decay_t<Arguments>(std::forward<Arguments>(arguments))}...});
    detail::call(world_, world_->objects->define, &recipe);
}

template <class T, class... Arguments>
void WorldView::define(Arguments&&... arguments) const {
    static_assert(
        requires { T::kind; }, "give the class a name: static constexpr auto kind = \"my_game.thing\";");
    define_as<T>(T::kind, std::forward<Arguments>(arguments)...);
}

namespace detail {

/// Defines T and makes one. Without arguments, a T that cannot be built from none uses its earlier definition.
template <class T, class... Arguments>
Ref<T> define_and_create(const WorldView& world, Handle parent, Arguments&&... arguments) {
    if constexpr (std::derived_from<T, Stateful> && (sizeof...(Arguments) > 0 || std::default_initializable<T>))
        world.define<T>(std::forward<Arguments>(arguments)...);
    return create<T>(world.c_world(), T::kind, parent);
}

} // namespace detail

template <class T, class... Arguments>
Ref<T> WorldView::create(Arguments&&... arguments) const {
    return detail::define_and_create<T>(*this, {}, std::forward<Arguments>(arguments)...);
}

} // namespace steeple
