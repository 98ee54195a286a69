// The host's side of the C interface. Each entry is written as a function of its caller that may throw.
#pragma once

#include "world/engine.hpp"

#include <steeple/c/menus.h>
#include <steeple/c/outside.h>

namespace steeple::host {

/// What each owner's steeple_world starts as.
steeple_world host_tables();

/// Every table. Each is a member of steeple_world, and is defined in the source that is named after its header.
// clang-format off
#define STEEPLE_TABLES(X) \
    X(objects) X(events) X(entities) X(rules) X(terrain) X(bodies) X(plans) X(acts) X(actors) X(colliders) \
    X(overrides) X(drawing) X(sound) X(text) X(futures) X(input) X(items) X(settings) X(services) X(migration) X(props) \
    X(menus) X(outside)
// clang-format on
#define STEEPLE_DECLARE(name) extern const ::steeple_##name##_table name##_table;
STEEPLE_TABLES(STEEPLE_DECLARE)
#undef STEEPLE_DECLARE

/// Builds the host's recipe for a user's. Throws for a role that cannot be defined.
std::unique_ptr<Recipe> make_recipe(const steeple_recipe& plain, const Owner& owner);

/// Who is calling, and what they may touch.
struct Caller {
    Owner& owner;
    Store& store;

    [[nodiscard]] Engine& engine() const { return static_cast<Engine&>(store); }
    /// Throws if it is gone, or if an observer asks for part of the simulation.
    [[nodiscard]] Object& writable(Handle handle) const {
        Object& object = store.at(handle);
        if (!owner.may_write(object)) [[unlikely]]
            owner.require_writer("change '" + object.name + "'");
        return object;
    }
    template <class T>
    [[nodiscard]] T& writable(Handle handle) const {
        return store.at<T>(writable(handle).handle);
    }
    /// The root for a null handle, and otherwise an entity.
    [[nodiscard]] Object& container(Handle handle) const {
        return handle.id == 0 ? store.root() : store.at<Entity>(handle).object;
    }
};

/// Throws unless the caller may put an object of that kind there.
void check_place(const Caller& caller, const Kind& kind, const Object& parent);

/// Runs `work`. If a hook fails during it, that becomes this call's error instead of a fault, after `undo`.
template <class Work, class Undo>
void all_or_nothing(Store& store, const Work& work, const Undo& undo) {
    const std::size_t before = store.faults.size();
    work();
    if (store.faults.size() == before) return;
    const std::string message = store.faults[before].message;
    undo();
    store.faults.resize(before);
    throw Error{message};
}

/// Throws for null.
const char* required(const char* text, const char* what);

template <class T>
Handle handle_of(const T* found) {
    if constexpr (std::same_as<T, Object>)
        return found != nullptr ? found->handle : Handle{};
    else
        return found != nullptr ? found->object.handle : Handle{};
}

void set_error(Owner& owner, const char* message) noexcept;

template <auto function>
struct Export;

template <class Result, class... Parameters, Result (*function)(Caller, Parameters...)>
struct Export<function> {
    static Result call(steeple_world* world, Parameters... arguments) noexcept {
        // Low enough for the stack, and high enough that the limits on acts and events are met first.
        constexpr int nesting_limit = 1500;
        Owner& owner = *static_cast<Owner*>(world);
        const Busy busy{*owner.store};
        try {
            if (owner.store->busy > nesting_limit) throw Error{"calls into the world are nested more than 1500 deep"};
            return function({owner, *owner.store}, arguments...);
        } catch (...) {
            set_error(owner, describe_exception().c_str());
            return Result();
        }
    }
};

/// The C function for `Result function(Caller, ...)`. An exception becomes the caller's `error`.
template <auto function>
inline constexpr auto exported = &Export<function>::call;

} // namespace steeple::host
