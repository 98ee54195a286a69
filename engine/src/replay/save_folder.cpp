#include "replay/save_folder.hpp"

#include "replay/words.hpp"
#include "support/strings.hpp"
#include "support/text_file.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t save_size_limit = 64 * mebibyte;
constexpr const char* label_name = "level";

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::symlink_status(path, error).type() != fs::file_type::not_found && error != std::errc::not_a_directory;
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error))
        paths.push_back(entry->path());
    std::sort(paths.begin(), paths.end());
    return paths;
}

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

std::string read_label(const fs::path& path) {
    try {
        return read_bytes(path);
    } catch (const Error&) {
        return "";
    }
}

/// A level is known by where it is, so that it keeps its save when it is edited; or else by what is in it, so that it
/// keeps its save when it is moved.
fs::path choose_folder(const fs::path& saves, const std::string& name, const std::string& fingerprint,
                       const std::string& source) {
    const fs::path own = saves / (name + "-" + hex_word(checksum(source + fingerprint)).substr(0, 12));
    std::optional<fs::path> same_contents;
    for (const fs::path& folder : sorted_entries(saves)) {
        const std::string label = read_label(folder / label_name);
        std::string_view labelled_source = label;
        const bool same = take_until(labelled_source, '\n') == fingerprint;
        if (!source.empty() && labelled_source == source) return folder;
        if (same && !same_contents && folder.filename().string().starts_with(name + "-")) same_contents = folder;
    }
    return same_contents.value_or(own);
}

} // namespace

SaveFolder::SaveFolder(const fs::path& data, const Level& level) {
    std::error_code ignored;
    const fs::path source =
        level.source.empty() ? "" : fs::weakly_canonical(fs::absolute(level.source, ignored), ignored);
    const std::string name = slug(level.title.empty() ? source.parent_path().filename().string() : level.title);
    const std::string contents = hex_word(fingerprint(level));
    label_ = contents + '\n' + source.string();
    folder_ = choose_folder(data / "saves", name, contents, source.string());
}

fs::path SaveFolder::replay_path(const std::string& run_name) const {
    return folder_.parent_path().parent_path() / "replays" / folder_.filename() / (run_name + ".tas");
}

fs::path SaveFolder::part_path(std::uint64_t part) const { return folder_ / "parts" / (hex_word(part) + ".tas"); }

void SaveFolder::open(const Resume& resume, std::vector<std::string>& messages) {
    try {
        may_save_ = lock_.try_lock(folder_ / "lock");
        if (!may_save_)
            messages.emplace_back("Another copy of the game is playing this level, so this one will not save. Close "
                                  "both and start again to save here.");
    } catch (const Error&) { // each save tries again, and the first says why it cannot
    }

    const std::size_t said = messages.size();
    if (offer(save_path(), resume, messages)) return;
    const bool was_damaged = messages.size() > said;
    if (offer(previous_path(), resume, messages)) {
        if (was_damaged && may_save_) messages.emplace_back("The game has gone back to the save before it.");
    } else if (messages.size() > said) {
        messages.emplace_back("No good save is left, so this is a new run.");
    }
}

bool SaveFolder::offer(const fs::path& path, const Resume& resume, std::vector<std::string>& messages) {
    const auto leave_alone = [&](const std::string& reason) {
        messages.push_back(reason + " It is left as it is, and this run will not be saved.");
        may_save_ = false;
        return true;
    };
    std::string text;
    try {
        text = read_bytes(path, save_size_limit);
    } catch (const Error& error) {
        return is_there(path) && leave_alone(error.what());
    }
    try {
        Save save = parse_save(text);
        Recording inputs = gather_inputs(save, messages);
        resume(std::move(save), std::move(inputs));
        return true;
    } catch (const SaveIsNewer& error) {
        return leave_alone(fmt::format("The save {} is from a newer version: {}.", path.string(), error.what()));
    } catch (const Error& error) {
        set_aside(path, error.what(), messages);
        return false;
    }
}

Recording SaveFolder::gather_inputs(Save& save, std::vector<std::string>& messages) {
    Recording inputs;
    checksums_.clear();
    for (const std::uint64_t part : save.parts) {
        const std::int64_t from = inputs.ticks();
        try {
            const std::string text = read_bytes(part_path(part));
            if (checksum(text) != part) throw Error{"its checksum does not match"};
            const Recording recording = read_replay(parse_inputs(text, part_path(part))).recording;
            if (recording.ticks() != ticks_per_part) throw Error{"it is of the wrong length"};
            inputs.extend(recording);
            checksums_.push_back(part);
        } catch (const Error&) {
            // The climb matters more than its replay.
            messages.push_back(fmt::format("{} is missing or damaged. The run goes on, but its replay holds only up to "
                                           "tick {}.",
                                           part_path(part).string(), from));
            inputs.append({}, ticks_per_part);
            save.tail.info->break_at(from);
        }
    }
    parts_.assign(checksums_.size(), nullptr);
    inputs.extend(save.tail.recording);
    return inputs;
}

void SaveFolder::set_aside(const fs::path& path, const std::string& cause, std::vector<std::string>& messages) {
    std::string message = fmt::format("The save {} is damaged: {}.", path.string(), cause);
    if (lock_.held()) {
        fs::path aside;
        for (int number = 1; aside.empty() || is_there(aside); ++number)
            aside = folder_ / fmt::format("save.damaged-{}.json", number);
        std::error_code error;
        fs::rename(path, aside, error);
        if (!error) {
            messages.push_back(message + fmt::format(" It is kept as {}.", aside.filename().string()));
            return;
        }
    }
    // Saving would now push it over the good one.
    may_save_ = false;
    messages.push_back(message + " It cannot be moved aside, so this run will not be saved.");
}

void SaveFolder::claim() {
    if (!lock_.try_lock(folder_ / "lock")) throw Error{"another copy of the game is playing this level"};
    if (!labelled_) write_durably(folder_ / label_name, label_);
    labelled_ = true;
}

void SaveFolder::write_save(Save save, const Parts& parts) {
    claim();
    std::set<std::uint64_t> on_disk{checksums_.begin(), checksums_.end()};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i < parts_.size() && parts_[i] == parts[i]) {
            save.parts.push_back(checksums_[i]);
            continue;
        }
        const std::string text = format_replay({std::nullopt, *parts[i]});
        const std::uint64_t part = save.parts.emplace_back(checksum(text));
        if (!on_disk.contains(part)) write_durably(part_path(part), text);
        on_disk.insert(part);
    }
    write_durably(save_path(), format_save(save), previous_path());
    parts_ = parts;
    checksums_ = save.parts;
    on_disk.insert(checksums_.begin(), checksums_.end());
    if (on_disk != spared_) remove_parts_except(on_disk);
}

void SaveFolder::remove_parts_except(const std::set<std::uint64_t>& kept) {
    std::set<fs::path> needed;
    for (const std::uint64_t part : kept) needed.insert(part_path(part));
    std::error_code ignored; // a part that stays only wastes space
    for (const fs::path& path : sorted_entries(folder_ / "parts"))
        if (!needed.contains(path)) fs::remove(path, ignored);
    spared_ = kept;
}

void SaveFolder::write_best(const Replay& replay) {
    claim();
    write_durably(best_path(), format_replay(replay));
}

} // namespace steeple::host
