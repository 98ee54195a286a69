#include "frontend/cli/project.hpp"

#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <sstream>

namespace steeple::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t id_length_limit = 64;

bool is_id_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'); }

/// Stricter than the loader, since the id also names files.
bool is_usable_id(const std::string& id) {
    const auto is_allowed = [](char letter) {
        return is_id_letter(letter) || letter == '_' || letter == '-' || letter == '.';
    };
    return !id.empty() && id.size() <= id_length_limit && is_id_letter(id.front()) &&
           std::all_of(id.begin(), id.end(), is_allowed) && id != "steeple" && id != "program";
}

/// In one pass, so that a value which looks like a placeholder stays as it is.
std::string fill_in(std::string_view text, const std::map<std::string_view, std::string>& values) {
    std::string filled;
    while (!text.empty()) {
        const auto value = std::find_if(values.begin(), values.end(),
                                        [&](const auto& entry) { return text.starts_with(entry.first); });
        filled += value != values.end() ? value->second : text.substr(0, 1);
        text.remove_prefix(value != values.end() ? value->first.size() : 1);
    }
    return filled;
}

/// The text of each file, by its path in the project.
std::map<fs::path, std::string> project_files(const Project& project) {
    const fs::path tree = home_folder();
    if (!fs::is_directory(tree / "templates"))
        throw Error{fmt::format("{} has no folder 'templates'. Install Steeple again, or build it from where its "
                                "source tree is now.",
                                tree.string())};
    std::map<std::string_view, std::string> values = project.values;
    values.insert({{"@ID@", project.id}, {"@STEEPLE@", cmake_string(tree)}});
    std::map<fs::path, std::string> files;
    for (const std::string& part : project.templates) {
        const fs::path folder = tree / "templates" / part;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
            if (!entry.is_regular_file()) continue;
            std::ostringstream text;
            if (!(text << std::ifstream{entry.path(), std::ios::binary}.rdbuf()))
                throw Error{entry.path().string() + ": cannot be read. Restore that template."};
            // The ending keeps the template's own .gitignore from hiding a template.
            fs::path name = entry.path().lexically_relative(folder);
            if (name.extension() == ".in") name.replace_extension();
            files[name] = fill_in(text.str(), values);
        }
    }
    return files;
}

std::error_code write_new_file(const fs::path& path, const std::string& text) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) return error;
    std::ofstream file{path, std::ios::binary};
    file << text;
    file.close();
    return file ? error : std::error_code{errno, std::generic_category()};
}

} // namespace

std::string cmake_string(const fs::path& path) {
    std::string text = "\"";
    for (const char letter : path.string()) {
        if (letter == '\\' || letter == '"' || letter == '$' || letter == '@') text += '\\';
        text += letter;
    }
    return text + '"';
}

#ifdef _WIN32
// No file's name has a quotation mark.
std::string shell_word(const fs::path& path) { return '"' + path.string() + '"'; }
#else
std::string shell_word(const fs::path& path) {
    const std::string text = path.string();
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
    };
    if (std::all_of(text.begin(), text.end(), is_plain)) return text.starts_with('-') ? "./" + text : text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string{R"('\'')"} : std::string{letter};
    return word + "'";
}
#endif

std::string id_for_folder(const fs::path& folder, const std::string& otherwise) {
    fs::path path = fs::absolute(folder).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    std::string id;
    for (const unsigned char byte : path.filename().string()) {
        if (const char letter = static_cast<char>(std::tolower(byte)); is_id_letter(letter))
            id += letter;
        else if (!id.empty() && is_id_letter(id.back()))
            id += letter == '-' ? '-' : '_';
    }
    id = id.substr(0, id_length_limit);
    id.erase(id.find_last_not_of("_-") + 1);
    return is_usable_id(id) ? id : otherwise;
}

void write_project(const Project& project) {
    if (!is_usable_id(project.id))
        throw Error{fmt::format("--id '{}' is not valid. Use up to {} lower-case letters and digits, with '_', '-' or "
                                "'.' between them, and not 'steeple' or 'program'.",
                                project.id, id_length_limit)};
    std::error_code ignored;
    // "new/.." does not exist until "new" is made, and is then a folder that may be full.
    const fs::path folder = fs::weakly_canonical(fs::absolute(project.folder));
    const bool existed = fs::exists(fs::symlink_status(folder, ignored));
    if (existed && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
        throw Error{fmt::format("{} already exists, and nothing is overwritten. Name a new or empty folder.",
                                project.folder.string())};

    const std::map<fs::path, std::string> files = project_files(project);
    for (const auto& [name, text] : files) {
        const std::error_code error = write_new_file(folder / name, text);
        if (!error) continue;
        for (const auto& written : files) fs::remove_all(folder / *written.first.begin(), ignored);
        if (!existed) fs::remove(folder, ignored);
        throw Error{fmt::format("{}: cannot be written: {}. Check the path, its permissions and the free space.",
                                (project.folder / name).string(), error.message())};
    }
}

} // namespace steeple::cli
