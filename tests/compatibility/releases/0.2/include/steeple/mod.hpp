// What every C++ mod needs. It is all in headers, so a mod links against nothing. Drawing, sound, settings and the
// other tables have a header each: docs/interface/README.md lists them.
#pragma once

#include <steeple/act.hpp>
#include <steeple/actor.hpp>
#include <steeple/nodes.hpp>
#include <steeple/player.hpp>
#include <steeple/task_graph.hpp>
#include <steeple/tunables.hpp>

namespace steeple {

enum class ModCategory : std::uint32_t {
    /// It changes how the player moves. A run that it has changed sets no record, unless the level uses the mod.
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
    /// The mods that must be set up first, such as "core" or "core >=1.2 <2".
    std::vector<const char*> dependencies = {};
    /// Written the same way: mods that are set up first if they are there, and mods that it cannot be with.
    std::vector<const char*> optional_dependencies = {};
    std::vector<const char*> conflicts = {};
    /// Raise it when the meaning or the layout of the mod's state changes.
    std::uint32_t state_version = 0;
    /// How it helps the player, such as "shows where a jump lands", if it does. A run with such a mod sets no record.
    const char* assists = nullptr;
    /// For the Mods menu.
    const char* name = nullptr;
    const char* author = nullptr;
    const char* url = nullptr;
};

/// The base of a mod's own class. Each world has one instance, which may hold state and listen to events.
class Mod : public Object, public Stateful {
public:
    /// Runs once in each new world, and not in forks or on a restore.
    virtual void setup() = 0;
    /// Runs after a state with another `state_version` has been loaded. steeple/migration.hpp reads the old fields.
    virtual void migrate(std::uint32_t /*old_version*/) {}

    static constexpr std::uint32_t role = STEEPLE_ROLE_MOD;
    template <class T>
    static steeple_mod_hooks hooks() {
        steeple_mod_hooks table{sizeof table, nullptr, nullptr};
        table.setup = [](void* self) { detail::run_hook<T, Mod>(self, [](Mod& it) { it.setup(); }); };
        if constexpr (!STEEPLE_INHERITS(T, Mod, migrate))
            table.migrate = [](void* self, std::uint32_t old_version) {
                detail::run_hook<T, Mod>(self, [=](Mod& it) { it.migrate(old_version); });
            };
        return table;
    }
};

namespace detail {

/// Owns the C description of the mod T.
template <class T>
class ModDescription {
public:
    explicit ModDescription(ModInfo info) : info_{std::move(info)} {
        for (auto* list : {&info_.dependencies, &info_.optional_dependencies, &info_.conflicts})
            list->push_back(nullptr);
        mod_ = {sizeof mod_,
                STEEPLE_INTERFACE_MAJOR,
                STEEPLE_INTERFACE_MINOR,
                info_.id,
                info_.version,
                info_.description,
                raw(info_.category),
                info_.dependencies.data(),
                &recipe_,
                info_.optional_dependencies.data(),
                info_.conflicts.data(),
                info_.state_version,
                info_.assists,
                info_.name,
                info_.author,
                info_.url};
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
