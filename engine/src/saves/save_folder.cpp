#include "saves/save_folder.hpp"

#include "base/run_time.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"
#include "inputs/input_file_line.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::symlink_status(path, error).type() != fs::file_type::not_found && error != std::errc::not_a_directory;
}

/// A name beside the file's own that depends on the contents, so that keeping a file twice makes one.
fs::path kept_name(const fs::path& path, std::string_view contents) {
    return fs::path{path}.replace_extension(fmt::format(".kept-{:08x}.tas", checksum(contents) >> 32U));
}

/// Writes a replay, and keeps the one that is there unless it is `superseded`.
void write_over(const fs::path& path, const Replay& replay, const std::function<bool(const Replay& old)>& superseded) {
    fs::path aside;
    if (std::error_code ignored; fs::exists(path, ignored)) {
        const std::string old = read_bytes(path, input_size_limit);
        try {
            if (!superseded(read_replay(parse_inputs(old)))) aside = kept_name(path, old);
        } catch (const Error&) { // a later version, or its owner, may be able to read it
            aside = kept_name(path, old);
        }
    }
    write_durably(path, format_replay(replay), aside);
}

} // namespace

SaveFolder::SaveFolder(const fs::path& data, const Level& level)
    : identity_{level}, folder_{identity_.find_folder(data / "saves")} {}

std::vector<fs::path> SaveFolder::record_paths() const {
    std::vector<fs::path> paths = sorted_entries(folder_);
    std::erase_if(paths, [](const fs::path& it) {
        return !it.filename().string().starts_with("best.") || it.extension() != ".tas";
    });
    return paths;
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
    for (int tries_left = 3;;) {
        try {
            text = read_bytes(path, save_size_limit);
            break;
        } catch (const Error& error) {
            if (!is_there(path)) return false;
            // The name is gone for a moment while another copy of the game saves.
            if (lock_.held() || --tries_left == 0) return leave_alone(error.what());
        }
    }
    try {
        Save save = parse_save(text);
        const Recording inputs = gather_inputs(save, messages);
        resume(save, inputs);
        latest_ = Written::of(save, std::move(text));
        return true;
    } catch (const SaveIsNewer& error) {
        return leave_alone(fmt::format("The save {} is from a newer version: {}.", path.string(), error.what()));
    } catch (const Error& error) {
        set_aside(path, error.what(), messages);
        return false;
    }
}

Recording SaveFolder::gather_inputs(Save& save, std::vector<std::string>& messages) {
    const auto read_recording = [](const fs::path& path, std::optional<std::uint64_t> sum) {
        try {
            const std::string text = read_bytes(path, input_size_limit);
            return !sum || checksum(text) == sum ? read_replay(parse_inputs(text)).recording : Recording{};
        } catch (const Error&) {
            return Recording{};
        }
    };
    Recording inputs;
    std::optional<Recording> replay;
    checksums_.clear();
    for (const std::uint64_t part : save.parts) {
        const std::int64_t from = inputs.ticks();
        if (const Recording read = read_recording(part_path(part), part); read.ticks() == ticks_per_part) {
            inputs.extend(read);
            checksums_.push_back(part);
            continue;
        }
        if (!replay) replay = read_recording(replay_path(save.run_name), std::nullopt);
        Recording spare = replay->slice(from, from + ticks_per_part);
        const bool is_whole = checksum(format_replay({std::nullopt, spare})) == part;
        messages.push_back(
            fmt::format("{} is missing or damaged. {}", part_path(part).string(),
                        is_whole ? "It has been made again from the run's replay."
                                 : fmt::format("You can play on, but the run's replay will show only the first {}.",
                                               format_time(from))));
        if (!is_whole) { // the climb matters more than its replay
            (spare = {}).append({}, ticks_per_part);
            save.tail.info->break_at(from);
        }
        inputs.extend(spare);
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
    if (labelled_) return;
    identity_.write_label(folder_);
    labelled_ = true;
    std::error_code ignored;
    for (const fs::path& path : sorted_entries(folder_))
        if (path.extension() == draft_extension) fs::remove(path, ignored);
}

const SaveFolder::Written& SaveFolder::longest() {
    if (longest_) return *longest_;
    try {
        return longest_.emplace(Written::of(parse_save(read_bytes(longest_path(), save_size_limit)), ""));
    } catch (const Error&) {
        return longest_.emplace(Written{});
    }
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
    Written written = Written::of(save, format_save(save));
    if (written.text.size() > save_size_limit)
        throw Error{"the world's state is past the limit of 1 GiB for a save. Switch off the mod that keeps so much."};
    if (save.ticks < latest_.ticks && latest_.ticks > longest().ticks) {
        write_durably(longest_path(), latest_.text);
        longest_ = latest_;
    }
    write_durably(save_path(), written.text, previous_path());
    latest_ = std::move(written);
    parts_ = parts;
    checksums_ = save.parts;
    on_disk.insert(checksums_.begin(), checksums_.end());
    on_disk.insert(longest().parts.begin(), longest().parts.end());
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
    if (!may_save_) {
        const std::string text = format_replay(replay);
        return write_durably(kept_name(best_path(), text), text);
    }
    claim();
    write_over(best_path(), replay, [&](const Replay& old) {
        return old.info && old.info->level == replay.info->level && old.info->won_at >= replay.info->won_at;
    });
}

void SaveFolder::write_replay(const std::string& run_name, const Replay& replay) const {
    write_over(replay_path(run_name), replay,
               [&](const Replay& old) { return old.recording.is_start_of(replay.recording); });
}

} // namespace steeple::host
