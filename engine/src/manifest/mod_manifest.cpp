#include "manifest/mod_manifest.hpp"

#include "base/strings.hpp"
#include "state/registry.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::size_t id_length_limit = 64;
constexpr std::size_t list_length_limit = 1024;
constexpr std::string_view id_letters = "abcdefghijklmnopqrstuvwxyz0123456789_-.";

bool is_valid_id(std::string_view id) {
    return !id.empty() && id.size() <= id_length_limit && id.find_first_not_of(id_letters) == std::string_view::npos;
}

/// Reads no further than the description's own size.
void check_interface(const steeple_mod& mod) {
    const auto require_size = [&](std::size_t size) {
        if (mod.size < size) throw Error{"its description is too short. Set `size` to sizeof(steeple_mod)."};
    };
    require_size(offsetof(steeple_mod, interface_minor) + sizeof mod.interface_minor);
    if (mod.interface_major != STEEPLE_INTERFACE_MAJOR || mod.interface_minor > STEEPLE_INTERFACE_MINOR)
        throw Error{fmt::format("it was built for interface {}.{}, and this Steeple has {}.{}. {}", mod.interface_major,
                                mod.interface_minor, STEEPLE_INTERFACE_MAJOR, STEEPLE_INTERFACE_MINOR,
                                mod.interface_major < STEEPLE_INTERFACE_MAJOR ? "Get a newer build of the mod."
                                                                              : "Update Steeple.")};
    require_size(offsetof(steeple_mod, recipe) + sizeof(void*));
}

std::string read_id(const steeple_mod& mod) {
    const std::string_view id = mod.id != nullptr ? mod.id : "";
    if (!is_valid_id(id))
        throw Error{fmt::format("its id {} is not valid. Use 1 to {} lower-case letters, digits, '_', '-' and '.'.",
                                excerpt(id), id_length_limit)};
    if (id == "steeple" || id == "program")
        throw Error{fmt::format("its id '{}' is reserved for code that is not a mod's. Choose another.", id)};
    return std::string{id};
}

std::optional<ModReference> parse_reference(std::string_view text) {
    text = trim(text);
    const std::string_view id = text.substr(0, text.find_first_of(" \t<>=!^~"));
    const std::string_view range_text = trim(text.substr(id.size()));
    const auto range = VersionRange::parse(range_text);
    if (!is_valid_id(id) || !range) return std::nullopt;
    return ModReference{std::string{id}, *range, std::string{range_text}};
}

std::vector<ModReference> read_list(const char* const* entries, std::string_view name) {
    std::vector<ModReference> list;
    for (; entries != nullptr && *entries != nullptr; ++entries) {
        if (list.size() == list_length_limit)
            throw Error{fmt::format("it has more than {} {}. End the list with null.", list_length_limit, name)};
        auto reference = parse_reference(*entries);
        if (!reference)
            throw Error{fmt::format("{} in its {} is not valid. Write a lower-case id and, if need be, a range of "
                                    "versions, as in 'core >=1.2 <2'.",
                                    excerpt(*entries), name)};
        list.push_back(std::move(*reference));
    }
    return list;
}

} // namespace

ModManifest read_manifest(const steeple_mod& description) {
    check_interface(description);
    const steeple_mod mod = read_sized(&description, "its description");
    const std::string id = read_id(mod);
    const std::string version_text = mod.version != nullptr ? mod.version : "0.0.0";
    const auto version = Version::parse(version_text);
    if (!version)
        throw Error{fmt::format("its version {} is not valid. Write one such as 1.2.0.", excerpt(version_text))};
    if (mod.category > STEEPLE_MOD_OBSERVER)
        throw Error{
            fmt::format("its category {} is unknown. Use STEEPLE_MOD_RULES, _BLOCKS or _OBSERVER.", mod.category)};
    if (mod.recipe == nullptr) throw Error{"its description has no recipe. Give it one with a setup hook."};
    return {id,
            version_text,
            *version,
            read_list(mod.dependencies, "dependencies"),
            read_list(mod.optional_dependencies, "optional dependencies"),
            read_list(mod.conflicts, "conflicts")};
}

} // namespace steeple::host
