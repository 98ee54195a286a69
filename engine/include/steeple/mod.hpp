// Everything that a C++ mod needs. It is all in headers, so a mod links against nothing.
#pragma once

#include <steeple/act.hpp>
#include <steeple/actor.hpp>
#include <steeple/nodes.hpp>
#include <steeple/player.hpp>
#include <steeple/task_graph.hpp>
#include <steeple/tunables.hpp>

namespace steeple {

enum class ModCategory : std::uint32_t {
    /// It changes how the player moves, so a run with it sets no record.
    rules = STEEPLE_MOD_RULES,
    /// It only adds blocks, and does nothing in a level without them.
    blocks = STEEPLE_MOD_BLOCKS,
    /// It only watches. The host refuses its writes, and leaves its state out of hashes.
    observer = STEEPLE_MOD_OBSERVER,
};

struct ModInfo {
    /// Lower-case letters, digits, '_', '-' and '.'.
    const char* id = "";
    const char* version = "0.0.0";
    const char* description = "";
    ModCategory category = ModCategory::rules;
    /// The ids of the mods that must be set up first.
    std::vector<const char*> dependencies = {};
};

/// The base of a mod's own class. Each world has one instance, which may hold state and listen to events.
class Mod : public Object, public Stateful {
public:
    /// Runs once in each new world, and not in forks or on a restore.
    virtual void setup() = 0;

    static constexpr std::uint32_t role = STEEPLE_ROLE_MOD;
    template <class T>
    static steeple_mod_hooks hooks() {
        return {sizeof(steeple_mod_hooks),
                [](void* self) { detail::run_hook<T, Mod>(self, [](Mod& it) { it.setup(); }); }};
    }
};

namespace detail {

/// Owns the C description of the mod T.
template <class T>
class ModDescription {
public:
    explicit ModDescription(ModInfo info) : info_{std::move(info)} {
        info_.dependencies.push_back(nullptr);
        mod_ = {sizeof mod_,       STEEPLE_INTERFACE_MAJOR, STEEPLE_INTERFACE_MINOR,   info_.id, info_.version,
                info_.description, raw(info_.category),     info_.dependencies.data(), &recipe_};
    }
    ModDescription(const ModDescription&) = delete;
    ModDescription& operator=(const ModDescription&) = delete;

    [[nodiscard]] const steeple_mod* get() const { return &mod_; }

private:
    ModInfo info_;
    RecipeOf<T> recipe_of_;
    steeple_recipe recipe_ = recipe_of_.describe("", nullptr);
    steeple_mod mod_{};
};

} // namespace detail
} // namespace steeple

/// Makes a library the mod `Class`: `STEEPLE_MOD(Glider, .id = "glider", .version = "1.0.0")`.
#define STEEPLE_MOD(Class, ...)                                                                                        \
    STEEPLE_MOD_ENTRY {                                                                                                \
        static const ::steeple::detail::ModDescription<Class> description{::steeple::ModInfo{__VA_ARGS__}};            \
        return description.get();                                                                                      \
    }
