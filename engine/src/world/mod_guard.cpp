#include "world/mod_guard.hpp"

#include "world/engine.hpp"

#include <algorithm>

namespace steeple::host {

CodeRange code_of(const ModCode& mod) {
    const steeple_recipe* recipe = mod.description->recipe;
    if (recipe == nullptr) return {};
    // The structs may be on the heap, but the functions cannot be.
    const auto* hooks = static_cast<const steeple_mod_hooks*>(recipe->hooks);
    const bool has_setup =
        hooks != nullptr && hooks->size > offsetof(steeple_mod_hooks, setup) && hooks->setup != nullptr;
    return library_code_around(has_setup ? reinterpret_cast<const void*>(hooks->setup) : recipe);
}

std::unique_ptr<CrashGuard> guard_for(std::span<const ModCode> mods, std::chrono::milliseconds patience) {
    std::vector<CodeRange> libraries;
    for (const ModCode& mod : mods) libraries.push_back(code_of(mod));
    if (std::all_of(libraries.begin(), libraries.end(), [](CodeRange code) { return code.empty(); })) return nullptr;
    return std::make_unique<CrashGuard>(std::move(libraries), patience);
}

namespace {

/// It stays reachable, so a leak checker does not report it.
void keep_for_ever(std::shared_ptr<const void> wreck, Store& its_store) {
    its_store.guard.reset(); // or the process would keep its crash handler for ever
    static std::mutex mutex;
    static auto* const kept = new std::vector<std::shared_ptr<const void>>;
    const std::scoped_lock lock{mutex};
    kept->push_back(std::move(wreck));
}

} // namespace

void abandon(std::unique_ptr<Engine> wreck) {
    Store& store = *wreck;
    keep_for_ever(std::move(wreck), store);
}

void abandon(World wreck) {
    Store& store = engine_of(wreck);
    keep_for_ever(std::make_shared<World>(std::move(wreck)), store);
}

std::vector<std::string> load_guarded(World& world, const SavedState& state) {
    const std::vector<ModCode> mods = world.mods();
    const auto guard = guard_for(mods, setup_patience());
    if (guard == nullptr) return world.load_state(state);
    std::vector<std::string> remarks;
    if (guard->run([&] { remarks = world.load_state(state); })) return remarks;
    abandon(std::move(world));
    throw Fault{"while taking on its state it " + guard->crash().what + ".", mods[guard->crash().library].id()};
}

} // namespace steeple::host
