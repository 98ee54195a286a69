#include "saves/level_identity.hpp"

#include "base/durable_file.hpp"
#include "base/strings.hpp"
#include "base/system_paths.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"
#include "inputs/hashes.hpp"

#include <steeple/paths.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr auto label_name = "level";
/// In `saves`: copies of the saves that were given to a look-alike, for their own levels, should those turn up.
constexpr auto spares_name = ".spares";
constexpr std::size_t sketch_size = 64;

/// What of a name is safe in a file's name on any system.
std::string slug(std::string_view name) {
    constexpr std::size_t longest = 32;
    std::string kept;
    for (const char letter : lower_case(name)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            kept += letter;
        else if (!kept.empty() && kept.back() != '-')
            kept += '-';
    }
    kept = kept.substr(0, longest);
    if (kept.ends_with('-')) kept.pop_back();
    return kept.empty() ? "level" : kept;
}

std::set<std::uint64_t> sketch_of(const Level& level) {
    std::set<std::uint64_t> least;
    // From the bottom, since screens are added at the top.
    for (auto tile = level.tiles.rbegin(); tile != level.tiles.rend(); ++tile) {
        if (tile->empty()) continue;
        const auto place = static_cast<std::uint64_t>(tile - level.tiles.rbegin());
        const std::uint64_t hash = (place << 25U | tile->key()) * 0x9E3779B97F4A7C15U >> 32U;
        if (least.size() == sketch_size && hash > *least.rbegin()) continue;
        least.insert(hash);
        if (least.size() > sketch_size) least.erase(std::prev(least.end()));
    }
    return least;
}

void copy_folder(const fs::path& from, const fs::path& to) {
    std::error_code ignored; // what is not copied is still where it was
    fs::create_directories(to, ignored);
    fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::skip_existing, ignored);
}

} // namespace

LevelIdentity::LevelIdentity(const Level& level)
    : fingerprint_{hex_word(fingerprint(level))}, title_{level.title}, sketch_{sketch_of(level)} {
    if (level.source.empty()) return;
    std::error_code ignored;
    path_ = fs::weakly_canonical(fs::absolute(level.source, ignored), ignored);
    folder_id_ = file_identity(path_.parent_path());
    file_id_ = file_identity(path_);
    const fs::path within = path_.parent_path().lexically_relative(fs::weakly_canonical(assets_folder(), ignored));
    if (!within.empty() && *within.begin() != "..") asset_ = (within / path_.stem()).generic_string();
}

void LevelIdentity::write_label(const fs::path& folder) const {
    std::string text =
        fmt::format("fingerprint {}\npath {}\ntitle {}\nasset {}\nfolder {}\nfile {}\ntiles", fingerprint_,
                    escape(path_.string()), escape(title_), escape(asset_), folder_id_, file_id_);
    for (const std::uint64_t hash : sketch_) text += fmt::format(" {:x}", hash);
    write_durably(folder / label_name, text + '\n');
}

std::optional<LevelIdentity> LevelIdentity::read_label(const fs::path& folder) try {
    const std::string text = read_bytes(folder / label_name);
    std::string_view rest = text;
    LevelIdentity label;
    if (!rest.starts_with("fingerprint ")) {
        label.is_old_label_ = true;
        label.fingerprint_ = hex_word(read_hex(take_until(rest, '\n')));
        label.path_ = rest;
        return label;
    }
    std::map<std::string_view, std::string> lines;
    while (!rest.empty()) {
        std::string_view line = take_until(rest, '\n');
        const std::string_view key = take_until(line, ' ');
        lines[key] = unescape(line);
    }
    label.fingerprint_ = lines["fingerprint"];
    label.path_ = lines["path"];
    label.title_ = lines["title"];
    label.asset_ = lines["asset"];
    label.folder_id_ = lines["folder"];
    label.file_id_ = lines["file"];
    for (std::string_view hashes = lines["tiles"]; !hashes.empty();) label.sketch_.insert(read_hex(take_word(hashes)));
    return label;
} catch (const Error&) {
    return std::nullopt;
}

bool LevelIdentity::is(const LevelIdentity& labelled) const {
    if (path_.empty()) return false;
    if (labelled.folder_id_.empty() || folder_id_.empty()) return labelled.path_ == path_;
    if (!asset_.empty() && labelled.asset_ == asset_ && labelled.title_ == title_) return true;
    // A folder may hold other maps, and a map may have other links.
    const bool same_folder = labelled.folder_id_ == folder_id_ && labelled.path_.stem() == path_.stem();
    const bool same_file = labelled.file_id_ == file_id_;
    if (same_folder)
        return same_file || labelled.path_.filename() == path_.filename() ||
               file_identity(path_.parent_path() / labelled.path_.filename()).empty();
    return same_file && file_identity(labelled.path_) != file_id_;
}

bool LevelIdentity::resembles(const LevelIdentity& labelled, const fs::path& folder) const {
    const bool same_contents = labelled.fingerprint_ == fingerprint_;
    if (labelled.is_old_label_) return same_contents && folder.filename().string().starts_with(folder_prefix());
    if (path_.empty() || labelled.path_.empty()) return same_contents && labelled.title_ == title_;
    const auto shared =
        std::ranges::count_if(sketch_, [&](std::uint64_t hash) { return labelled.sketch_.contains(hash); });
    const bool is_like = 4 * static_cast<std::size_t>(shared) >= 3 * std::max(sketch_.size(), labelled.sketch_.size());
    // A level with no title has its folder's name.
    const auto is_titled = [](const LevelIdentity& it) { return it.title_ != it.path_.parent_path().filename(); };
    return labelled.title_ == title_ ? is_like : same_contents && !is_titled(*this) && !is_titled(labelled);
}

bool LevelIdentity::is_elsewhere_than(const fs::path& here) const {
    if (std::error_code ignored; path_.empty() || (path_ != here && fs::exists(path_, ignored))) return !path_.empty();
    if (folder_id_.empty()) return false;
    // No system says where a folder went, so look among the cousins of both places.
    std::vector<fs::path> folders;
    for (const fs::path& map : {path_, here})
        for (const fs::path& shelf : sorted_entries(map.parent_path().parent_path().parent_path())) {
            folders.push_back(shelf);
            std::ranges::move(sorted_entries(shelf), std::back_inserter(folders));
        }
    return std::ranges::any_of(folders, [&](const fs::path& folder) {
        return folder != path_.parent_path() && file_identity(folder) == folder_id_;
    });
}

std::string LevelIdentity::folder_prefix() const {
    return slug(title_.empty() ? path_.parent_path().filename().string() : title_) + "-";
}

fs::path LevelIdentity::free_folder(const fs::path& saves) const {
    for (std::string seed = path_.string() + fingerprint_;; seed += '+') {
        fs::path folder = saves / (folder_prefix() + hex_word(checksum(seed)).substr(0, 12));
        if (!read_label(folder)) return folder;
    }
}

std::optional<fs::path> LevelIdentity::own_folder(const fs::path& saves) const {
    for (const fs::path& folder : sorted_entries(saves))
        if (const auto label = read_label(folder); label && is(*label)) return folder;
    return {};
}

fs::path LevelIdentity::find_folder(const fs::path& saves) const {
    if (const auto folder = own_folder(saves)) return *folder;
    std::error_code ignored;
    std::vector<std::pair<fs::path, LevelIdentity>> alike;
    for (const fs::path& folder : sorted_entries(saves)) {
        const std::optional<LevelIdentity> label = read_label(folder);
        if (label && resembles(*label, folder)) alike.emplace_back(folder, *label);
    }
    const fs::path own = free_folder(saves);
    for (const fs::path& spare : sorted_entries(saves / spares_name)) {
        if (const auto label = read_label(spare); !label || !is(*label)) continue;
        copy_folder(spare, own);
        if (read_label(own)) fs::remove_all(spare, ignored);
        return own;
    }

    std::stable_partition(alike.begin(), alike.end(), [&](const auto& it) { return it.second.path_ == path_; });
    for (const auto& [folder, label] : alike) {
        if (label.is_elsewhere_than(path_)) continue;
        // That may only have been moved out of sight, and this be its copy.
        if (!label.folder_id_.empty())
            copy_folder(folder, saves / spares_name / (label.folder_id_ + "-" + label.file_id_));
        return folder;
    }
    // Release 0.1.0 gave a level's copies one save. The usual copy is the tower of a newer release.
    const auto old = std::ranges::find_if(alike, [](const auto& it) { return it.second.is_old_label_; });
    if (old != alike.end() && !asset_.empty() && !fs::exists(own, ignored)) {
        copy_folder(old->first, own);
        fs::remove(own / label_name, ignored);
    }
    return own;
}

} // namespace steeple::host
