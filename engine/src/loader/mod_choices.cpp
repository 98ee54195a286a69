// mods.json in the data folder: {"double_jump": true}.
#include "base/durable_file.hpp"
#include "base/json.hpp"
#include "base/text_file.hpp"

#include <steeple/mod_loader.hpp>

namespace steeple {
namespace fs = std::filesystem;
namespace {

fs::path choices_file(const fs::path& data_folder) { return data_folder / "mods.json"; }

} // namespace

ModChoices load_mod_choices(const fs::path& data_folder) {
    const fs::path path = choices_file(data_folder);
    if (std::error_code ignored; !fs::exists(path, ignored)) return {};
    const nlohmann::json record = host::parse_json(host::read_bytes(path, host::mebibyte), path.string());
    const auto is_choice = [](const nlohmann::json& value) { return value.is_boolean(); };
    if (!record.is_object() || !std::all_of(record.begin(), record.end(), is_choice))
        throw Error{path.string() +
                    R"(: it is not a record of mods such as {"double_jump": true}. Correct or delete it.)"};
    return record.get<ModChoices>();
}

void save_mod_choice(const fs::path& data_folder, const std::string& id, bool enabled) {
    ModChoices choices = load_mod_choices(data_folder);
    choices[id] = enabled;
    const std::string text = nlohmann::json(choices).dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
    host::write_durably(choices_file(data_folder), text + "\n");
}

} // namespace steeple
