#include "saves/save_writer.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::vector<std::shared_ptr<const Replay>> SaveWriter::read_records(std::vector<std::string>& messages) {
    writer_.wait();
    std::vector<std::shared_ptr<const Replay>> records;
    for (const std::filesystem::path& path : folder_.record_paths()) {
        try {
            auto record = std::make_shared<const Replay>(read_replay(load_inputs(path)));
            if (!record->info || record->info->won_at != record->recording.ticks() || record->info->marks.any())
                throw Error{fmt::format(
                    "{}: this is not the replay of an unmarked win. Copy one there from the replays folder.",
                    path.string())};
            records.push_back(std::move(record));
        } catch (const Error& error) {
            if (path == folder_.best_path())
                messages.push_back(fmt::format("The best run cannot be used. {}", error.what()));
        }
    }
    return records;
}

void SaveWriter::write_save(Save save, std::function<SavedState()> state, const Recording& inputs,
                            std::int64_t unchanged_until) {
    const std::int64_t still_good = std::min(unchanged_until, save.ticks) / ticks_per_part;
    if (std::ssize(parts_) > still_good) parts_.resize(static_cast<std::size_t>(still_good));
    std::int64_t from = std::ssize(parts_) * ticks_per_part;
    for (; from + ticks_per_part <= save.ticks; from += ticks_per_part)
        parts_.push_back(std::make_shared<const Recording>(inputs.slice(from, from + ticks_per_part)));
    save.tail.recording = inputs.slice(from, save.ticks);
    writer_.post("save", [this, save = std::move(save), state = std::move(state), parts = parts_] {
        Save whole = save;
        whole.state = state();
        folder_.write_save(std::move(whole), parts);
    });
}

void SaveWriter::write_replay(const std::string& run_name, std::shared_ptr<const Replay> replay) {
    // One that is waiting may be longer than this, and must then be written too.
    writer_.post(fmt::format("{} {}", run_name, replay->recording.ticks()),
                 [this, run_name, replay] { folder_.write_replay(run_name, *replay); });
}

void SaveWriter::write_best(std::shared_ptr<const Replay> replay) {
    writer_.post(fmt::format("best {}", *replay->info->level), [this, replay] { folder_.write_best(*replay); });
}

} // namespace steeple::host
