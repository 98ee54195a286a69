#include "loader/described_mod.hpp"

#include "base/digest.hpp"
#include "base/json_setting.hpp"
#include "base/text_file.hpp"
#include "manifest/mod_manifest.hpp"
#include "state/registry.hpp"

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

ModCode open_asset_mod(const std::filesystem::path& folder, const std::string& name) {
    const auto file = find_ignoring_case(folder, "mod.json");
    const std::string text = file ? read_bytes(*file, mebibyte) : "{}";
    const auto mod = std::make_shared<OwnedDescription>();
    mod->plain.category = STEEPLE_MOD_OBSERVER;
    mod->read(parse_json(text, "mod.json"), "mod.json", name);
    return {&mod->plain, mod, false, checksum(folder.string() + '\n' + name + '\n' + text)};
}

ModStatus status_of_code(const ModCode& mod) {
    const steeple_mod plain = read_sized(mod.description, "its description");
    const auto text = [](const char* given) { return given != nullptr ? given : ""; };
    return {.id = mod.id(),
            .version = mod.version(),
            .description = text(plain.description),
            .name = text(plain.name),
            .author = text(plain.author),
            .url = text(plain.url)};
}

} // namespace steeple::host
