#include "setup.hpp"

#include "cast/cast.hpp"
#include "output.hpp"

#include <steeple/paths.hpp>

#include <fmt/ranges.h>

#include <cctype>

namespace steeple::game {
namespace fs = std::filesystem;
namespace {

std::optional<float> parse_setting_value(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (text == "true") return 1;
    if (text == "false") return 0;
    return parse_number<float>(text);
}

std::pair<std::string, float> parse_setting(const std::string& setting) {
    std::string text = setting;
    std::erase(text, ' ');
    const std::size_t equals = text.find('=');
    const auto value = equals != std::string::npos ? parse_setting_value(text.substr(equals + 1)) : std::nullopt;
    if (!value || equals == 0)
        throw Error{fmt::format("--set '{}' is not a setting. Write NAME=VALUE with a number, true or false, as in "
                                "gravity=0.2.",
                                setting)};
    return {text.substr(0, equals), *value};
}

} // namespace

void Setup::add_options(Command command) {
    command.add({"LEVEL", "PATH", "A level's folder, or its map. By default, the sample tower"}, level_);
    add_mod_options(command);
    command.add({"--set", "NAME=VALUE", "Change a tunable to a number, true or false. May be repeated"}, settings_);
}

void Setup::add_mod_options(Command command) {
    command.add({"--mods", "DIR", "Look for mods in this folder only"}, mods_);
    command.add_flag("--no-mods", "Load no mods", no_mods_);
    command.add({"--data", "DIR", "The folder for saves, settings and your mods"}, data_);
}

fs::path Setup::level_path() const { return level_.empty() ? sample_level_folder() : level_; }

Level Setup::level() const {
    Level level = load_level(level_path());
    cast::check_characters(level);
    return level;
}

Level Setup::level_or_blank() const {
    if (!level_.empty()) return level();
    Level blank;
    blank.tiles.resize(std::size_t{screen_columns} * screen_rows);
    return blank;
}

fs::path Setup::data_folder() const { return data_.empty() ? user_data_folder() : data_; }

std::vector<ModFolder> Setup::mod_folders() const {
    if (mods_.empty()) return default_mod_folders(data_folder());
    return {{.path = mods_, .cache = mod_cache_folder(data_folder())}};
}

LoadedMods Setup::find_mods() const {
    if (no_mods_ && !mods_.empty()) throw Error{"--mods and --no-mods contradict each other. Give one of them."};
    if (no_mods_) return {};
    if (std::error_code ignored; !mods_.empty() && !fs::is_directory(mods_, ignored))
        throw Error{
            fmt::format("--mods {}: there is no such folder. Name the folder that holds the mods.", mods_.string())};

    const fs::path data = data_folder();
    ModChoices choices;
    try {
        choices = load_mod_choices(data);
    } catch (const Error& error) {
        print_message(fmt::format("{} Until then, each mod is on or off by default.", error.what()));
    }
    watcher_.reset(); // only one may exist at a time
    watcher_ = std::make_unique<ModWatcher>(mod_folders(), data, choices);
    return watcher_->mods();
}

WorldOptions Setup::world_options() const {
    WorldOptions options;
    for (const std::string& setting : settings_) {
        const auto [name, value] = parse_setting(setting);
        options.tunables[name] = value;
    }
    LoadedMods mods = find_mods();
    for (const ModStatus& mod : mods.statuses)
        if (mod.state == ModState::failed)
            print_message(fmt::format("mod '{}' ({}) is left out: {}", mod.id, mod.path.string(), mod.reason));
    options.mods = std::move(mods.code);
    // Last, since it looks at the terrain, which each mod that defines a block makes anew.
    if (ModCode cast = cast::characters(); std::ranges::count(options.mods, cast.id(), &ModCode::id) == 0)
        options.mods.push_back(std::move(cast));
    return options;
}

InstalledMods Setup::installed_mods() const {
    return [this](const std::set<std::string>& ids) {
        return watcher_ ? watcher_->installed(ids) : std::vector<ModCode>{};
    };
}

void add_json_flag(Command command, bool& target) {
    command.add_flag("--json", "Print one JSON value and nothing else", target);
}

void print_mod_failures(const World& world) {
    for (const ModFailure& failure : world.mod_failures())
        print_message(fmt::format("mod '{}' is left out: {}", failure.id, failure.reason));
}

void require_blocks(const World& world) {
    for (const std::string& id : world.level()->required_mods)
        if (std::ranges::find(world.mods(), id, &ModCode::id) == world.mods().end())
            throw Error{fmt::format("{0}: the level needs the mod '{1}', which is not on. Install it, or run "
                                    "`steeple mods enable {1}`.",
                                    world.level()->source.string(), id)};
    const std::vector<std::string> missing = world.missing_blocks();
    if (missing.empty()) return;
    throw Error{fmt::format("{}: no mod that is on provides the block{} '{}'. Check the legend's spelling, or install "
                            "or enable the mod; `steeple mods` lists them.",
                            world.level()->source.string(), missing.size() > 1 ? "s" : "", fmt::join(missing, "', '"))};
}

} // namespace steeple::game
