#include "published/map_reader.hpp"

#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "level/formats/picture.hpp"
#include "published/published.hpp"

#include <fmt/format.h>

namespace steeple::host::published {
namespace fs = std::filesystem;

MapReader::MapReader(Level& its_level, const fs::path& folder) : level{its_level}, folder_{folder} {
    constexpr std::size_t entry_limit = 20000;
    // The screens' own pictures are found with the map.
    static const std::set<std::string> known{"audio",          "ending",  "gui",           "particles",
                                             "props",          "screens", "screens/masks", "screens/scrolling",
                                             "switchblocksmod"};
    std::vector<std::pair<std::string, fs::path>> folders{{"", folder}};
    for (std::size_t i = 0; i < folders.size(); ++i) {
        const auto [prefix, path] = folders[i];
        const bool is_choosy = prefix.empty() || prefix == "screens/";
        if (!prefix.empty()) dressing.folders.push_back(path);
        for (const fs::path& entry : sorted_entries(path)) {
            if (files_.size() + folders.size() > entry_limit) {
                warn(fmt::format("{}: only its first {} files are looked at. Remove those that are not used.",
                                 folder.string(), entry_limit));
                return;
            }
            const std::string name = prefix + lower_case(entry.filename().string());
            if (std::error_code ignored;
                entry.filename().string().starts_with('.') || !fs::is_directory(entry, ignored))
                files_[name] = entry;
            else if (is_choosy ? known.contains(name) : !fs::is_symlink(entry, ignored))
                folders.emplace_back(name + "/", entry);
        }
    }
}

fs::path MapReader::find(const std::string& name, std::initializer_list<const char*> extensions) {
    std::string key = lower_case(name);
    std::ranges::replace(key, '\\', '/');
    for (const char* extension : extensions)
        if (const auto found = files_.find(key + extension); found != files_.end())
            return *used_.insert(found->second).first;
    return {};
}

fs::path MapReader::expect(fs::path found, const std::string& name) {
    if (found.empty() && !name.ends_with('/')) missing_.insert(name);
    return found;
}

void MapReader::read(const std::string& name, const Read& read_root) {
    const fs::path file = find(name, {""});
    try {
        if (!file.empty())
            read_root(Document{read_bytes(file, mebibyte), file.string(), Document::Twins::take_first}.root());
    } catch (const Error& error) {
        warn(fmt::format("{} Until then the rest of that file is left out.", error.what()));
    }
}

std::vector<std::string> MapReader::xml_files_in(const std::string& folder) const {
    std::vector<std::string> names;
    for (auto next = files_.lower_bound(folder); next != files_.end() && next->first.starts_with(folder); ++next)
        if (const std::string_view own = std::string_view{next->first}.substr(folder.size());
            own.ends_with(".xml") && !own.starts_with('.') && own.find('/') == std::string_view::npos)
            names.push_back(next->first);
    return names;
}

void MapReader::read_each(const std::string& folder, const Read& read_root) {
    for (const std::string& name : xml_files_in(folder)) read(name, read_root);
}

void MapReader::read_screens(const std::string& folder, const std::function<void(const Element&, int)>& read_root) {
    for (const std::string& name : xml_files_in(folder)) {
        const std::string stem = name.substr(0, name.size() - 4);
        const auto number = parse_integer(stem.substr(stem.find_last_not_of("0123456789") + 1));
        read(name, [&](const Element& root) {
            if (const auto index = screen(number ? number : std::optional<std::int64_t>{root["screen"].whole()}))
                read_root(root, *index);
        });
    }
}

nlohmann::json MapReader::sprite(const fs::path& file, int columns, int rows) {
    const auto [size, is_new] = sprite_sizes_.try_emplace(file);
    try {
        if (is_new && !file.empty()) {
            const Image image = load_screen_art(file);
            size->second = {image.width, image.height};
        }
    } catch (const Error& error) {
        warn(error.what());
    }
    const int width = size->second.first / columns, height = size->second.second / rows;
    if (width == 0 || height == 0) return nlohmann::json::object();
    return {{"picture", file.lexically_relative(folder_).generic_string()}, {"width", width}, {"height", height}};
}

std::optional<int> MapReader::screen(std::optional<std::int64_t> number) const {
    return number >= 1 && number <= level.screen_count() ? std::optional{static_cast<int>(*number - 1)} : std::nullopt;
}

std::set<int> MapReader::screens(const Element& list) const {
    std::set<int> all;
    for (const Element& entry : list.entries())
        if (const auto index = screen(entry.whole())) all.insert(*index);
    return all;
}

void MapReader::warn(std::string warning) {
    constexpr std::size_t warning_limit = 100;
    if (level.warnings.size() < warning_limit && std::ranges::count(level.warnings, warning) == 0)
        level.warnings.push_back(std::move(warning));
}

void MapReader::finish() {
    if (used_.empty() && dressing.folders.empty()) return;
    dressing.files.assign(used_.begin(), used_.end());
    for (const std::string& name : missing_)
        dressing.missing.push_back(
            fmt::format("{}: there is no file {}, so it is left out. It may be one of Jump King's own.",
                        folder_.string(), excerpt(name)));
    for (const auto& item : data.items()) {
        const auto text_of = [](const nlohmann::json& it) {
            return it.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        };
        const auto [own, is_new] =
            level.mod_data.try_emplace(item.key(), dressing.mod_data[item.key()] = text_of(item.value()));
        // A level.json's list is added to, and its settings win.
        if (nlohmann::json list = is_new ? nlohmann::json{} : nlohmann::json::parse(own->second);
            list.is_array() && item.value().is_array()) {
            list.insert(list.end(), item.value().begin(), item.value().end());
            own->second = text_of(list);
        }
    }
    level.dressing = std::make_shared<const Dressing>(std::move(dressing));
}

std::string readable(std::string text) {
    if (text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos)
        std::ranges::replace(text, '_', ' ');
    return text;
}

void dress(Level& level, const fs::path& folder) {
    if (level.is_free()) return;
    MapReader map{level, folder};
    for (const auto part : {read_story, read_scenery, read_soundtrack, read_inhabitants, read_switch_settings})
        part(map);
    map.finish();
}

} // namespace steeple::host::published
