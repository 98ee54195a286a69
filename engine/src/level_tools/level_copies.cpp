#include "level_tools/level_copies.hpp"

#include "base/durable_file.hpp"
#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "base/zip_cache.hpp"
#include "base/zip_file.hpp"
#include "inputs/hashes.hpp"
#include "level/formats/level_formats.hpp"
#include "loader/scratch_folder.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

/// Contents by path, without what is hidden, links and zips.
std::map<std::string, std::string> files_in(const fs::path& folder) {
    constexpr std::size_t size_limit = 512 * mebibyte, count_limit = 10000;
    std::map<std::string, std::string> files;
    std::size_t size = 0;
    std::vector<fs::path> folders{folder};
    for (std::size_t i = 0; i < folders.size(); ++i)
        for (const fs::path& entry : sorted_entries(folders[i])) {
            std::error_code ignored;
            if (entry.filename().string().starts_with('.') || fs::is_symlink(entry, ignored) || is_zip(entry)) continue;
            if (fs::is_directory(entry, ignored))
                folders.push_back(entry);
            else if (fs::is_regular_file(entry, ignored))
                size +=
                    (files[entry.lexically_relative(folder).generic_string()] = read_bytes(entry, size_limit)).size();
            if (size > size_limit || files.size() + folders.size() > count_limit)
                throw Error{
                    fmt::format("{}: it holds more than 512 MiB or {} files. Give the level a folder of its own.",
                                folder.string(), count_limit)};
        }
    return files;
}

bool has_editable_format(const LevelFiles& files) {
    return (extension_of(files.map()) == ".txt" || extension_of(files.map()) == ".png") &&
           extension_of(files.settings) != ".xml" &&
           (files.locations.empty() || extension_of(files.settings) == ".json");
}

} // namespace

fs::path free_level_folder(const fs::path& shelf, const std::string& title) {
    std::string name;
    for (const char letter : lower_case(title))
        if (name.size() < 32 &&
            (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == ' ' || letter == '_'))
            name += letter == ' ' ? '_' : letter;
    std::error_code ignored;
    for (int number = 1;; ++number)
        if (fs::path folder = shelf / fmt::format("{}_{}", name.empty() ? "level" : name, number);
            !fs::exists(folder, ignored))
            return folder;
}

fs::path copy_level(const fs::path& path, const fs::path& shelf) {
    const Level level = load_level(path);
    const LevelFiles files{path};
    fs::path copy = free_level_folder(shelf, level.title);
    if (has_editable_format(files)) {
        for (const auto& [name, bytes] : files_in(files.folder)) write_durably(copy / name, bytes);
        return copy / files.map().filename();
    }
    if (!is_tiled_map(files.map())) return convert_level(path, copy).map;

    auto settings = nlohmann::ordered_json::parse(format_level_json(level, std::nullopt));
    if (level.is_free()) settings["layout"] = "free";
    if (!level.required_mods.empty()) settings["required_mods"] = level.required_mods;
    for (const auto& [key, text] : level.mod_data)
        (key == "props" || key == "characters" || key == "entities" ? settings : settings["mods"])[key] =
            nlohmann::ordered_json::parse(text);
    write_durably(copy / "level.txt", format_map_text(level));
    write_durably(copy / "level.json", settings.dump(2) + '\n');
    for (const fs::path& script : files.scripts)
        write_durably(copy / "scripts" / script.filename(), read_bytes(script));
    return copy;
}

fs::path editable_level(const fs::path& path, const fs::path& shelf) {
    static_cast<void>(load_level(path));
    return !is_zip(path) && has_editable_format(LevelFiles{path}) ? path : copy_level(path, shelf);
}

void pack_level(const fs::path& path, const fs::path& zip, const std::map<std::string, std::string>& extras) {
    const LevelFiles level{path};
    std::map<std::string, std::string> files = files_in(level.folder);
    for (const fs::path& other : LevelFiles{level.folder}.maps)
        if (other.filename() != level.map().filename()) files.erase(other.filename().string());
    for (const fs::path& file : level.all()) // which may be links
        if (std::error_code ignored;
            fs::is_regular_file(file, ignored) && (file == level.map() || std::ranges::count(level.maps, file) == 0))
            files[file.lexically_relative(level.folder).generic_string()] = read_bytes(file);
    for (const auto& [name, bytes] : extras) files[name] = bytes;

    const ScratchFolder scratch;
    const fs::path trial = scratch.path() / "level.zip";
    try {
        write_zip(trial, files);
        if (fingerprint(load_level(unpack_zip(trial, scratch.path()))) != fingerprint(load_level(path)))
            throw Error{"it differs"};
    } catch (const Error& error) {
        throw Error{fmt::format("{}: the level would not open from a zip ({}). Keep all that it needs in its folder, "
                                "with its map named as in level.txt.",
                                path.string(), error.what())};
    }
    write_durably(zip, read_bytes(trial, 512 * mebibyte));
}

} // namespace steeple::host
