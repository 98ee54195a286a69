// The settings and keys that the player has chosen for each mod: settings/<id>.json in the data folder.
#pragma once

#include <steeple/input.hpp>
#include <steeple/settings.hpp>
#include <steeple/world.hpp>

namespace steeple::host {

/// Trouble with a file is a message, never an exception.
class ModSettings {
public:
    using Tunables = std::map<std::string, float>;

    /// Without a folder, choices last as long as this does.
    ModSettings(std::optional<std::filesystem::path> data, std::vector<std::string>& messages)
        : data_{std::move(data)}, messages_{messages} {}

    /// Gives a world what is no part of its simulation: observers' settings, and keys.
    void apply_to(const World& world);
    /// The options for a new run with the mods of `world`. The caller's own tunables and the level's come first.
    WorldOptions for_new_run(const World& world, WorldOptions options, const Tunables& given);
    /// A resumed run goes on under the settings that it began with.
    static WorldOptions for_resumed_run(const World& world, WorldOptions options, const Tunables& began_with);

    void remember_setting(const World& world, const std::string& name, float value);
    /// Takes the key from the world.
    void remember_key(const World& world, const std::string& button);

private:
    /// By group ("settings" or "keys") and name.
    using Record = std::map<std::pair<std::string, std::string>, Value>;

    Record& record(const std::string& mod);
    std::optional<float> chosen(const SettingInfo& setting);
    void remember(const std::string& mod, const std::string& group, const std::string& name, const Value& value);
    [[nodiscard]] std::filesystem::path file_of(const std::string& mod) const;
    void complain(const std::string& mod, const Error& error);

    std::optional<std::filesystem::path> data_;
    std::vector<std::string>& messages_;
    std::map<std::string, Record> records_;
};

} // namespace steeple::host
