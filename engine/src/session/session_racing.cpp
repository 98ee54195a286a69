// Ghosts of other runs, and the path of this one.
#include "session/session_state.hpp"

#include <fmt/format.h>

namespace steeple {

host::GhostRun host::SessionState::ghost_of(std::shared_ptr<const Replay> replay) const {
    WorldOptions options =
        replay->info ? options_for(*replay->info, {options_.mods}, live_->info.level_mods, installed_mods_) : options_;
    return {std::move(replay), level_, std::move(options)};
}

void Session::race(const std::string& name, const InputFile& inputs) {
    auto& rivals = state_->rivals;
    if (rivals.size() == rival_limit && !rivals.contains(name))
        throw Error{fmt::format("At most {} ghosts can be raced. Stop racing one first.", rival_limit)};
    const auto replay = std::make_shared<const host::Replay>(host::read_replay(inputs));
    if (replay->info && replay->info->level && replay->info->level != state_->live().info.level)
        state_->notices.messages.push_back(
            fmt::format("'{}' was recorded on another level, or another version of it.", name));
    rivals.erase(name);
    rivals.emplace(name, state_->ghost_of(replay));
}

void Session::stop_racing(const std::string& name) { state_->rivals.erase(name); }

std::vector<std::string> Session::rival_names() const {
    std::vector<std::string> names;
    for (const auto& rival : state_->rivals) names.push_back(rival.first);
    return names;
}

std::vector<Rival> Session::rivals(std::int64_t tick) {
    std::vector<Rival> all;
    for (auto& [name, run] : state_->rivals)
        if (const auto ghost = run.ghost(tick)) all.push_back({name, *ghost});
    return all;
}

std::vector<Ghost> Session::path() const {
    host::GhostRun run = state_->ghost_of(std::make_shared<const host::Replay>(state_->run().replay()));
    std::vector<Ghost> places;
    while (const auto ghost = std::ssize(places) <= run.ticks() ? run.ghost(std::ssize(places)) : std::nullopt)
        places.push_back(*ghost);
    return places;
}

} // namespace steeple
