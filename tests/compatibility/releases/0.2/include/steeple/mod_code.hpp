// A mod that is ready to be put into worlds, whether it came from a library or from the program itself.
#pragma once

#include <steeple/mod.hpp>

#include <filesystem>

namespace steeple {

namespace host {
struct ModOrigin {
    /// Of the files of a mod that is no library, and otherwise 0. Two with the same are one build.
    std::uint64_t digest = 0;
    /// It is a level's script. Each world has those of its own level, whichever it is given.
    bool is_of_level = false;

    bool operator==(const ModOrigin&) const = default;
};
} // namespace host

struct ModCode {
    /// Valid while `keep_alive` is held.
    const steeple_mod* description = nullptr;
    std::shared_ptr<const void> keep_alive;
    /// It is a game's own rules. Its failure is the program's error, where another mod would be switched off, and it
    /// costs no record.
    bool essential = false;
    host::ModOrigin origin = {};

    [[nodiscard]] std::string id() const { return description->id; }
    [[nodiscard]] std::string version() const { return description->version != nullptr ? description->version : ""; }
    [[nodiscard]] ModCategory category() const { return ModCategory{description->category}; }
};

/// Makes a mod of a class in this program. The strings in `info` must outlive it.
template <std::derived_from<Mod> T>
ModCode mod_from_class(ModInfo info) {
    const auto* description = new detail::ModDescription<T>{std::move(info)};
    return {description->get(), detail::share(description)};
}

/// The mod, with `folder / "assets"` as the place of its images and sounds. The loader does this for what it finds.
ModCode with_folder(ModCode mod, std::filesystem::path folder);

} // namespace steeple
