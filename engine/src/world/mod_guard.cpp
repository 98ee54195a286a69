#include "world/mod_guard.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cstdlib>

namespace steeple::host {
namespace {

std::chrono::milliseconds unless_shortened(std::chrono::milliseconds patience) {
    const char* given = std::getenv("STEEPLE_TEST_PATIENCE_MS");
    const std::int64_t shorter = given != nullptr ? parse_integer(given).value_or(0) : 0;
    return shorter > 0 ? std::min(patience, std::chrono::milliseconds{shorter}) : patience;
}

} // namespace

std::chrono::milliseconds tick_patience() { return unless_shortened(std::chrono::seconds{2}); }
std::chrono::milliseconds setup_patience() { return unless_shortened(std::chrono::seconds{5}); }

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

void keep_for_ever(std::shared_ptr<const void> object) {
    static std::mutex mutex;
    static auto* const kept = new std::vector<std::shared_ptr<const void>>;
    const std::scoped_lock lock{mutex};
    kept->push_back(std::move(object));
}

} // namespace steeple::host
