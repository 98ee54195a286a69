#pragma once

#include "base/durable_file.hpp"
#include "saves/level_identity.hpp"
#include "saves/named_slots.hpp"
#include "saves/save_format.hpp"

#include <set>

namespace steeple::host {

using Parts = std::vector<std::shared_ptr<const Recording>>;

/// The files of one level in the data folder. Nothing in it is ever replaced by less: the old file is kept beside the
/// new. Once `open` has returned, only one thread may write through it.
class SaveFolder {
public:
    /// Is given a save and all its run's inputs, and throws an Error if it cannot use them.
    using Resume = std::function<void(const Save&, const Recording&)>;

    SaveFolder(const std::filesystem::path& data, const Level& level);

    [[nodiscard]] std::filesystem::path save_path() const { return folder_ / "save.json"; }
    [[nodiscard]] std::filesystem::path best_path() const { return folder_ / "best.tas"; }
    [[nodiscard]] NamedSlots slots() const { return {folder_ / "slots"}; }
    [[nodiscard]] std::filesystem::path replay_path(const std::string& run_name) const;
    /// The best's, and those of the records that have been kept beside it.
    [[nodiscard]] std::vector<std::filesystem::path> record_paths() const;

    /// Locks the folder, and offers `resume` the save and, if that is no good, the one before it.
    void open(const Resume& resume, std::vector<std::string>& messages);
    /// False if the save is another process's, or one that this version must leave alone.
    [[nodiscard]] bool may_save() const { return may_save_; }

    void unlock() { lock_.release(); }

    /// These three throw if they fail.
    void write_replay(const std::string& run_name, const Replay& replay) const;
    void write_save(Save save, const Parts& parts);
    void write_best(const Replay& replay);

private:
    /// What is needed to know of a save once it is written.
    struct Written {
        std::string text;
        /// 0 for a run that is over.
        std::int64_t ticks = 0;
        std::vector<std::uint64_t> parts;

        static Written of(const Save& save, std::string text) {
            return {std::move(text), save.tail.info->won_at ? 0 : save.ticks, save.parts};
        }
    };

    [[nodiscard]] std::filesystem::path previous_path() const { return folder_ / "save.previous.json"; }
    [[nodiscard]] std::filesystem::path longest_path() const { return folder_ / "save.longest.json"; }
    [[nodiscard]] std::filesystem::path part_path(std::uint64_t part) const;

    /// False if the next save should be tried.
    bool offer(const std::filesystem::path& path, const Resume& resume, std::vector<std::string>& messages);
    Recording gather_inputs(Save& save, std::vector<std::string>& messages);
    void set_aside(const std::filesystem::path& path, const std::string& cause, std::vector<std::string>& messages);
    void claim();
    const Written& longest();
    void remove_parts_except(const std::set<std::uint64_t>& kept);

    LevelIdentity identity_;
    std::filesystem::path folder_;
    FileLock lock_;
    bool may_save_ = true;
    bool labelled_ = false;
    /// The parts that the latest save names, and their checksums. One that was read from the disk is null.
    Parts parts_;
    std::vector<std::uint64_t> checksums_;
    Written latest_;
    /// Read when it is first needed.
    std::optional<Written> longest_;
    /// The parts that were spared the last time that some were removed.
    std::set<std::uint64_t> spared_;
};

} // namespace steeple::host
