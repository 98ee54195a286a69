#include "loader/described_mod.hpp"

#include "base/digest.hpp"
#include "base/json.hpp"
#include "base/text_file.hpp"
#include "manifest/owned_description.hpp"
#include "state/registry.hpp"

#include <nlohmann/json.hpp>

namespace steeple::host {

ModCode open_asset_mod(const std::filesystem::path& folder, const std::string& name) {
    const auto file = find_ignoring_case(folder, "mod.json");
    const std::string text = file ? read_bytes(*file, mebibyte) : "{}";
    const auto mod = std::make_shared<OwnedDescription>();
    mod->plain.category = STEEPLE_MOD_OBSERVER;
    mod->read(parse_json(text, "mod.json"), "mod.json", name);
    return {&mod->plain, mod, false, {checksum(folder.string() + '\n' + name + '\n' + text)}};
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
