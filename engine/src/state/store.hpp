// All the objects of one world.
#pragma once

#include "crash/crash_guard.hpp"
#include "state/object_table.hpp"

#include <deque>
#include <functional>
#include <thread>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>

namespace steeple::host {

/// A service that the natives of one world share. It holds caches and declarations, never state.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;
    /// Forgets every object. `Native::link` follows for each that remains.
    virtual void unlink_all() {}
    /// Gives a new fork what has been declared, which no snapshot holds.
    virtual void copy_declarations_to(Store& /*fork*/) {}
};

/// The state of the world itself.
struct WorldState {
    steeple_time time{};
    /// How many ticks have begun.
    std::int64_t frame = 0;
    steeple_buttons buttons{};
    /// How many ticks the run's timer leaves out: 0, unless an input file has restarted it.
    std::int64_t untimed_ticks = 0;

    void list_fields(FieldList& list) const;
};

/// One for each Presence, so that watching the simulation does not disturb it.
struct Counters {
    std::uint64_t serial = 0;
    std::uint64_t random = 0;

    void list_fields(FieldList& list) const;
};

struct PendingFault {
    std::string message;
    std::string owner;
};

inline constexpr std::size_t depth_limit = 512;

class Store {
public:
    /// `tables` is what each owner's steeple_world starts as.
    Store(std::shared_ptr<Registry> registry, const steeple_world& tables);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Made on first use. Look it up once, at construction.
    template <class T>
    T& system() {
        auto& slot = systems_[typeid(T)];
        if (slot == nullptr) systems_by_age_.push_back((slot = std::make_unique<T>(*this)).get());
        return static_cast<T&>(*slot);
    }
    void copy_declarations_to(Store& fork);
    Owner& owner(const std::string& id, Presence presence = Presence::simulated);
    Owner& engine() { return owners_.front(); }
    std::deque<Owner>& owners() { return owners_; }

    [[nodiscard]] const std::shared_ptr<Registry>& registry() const { return registry_; }
    /// Registers one of the engine's own kinds.
    void define(const char* kind, NativeFactory factory, std::uint32_t role = STEEPLE_ROLE_ENGINE, Id type = 0);
    Kind* find_kind(std::string_view name);
    /// Throws, with a suggestion, if there is none.
    Kind& kind(std::string_view name);

    [[nodiscard]] Object* find(Handle handle) const { return objects_.find(handle); }
    template <class T>
    [[nodiscard]] T* find(Handle handle) const {
        const Object* object = find(handle);
        return object != nullptr ? object->as<T>() : nullptr;
    }
    /// Throws if it is gone.
    [[nodiscard]] Object& at(Handle handle) const {
        Object* object = find(handle);
        if (object == nullptr) [[unlikely]]
            throw_missing(handle);
        return *object;
    }
    /// Also throws if it is not a T.
    template <class T>
    [[nodiscard]] T& at(Handle handle) const {
        T* native = at(handle).as<T>();
        if (native == nullptr) [[unlikely]]
            throw Error{"'" + name_of(handle) + "' is not " + T::noun};
        return *native;
    }
    [[nodiscard]] std::size_t object_count() const { return objects_.size(); }
    [[nodiscard]] Object& root() const { return *root_; }
    /// The root for a null handle.
    [[nodiscard]] Object& at_or_root(Handle handle) const { return handle.id == 0 ? root() : at(handle); }
    [[nodiscard]] std::string name_of(Handle handle) const;

    /// Builds an object as the last child of `parent`, and runs its `on_created`. An empty name is the kind's.
    /// `prepare` is called just before that.
    Object& create(Kind& kind, Object& parent, Owner& creator, std::string name = {}, std::vector<Value> arguments = {},
                   const std::function<void(Object&)>& prepare = {});
    /// The same for one of the engine's kinds, made on behalf of whoever made the parent.
    template <class T>
    T& create(Object& parent, std::string name = {}, std::vector<Value> arguments = {}) {
        return *create(kind(T::kind), parent, *parent.creator, std::move(name), std::move(arguments)).template as<T>();
    }
    void destroy(Object& object);
    /// `index` past the end appends.
    void move(Object& object, Object& parent, std::size_t index = SIZE_MAX);
    void rename(Object& object, std::string name);
    /// Without `Native::on_enabled_changed`. False if it was so already.
    bool switch_quietly(Object& object, bool enabled);
    void set_enabled(Object& object, bool enabled);
    /// Frees destroyed objects. No hook may be running.
    void collect() {
        if (!graveyard_.empty()) [[unlikely]]
            empty_graveyard();
    }
    /// Ends every instance, while there is still a world for their destructors to ask. They find all objects gone.
    void close();

    [[nodiscard]] WorldState& state() const { return *state_; }
    std::uint64_t next_serial(Presence presence) { return ++counters(presence).serial; }
    [[nodiscard]] Counters& counters(Presence presence) const { return *counters_[static_cast<std::size_t>(presence)]; }
    /// The parent of what is kept once for each Presence.
    [[nodiscard]] Object& section(Presence presence) const { return *sections_[static_cast<std::size_t>(presence)]; }
    std::uint32_t random(Presence presence, std::uint32_t bound);
    /// Throws once the first tick has begun.
    void require_unstarted(std::string_view what) const;

    FieldMemory& memory() { return memory_; }
    std::uint32_t flag_index(const char* name);
    [[nodiscard]] const std::vector<std::string>& flag_names() const { return flags_; }

    /// Notes a look-up that found nothing, for the error that comes of using its result. It does not allocate.
    void note_miss(Handle place, std::string_view what, std::string_view name);
    /// As a sentence with a space before it, or nothing if there has been none.
    [[nodiscard]] std::string describe_last_miss() const;
    [[nodiscard]] std::uint64_t miss_count() const { return miss_.count; }

    /// Notes an error that stops nothing.
    void report(std::string message);
    /// Notes that a hook of this object failed.
    void fail(Handle culprit, std::string_view message);
    /// By default it is a fault of the kind's owner.
    void fail(const Object& culprit, std::string_view message, const Owner* owner = nullptr);
    /// Runs a recipe's `create`, and throws if that fails.
    void while_building(const Object& built, const std::function<void()>& create);

    /// Objects made now get handles that depend only on their place and name, so that a save can find them again.
    bool setting_up = true;
    /// How many ticks and calls of the interface are on the stack.
    int busy = 0;
    bool ticking = false;
    /// This world is a mod's look at the future, where no observer or output runs.
    bool is_copy = false;
    /// The thread that is running a layer or a filter, if one is.
    std::atomic<std::thread::id> showing_thread;
    /// The position and the velocity of the player's body, or else of nothing.
    void* players_motion = &no_motion;
    std::array<float, 4> no_motion{};
    /// For the hooks that run between ticks. Made when it is first needed.
    std::unique_ptr<CrashGuard> guard;
    /// Changes with the structure.
    std::uint64_t version = 1;
    /// The same, not counting local objects.
    std::uint64_t shared_version = 1;
    /// The same again, not counting switches: a snapshot holds those as state, so that restoring one costs little.
    std::uint64_t shape_version = 1;
    /// The objects that are disabled and not local, in the order of their ids.
    std::vector<Handle> disabled;
    /// Objects that a setup made and play destroyed.
    std::vector<Handle> retired;
    std::vector<std::string> reports;
    std::vector<PendingFault> faults;
    /// Some owner's `error` has been set since this was last cleared.
    bool errors_raised = false;
    /// The bit of each block that is defined or has been asked about; the terrain fills them in.
    std::map<std::string, std::uint64_t> block_bits;

private:
    friend class Restructuring;

    [[noreturn]] void throw_missing(Handle handle) const;
    Handle new_handle(const Object& object);
    void adopt(Object& parent, Object& child, std::size_t index);
    void orphan(Object& child);
    void changed(const Object& object, bool in_shape = true);
    void list_as_disabled(const Object& object, bool is_disabled);
    void empty_graveyard();

    // Objects go before the systems, kinds, memory and code that they use.
    std::shared_ptr<Registry> registry_;
    steeple_world tables_;
    std::deque<Owner> owners_;
    std::map<std::string, Kind, std::less<>> kinds_;
    FieldMemory memory_;
    std::map<std::type_index, std::unique_ptr<System>> systems_;
    /// Each comes after those that it uses.
    std::vector<System*> systems_by_age_;
    ObjectTable objects_;
    std::vector<std::unique_ptr<Object>> graveyard_;

    Object* root_ = nullptr;
    WorldState* state_ = nullptr;
    std::array<Object*, 3> sections_{};
    std::array<Counters*, 3> counters_{};
    std::unordered_set<std::uint64_t> dropped_in_setup_;
    /// For a place and a name, the last handle that the setup gave, so that many of one name need no long search.
    std::unordered_map<std::uint64_t, std::uint64_t> last_handles_;
    std::vector<std::string> flags_;
    struct {
        std::uint64_t count = 0;
        Handle place{};
        std::array<char, 80> what{}, name{};
    } miss_;
    Handle building_{};
    std::optional<std::string> build_error_;
};

/// Of a World.
Store& store_of(const auto& world) { return *static_cast<Owner*>(world.c_world())->store; }

} // namespace steeple::host
