#include "features/settings.hpp"
#include "level/mod_data.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/settings.h>

namespace steeple::host {
namespace {

ModData& data(Caller caller) { return caller.store.system<ModData>(); }

ModData::Path path_of(Caller caller, const char* mod, const char* path) {
    return {mod != nullptr ? mod : caller.owner.id, required(path, "the path")};
}

bool level_has(Caller caller, const char* mod, const char* path) {
    return data(caller).has(path_of(caller, mod, path));
}

std::uint32_t level_count(Caller caller, const char* mod, const char* path) {
    return data(caller).count(path_of(caller, mod, path));
}

const char* level_key(Caller caller, const char* mod, const char* path, std::uint32_t index) {
    return data(caller).key(path_of(caller, mod, path), index);
}

steeple_value level_value(Caller caller, const char* mod, const char* path, std::uint32_t type) {
    return data(caller).value(path_of(caller, mod, path), type);
}

const char* level_place(Caller caller, const char* mod, const char* path) {
    return data(caller).place(path_of(caller, mod, path)).c_str();
}

DeclaredSettings& settings(Caller caller) { return caller.store.system<DeclaredSettings>(); }

void declare(Caller caller, const steeple_setting* given) {
    const steeple_setting plain = read_sized(given, "the setting");
    SettingInfo info{required(plain.name, "the setting's name"),
                     plain.label != nullptr ? plain.label : "",
                     plain.description != nullptr ? plain.description : "",
                     SettingType{plain.type},
                     plain.initial,
                     plain.minimum,
                     plain.maximum,
                     plain.step};
    if (info.type == SettingType::choice)
        for (const char* const* next = plain.choices; next != nullptr && *next != nullptr; ++next)
            info.choices.emplace_back(*next);
    settings(caller).declare(std::move(info), caller.owner);
}

float value(Caller caller, steeple_name name) { return settings(caller).value(name); }
void set_setting(Caller caller, steeple_name name, float to) { settings(caller).set(name, to, caller.owner); }
const steeple_setting* setting_at(Caller caller, std::uint32_t index) { return settings(caller).at(index); }

std::int32_t level_entry(Caller caller, Handle entity) { return caller.store.system<ModData>().entry_of(entity); }

} // namespace

const steeple_settings_table settings_table{.size = sizeof settings_table,
                                            .level_has = exported<level_has>,
                                            .level_count = exported<level_count>,
                                            .level_key = exported<level_key>,
                                            .level_value = exported<level_value>,
                                            .level_place = exported<level_place>,
                                            .declare = exported<declare>,
                                            .value = exported<value>,
                                            .set = exported<set_setting>,
                                            .at = exported<setting_at>,
                                            .level_entry = exported<level_entry>};

} // namespace steeple::host
