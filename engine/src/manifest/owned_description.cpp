#include "manifest/owned_description.hpp"

#include "base/digest.hpp"
#include "base/json_setting.hpp"
#include "manifest/mod_manifest.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// "Blue Hero" gives "blue_hero". A name in another script gives a number that is its own.
std::string id_from(const std::string& name) {
    std::string id = lower_case(name).substr(0, 48);
    const bool is_ascii = std::ranges::none_of(name, [](unsigned char byte) { return byte >= 0x80; });
    std::erase_if(id, [](unsigned char byte) { return byte >= 0x80; });
    std::ranges::replace_if(
        id, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-' && letter != '.'; }, '_');
    return is_ascii ? id : fmt::format("{}{}{:06x}", id, id.empty() ? "" : "_", checksum(name) >> 40U);
}

} // namespace

OwnedDescription::OwnedDescription() {
    recipe.size = sizeof recipe;
    plain.size = sizeof plain;
    plain.interface_major = STEEPLE_INTERFACE_MAJOR;
    plain.recipe = &recipe;
}

void OwnedDescription::read(const nlohmann::json& manifest, const std::string& source, const std::string& name) {
    const Setting root{&manifest, "", source};
    root.refuse_misspelt(
        {"id", "version", "name", "author", "description", "dependencies", "optional_dependencies", "conflicts"});
    const auto text_or = [&](const char* key, const std::string& absent) {
        return keep(root[key].present() ? root[key].text() : absent);
    };
    const auto list = [&](const char* key) {
        std::vector<const char*>& entries = lists_.emplace_back();
        for (const Setting& entry : root[key].elements()) entries.push_back(keep(entry.text()));
        entries.push_back(nullptr);
        return entries.data();
    };
    plain.id = text_or("id", id_from(name));
    plain.version = text_or("version", "0.0.0");
    plain.description = text_or("description", "");
    plain.name = text_or("name", root["id"].present() ? "" : name);
    plain.author = text_or("author", "");
    plain.url = text_or("url", "");
    plain.dependencies = list("dependencies");
    plain.optional_dependencies = list("optional_dependencies");
    plain.conflicts = list("conflicts");
    read_manifest(plain);
}

} // namespace steeple::host
