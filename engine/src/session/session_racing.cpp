// Ghosts of other runs, and the path of this one.
#include "session/session_state.hpp"

#include <fmt/format.h>

namespace steeple::host {

GhostRun SessionState::ghost_of(std::shared_ptr<const Replay> replay) const {
    WorldOptions options =
        replay->info ? options_for(*replay->info, {options_.mods}, live_->info.level_mods, installed_mods_) : options_;
    return {std::move(replay), level_, std::move(options)};
}

void add_rival(Session& session, const std::string& name, const InputFile& inputs) {
    SessionState& state = SessionState::of(session);
    if (state.rivals.size() == rival_limit && !state.rivals.contains(name))
        throw Error{fmt::format("At most {} ghosts can be raced. Stop racing one first.", rival_limit)};
    const auto replay = std::make_shared<const Replay>(read_replay(inputs));
    if (replay->info && replay->info->level && replay->info->level != state.live().info.level)
        state.notices.messages.push_back(
            fmt::format("'{}' was recorded on another level, or another version of it.", name));
    state.rivals.erase(name);
    state.rivals.emplace(name, state.ghost_of(replay));
}

void remove_rival(Session& session, const std::string& name) { SessionState::of(session).rivals.erase(name); }

bool has_rival(const Session& session, const std::string& name) {
    return SessionState::of(session).rivals.contains(name);
}

std::vector<Rival> rivals_of(Session& session) {
    std::vector<Rival> all;
    for (auto& [name, run] : SessionState::of(session).rivals)
        if (const auto ghost = run.ghost(session.world().ticks())) all.push_back({name, *ghost});
    return all;
}

std::vector<Ghost> path_of_run(const Session& session) {
    const SessionState& state = SessionState::of(session);
    GhostRun run = state.ghost_of(std::make_shared<const Replay>(state.run().replay()));
    std::vector<Ghost> places;
    while (const auto ghost = std::ssize(places) <= run.ticks() ? run.ghost(std::ssize(places)) : std::nullopt)
        places.push_back(*ghost);
    return places;
}

} // namespace steeple::host
