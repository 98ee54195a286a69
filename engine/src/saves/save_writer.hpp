#pragma once

#include "base/background_writer.hpp"
#include "saves/save_folder.hpp"

namespace steeple::host {

/// A level's place in the data folder, as the frame's thread uses it: each write copies what it needs and returns.
class SaveWriter {
public:
    SaveWriter(const std::filesystem::path& data, const Level& level) : folder_{data, level} {}

    [[nodiscard]] const SaveFolder& folder() const { return folder_; }
    void open(const SaveFolder::Resume& resume, std::vector<std::string>& messages) { folder_.open(resume, messages); }
    /// Those of all the level's versions. It waits for the writer.
    std::vector<std::shared_ptr<const Replay>> read_records(std::vector<std::string>& messages);
    /// Lets another session have the level, until the next write. The writer must be idle.
    void unlock() { folder_.unlock(); }

    /// Gives the save its parts and its tail from the inputs, which are as at the last save up to `unchanged_until`.
    /// `state` is called on the writer's thread.
    void write_save(Save save, std::function<SavedState()> state, const Recording& inputs,
                    std::int64_t unchanged_until);
    void write_replay(const std::string& run_name, std::shared_ptr<const Replay> replay);
    void write_best(std::shared_ptr<const Replay> replay);
    bool wait() { return writer_.wait(); }
    std::vector<std::string> take_messages() { return writer_.take_messages(); }

private:
    SaveFolder folder_;
    /// The finished parts of the run that was saved last.
    Parts parts_;
    BackgroundWriter writer_;
};

} // namespace steeple::host
