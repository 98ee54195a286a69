#include "replay/archive.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::shared_ptr<const Replay> Archive::read_best(std::uint64_t level, std::vector<std::string>& messages) const {
    std::error_code ignored;
    if (!std::filesystem::exists(folder_.best_path(), ignored)) return nullptr;
    try {
        auto best = std::make_shared<const Replay>(read_replay(load_inputs(folder_.best_path())));
        if (!best->info || best->info->won_at != best->recording.ticks())
            throw Error{fmt::format("{}: this is not the replay of a win. Copy one there from the replays folder.",
                                    folder_.best_path().string())};
        return best->info->level == level ? best : nullptr;
    } catch (const Error& error) {
        messages.push_back(fmt::format("The best run cannot be used. {}", error.what()));
        return nullptr;
    }
}

void Archive::write_save(Run& run, const Statistics& statistics) {
    if (!folder_.may_save()) return;
    Timeline& timeline = run.timeline;
    const std::int64_t now = timeline.now();

    const std::int64_t still_good = std::min(timeline.take_unchanged_until(), now) / ticks_per_part;
    if (std::ssize(parts_) > still_good) parts_.resize(static_cast<std::size_t>(still_good));
    std::int64_t from = std::ssize(parts_) * ticks_per_part;
    for (; from + ticks_per_part <= now; from += ticks_per_part)
        parts_.push_back(std::make_shared<const Recording>(timeline.recording().slice(from, from + ticks_per_part)));

    Save save{run.name,
              statistics,
              now,
              timeline.world().hash(),
              {},
              {run.present_info(), timeline.recording().slice(from, now)},
              timeline.world().save_state()};
    writer_.post("save", [this, save = std::move(save), parts = parts_] { folder_.write_save(save, parts); });
}

void Archive::write_replay(const Run& run, std::shared_ptr<const Replay> replay) {
    writer_.post(run.name, [path = folder_.replay_path(run.name), replay = std::move(replay)] {
        write_durably(path, format_replay(*replay));
    });
}

void Archive::write_best(std::shared_ptr<const Replay> replay) {
    if (folder_.may_save()) writer_.post("best", [this, replay = std::move(replay)] { folder_.write_best(*replay); });
}

} // namespace steeple::host
