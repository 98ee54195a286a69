#include "state/registry.hpp"

#include "crash/cleanup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace steeple::host {

void copy_sized(void* to, std::size_t size, const void* from) {
    std::uint32_t their_size = 0;
    std::memcpy(&their_size, from, sizeof their_size);
    if (their_size < sizeof their_size) throw Error{"a struct's `size` is not set. Set it to the struct's sizeof."};
    std::memcpy(to, from, std::min<std::size_t>(size, their_size));
}

Recipe::Recipe(const steeple_recipe& plain, std::string defined_by, NativeFactory factory,
               std::shared_ptr<const void> library, CodeRange its_code)
    : kind{plain.kind != nullptr ? plain.kind : ""}, owner{std::move(defined_by)}, types{steeple_id_of(kind.c_str())},
      code{plain}, native{factory}, library_{std::move(library)}, library_code_{its_code} {
    if (plain.types != nullptr) types.insert(types.end(), plain.types, plain.types + plain.type_count);
    if (plain.hooks != nullptr) copy_sized(hooks_.data(), hooks_.size(), plain.hooks);
}

Recipe::~Recipe() {
    if (code.release == nullptr) return;
    run_cleanup(library_code_, fmt::format("mod '{}': the `release` of '{}'", owner, kind),
                [this] { code.release(code.data); });
}

bool Recipe::is_a(Id type) const { return type == 0 || std::find(types.begin(), types.end(), type) != types.end(); }

bool Recipe::same_as(const Recipe& other) const {
    if (code.role != other.code.role || code.create != other.code.create || code.on_event != other.code.on_event)
        return false;
    // Without a `create`, only the hooks tell two recipes apart.
    if (code.create == nullptr && hooks_ != other.hooks_) return false;
    return code.same != nullptr ? code.same(code.data, other.code.data) : code.data == other.code.data;
}

void Registry::add(std::unique_ptr<Recipe> recipe) {
    if (recipe->kind.empty()) throw Error{"a kind needs a name, such as \"my_mod.thing\""};
    const Recipe* slot = nullptr;
    {
        const std::scoped_lock lock{mutex_};
        auto& place = recipes_[recipe->kind];
        if (place == nullptr) {
            place = std::move(recipe);
            return;
        }
        slot = place.get();
    }
    // This runs a mod's code, whose crash would leave the lock held.
    if (!slot->same_as(*recipe))
        throw Error{fmt::format("kind '{}' is already defined by '{}', with other code or other arguments. Give this "
                                "one a name of its own, or define it once and use it by name.",
                                slot->kind, slot->owner)};
    if (slot->code.data == recipe->code.data) recipe->code.release = nullptr; // the first definition owns it
}

const Recipe* Registry::find(std::string_view kind) const {
    const std::scoped_lock lock{mutex_};
    const auto found = recipes_.find(kind);
    return found != recipes_.end() ? found->second.get() : nullptr;
}

std::vector<std::string> Registry::kinds() const {
    const std::scoped_lock lock{mutex_};
    std::vector<std::string> names;
    for (const auto& entry : recipes_) names.push_back(entry.first);
    return names;
}

} // namespace steeple::host
