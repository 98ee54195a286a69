// Levels and a tireless player, shared by the tests, the climber and the benchmark.
#pragma once

#include <steeple/session.hpp>

namespace steeple::test {

/// Three walled screens of ledges, with ice and water, and no goal.
std::string tower_text();
std::shared_ptr<const Level> tower();

/// The tower with a start on its second screen and a goal on its floor, so that holding right wins.
std::shared_ptr<const Level> descent();

/// Walks, charges and rests as if at random. It depends on nothing but how many ticks have finished.
Buttons buttons_after(std::int64_t ticks);

void climb_to(Session& session, std::int64_t tick);
void climb_to(World& world, std::int64_t tick);
/// Waits, and then holds right until the run is won. Gives the tick, and throws if there is no win.
std::int64_t descend(Session& session, int wait);
/// Of a plain world that has climbed the tower.
std::uint64_t hash_at(std::int64_t tick, const WorldOptions& options = {});

/// Takes the session's messages, one to a line.
std::string messages_of(Session& session);

} // namespace steeple::test
