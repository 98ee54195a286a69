#include "frontend/cli/setup.hpp"

#include "frontend/cli/output.hpp"
#include "frontend/levels.hpp"
#include "frontend/notebook.hpp"
#include "world/mod_sets.hpp"
#include "world/presentation/mod_assets.hpp"

#include <steeple/paths.hpp>

#include <fmt/ranges.h>

#include <cctype>

namespace steeple::cli {
namespace fs = std::filesystem;
namespace {

/// A world would only leave the mod out.
void check_data_for(const ModCode& mod, const Level& level) {
    if (!level.mod_data.contains(mod.id())) return;
    // Without the map and the tunables, which may need other mods.
    Level bare;
    bare.source = level.source;
    bare.tiles.resize(level.tiles.size());
    bare.free_columns = level.free_columns;
    bare.mod_data[mod.id()] = level.mod_data.at(mod.id());
    const World world{std::move(bare), {.mods = {mod}}};
    if (!world.mod_failures().empty()) throw Error{world.mod_failures().front().reason};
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
    command.add({"LEVEL", "PATH", "A level's folder, its map, or the name of one of the game's. By default, its first"},
                level_);
    add_mod_options(command);
    command.add({"--set", "NAME=VALUE", "Change a tunable to a number, true or false. May be repeated"}, settings_);
}

void Setup::add_mod_options(Command command) {
    game_ = &command.game();
    command.add({"--mods", "DIR", "Look for mods in this folder only"}, mods_);
    command.add_flag("--no-mods", "Load no mods", no_mods_);
    command.add({"--data", "DIR", "The folder for saves, settings and your mods"}, data_);
}

void Setup::prefer_last_level() {
    if (!level_.empty()) return;
    level_ = host::last_visit(data_folder()).text("level");
    try {
        if (level_.empty()) return;
        if (Level last = level(); !last.named_blocks.empty() || !last.required_mods.empty() || last.scripts)
            require_blocks(World{std::move(last), {with_rules(find_mods().code)}});
    } catch (const Error&) {
        level_.clear();
    }
}

fs::path Setup::level_path() const {
    if (level_.empty()) return host::levels_of(*game_).front();
    std::error_code ignored;
    return fs::exists(level_, ignored) || level_.has_parent_path()
               ? level_
               : host::find_level(*game_, level_.string()).value_or(level_);
}

Level Setup::level() const {
    Level level = load_level(level_path());
    for (const ModCode& mod : game_->mods) check_data_for(mod, level);
    return level;
}

Level Setup::level_or_blank() const {
    if (!level_.empty()) return level();
    Level blank;
    blank.tiles.resize(std::size_t{screen_columns} * screen_rows);
    return blank;
}

fs::path Setup::data_folder() const { return data_.empty() ? user_data_folder().parent_path() / id_of(*game_) : data_; }

std::vector<ModFolder> Setup::mod_folders() const {
    if (mods_.empty() && game_->has_toolkit) return default_mod_folders(data_folder());
    if (const fs::path cache = mod_cache_folder(data_folder()); mods_.empty())
        return {{.path = game_->assets.parent_path() / "mods", .cache = cache},
                {.path = data_folder() / "mods", .cache = cache}};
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

std::vector<ModCode> Setup::with_rules(std::vector<ModCode> mods) const {
    if (game_->rules.description == nullptr) return mods;
    std::erase_if(mods, [&](const ModCode& mod) { return mod.id() == game_->rules.id(); });
    mods.insert(mods.begin(), host::with_games_assets(game_->rules, game_->assets))->essential = true;
    return mods;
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
    options.mods = with_rules(std::move(mods.code));
    for (const ModCode& mod : game_->mods)
        if (std::ranges::count(options.mods, mod.id(), &ModCode::id) == 0)
            options.mods.push_back(host::with_games_assets(mod, game_->assets));
    return options;
}

InstalledMods Setup::installed_mods() const {
    return [this](const std::set<std::string>& ids) {
        return watcher_ ? watcher_->installed(ids) : std::vector<ModCode>{};
    };
}

std::optional<float> parse_setting_value(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (text == "true") return 1;
    if (text == "false") return 0;
    return parse_number<float>(text);
}

void add_json_flag(Command command, bool& target) {
    command.add_flag("--json", "Print one JSON value and nothing else", target);
}

void print_mod_failures(const World& world) {
    for (const ModFailure& failure : world.mod_failures())
        print_message(fmt::format("mod '{}' is left out: {}", failure.id, failure.reason));
}

void require_blocks(const World& world) {
    host::require_mods(world);
    const std::vector<std::string> missing = world.missing_blocks();
    if (missing.empty()) return;
    throw Error{fmt::format("{}: no mod that is on provides the block{} '{}'. Check the legend's spelling, or install "
                            "or enable the mod; `steeple mods` lists them.",
                            world.level()->source.string(), missing.size() > 1 ? "s" : "", fmt::join(missing, "', '"))};
}

} // namespace steeple::cli
