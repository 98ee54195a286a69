// The host's record of an object, and the engine's own code behind it.
#pragma once

#include "state/fields.hpp"
#include "state/registry.hpp"

#include <forward_list>
#include <optional>

namespace steeple::host {

class Store;
struct Object;

/// How far an object is part of the world. A child is never more so than its parent.
enum class Presence : std::uint8_t {
    simulated,
    /// An observer's: in snapshots, forks and saves, but in no hash.
    observed,
    /// A front end's: in none of those.
    local,
};

/// A mod, the engine, the program or its front end. Each has its own steeple_world, so the host knows who calls.
struct Owner : steeple_world {
    Store* store = nullptr;
    std::string id;
    Presence presence = Presence::simulated;
    std::shared_ptr<const void> library;
    std::string error_text;
    /// Empty unless it is a library.
    CodeRange code = {};
    /// Its `destroy` has failed, and is not called again.
    bool cannot_destroy = false;

    [[nodiscard]] bool may_write(const Object& object) const;
    /// Throws for an observer.
    void require_writer(std::string_view what) const;
};

/// A recipe as one world knows it.
struct Kind {
    const Recipe* recipe;
    Owner* owner;
    /// Null until its first object has been built. Snapshots share it.
    std::shared_ptr<const Layout> layout;
    /// The first piece that the recipe's own `create` asks for; for the engine's kinds, the last that is not a list.
    std::size_t data_piece = 0;
    /// False for outputs.
    bool hashed = true;
    /// Those of its last object that had any. The next shares them if it can, as every body's steps do.
    std::shared_ptr<const std::vector<Value>> last_arguments = {};
};

/// The engine's part of an object. Like an instance, it keeps whatever changes in state; its other members are
/// constants and caches.
class Native {
public:
    /// `its_family` is what `Object::as` knows the class by.
    Native(Builder& builder, Id its_family);
    Native(const Native&) = delete;
    Native& operator=(const Native&) = delete;
    virtual ~Native() = default;

    /// These three may run hooks, and a restore does not call them.
    virtual void on_created() {}
    virtual void on_destroying() {}
    virtual void on_enabled_changed() {}
    /// Throws if a user may not destroy it by itself.
    virtual void check_destroy() const {}
    /// Its children, or their order or switches, have changed. Only marks caches as stale.
    virtual void on_children_changed() {}
    /// Enters it in the caches of others: when it is made, and after a restore has emptied them.
    virtual void link() {}
    /// Appends lines for people.
    virtual void describe(std::string& out, int depth);

    const Id family;
    Object& object;
    Store& store;
};

struct Object {
    Object(Store& its_store, Kind& its_kind);
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object();
    /// Runs the recipe's `destroy`, if that has not been done.
    void end_instance();

    template <class T>
    [[nodiscard]] T* as() const {
        return native != nullptr && native->family == T::family_id ? static_cast<T*>(native.get()) : nullptr;
    }
    /// The nearest T at or above it.
    template <class T>
    [[nodiscard]] T* nearest() const {
        for (const Object* next = this; next != nullptr; next = next->parent)
            if (T* found = next->as<T>()) return found;
        return nullptr;
    }
    template <class Hooks>
    [[nodiscard]] const Hooks& hooks() const {
        return kind.recipe->hooks<Hooks>();
    }
    [[nodiscard]] std::uint32_t role() const { return kind.recipe->code.role; }
    [[nodiscard]] bool hashed() const { return presence == Presence::simulated && kind.hashed; }
    /// Whether it and all above it are enabled.
    [[nodiscard]] bool active() const { return enabled && (parent == nullptr || parent->active()); }
    /// Null if it has no state of its own.
    [[nodiscard]] std::byte* data() const;
    /// Empty past the last.
    [[nodiscard]] Value argument(std::size_t at) const { return at < arguments().size() ? arguments()[at] : Value{}; }
    [[nodiscard]] const std::vector<Value>& arguments() const;
    /// Before it is built.
    void set_arguments(std::vector<Value> given);
    /// The bytes of a piece: all its elements, for a list.
    [[nodiscard]] std::span<std::byte> bytes(std::size_t piece) const;

    Store& store;
    Kind& kind;
    Handle handle{};
    std::unique_ptr<Native> native;
    /// What its hooks are given.
    void* self = nullptr;
    /// Its hooks are not the engine's own.
    const bool foreign;

    // Structure: snapshots hold these.
    Object* parent = nullptr;
    std::vector<Object*> children;
    std::string name;
    /// Null if there are none.
    std::shared_ptr<const std::vector<Value>> shared_arguments;
    Owner* creator = nullptr;
    Presence presence = Presence::simulated;
    bool enabled = true;
    bool from_setup = false;

    /// A destroyed object stays in memory, for the callers on the stack, until the store collects it.
    bool alive = true;
    bool dying = false;
    /// Its children are being destroyed, so it takes no more.
    bool sealed = false;
    /// Its place in a pass of the schedule, if it is in one.
    std::uint32_t turn = 0;

    Id name_id = 0;
    /// Its place among its parent's children.
    std::size_t index = 0;
    /// For each piece of the layout, its bytes or its RawList.
    std::vector<void*> pieces;
    std::vector<std::span<std::byte>> allocations;
    /// Those that its recipe asked for.
    std::forward_list<RawList> lists;
    /// The subscriptions to it, in order, and those that it listens through.
    std::vector<Object*> subscribers;
    std::vector<Object*> subscriptions;
    /// What observers are given in place of its state.
    std::vector<std::vector<std::byte>> copies;
    Object* next_in_bucket = nullptr;
};

/// Calls `visit` for an object and its descendants, parents first, skipping those under one for which it gives false.
template <class Visit>
void walk(Object& object, const Visit& visit) {
    if (!visit(object)) return;
    for (Object* child : object.children) walk(*child, visit);
}

/// Appends an indented line.
void add_line(std::string& out, int depth, std::string_view text);
std::string to_text(const Value& value, const Store& store);

} // namespace steeple::host
