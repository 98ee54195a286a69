#include "behaviour/acts/act.hpp"

#include <fmt/format.h>

namespace steeple::host {

steeple_act_info Act::info() const {
    return {detail::raw(state.status),
            detail::raw(state.outcome),
            state.phases,
            state.life != Life::uninitialised,
            state.reperforms,
            !blockers_.empty(),
            state.theater,
            state.performs,
            state.ticks[0],
            state.ticks[1],
            state.ticks[2]};
}

Handle Act::related(std::uint32_t list, std::size_t index) const {
    if (list == STEEPLE_ACT_AWAITED) return index < awaited_.size() ? awaited_[index].act : Handle{};
    const List<Handle>& handles = list == STEEPLE_ACT_BLOCKERS ? blockers_ : waiters_;
    return index < handles.size() ? handles[index] : Handle{};
}

void Act::describe(std::string& out, int depth) {
    constexpr std::array statuses{"idle", "prologuing", "entering", "ticking", "exiting"};
    constexpr std::array outcomes{"pending", "success", "failure", "interrupted", "retry"};
    std::string line = fmt::format("{}: {}", object.name, statuses[detail::raw(state.status) % statuses.size()]);
    if (state.outcome != Outcome::pending)
        line += fmt::format(", ended with {}", outcomes[detail::raw(state.outcome) % outcomes.size()]);
    if (!object.enabled) line += ", disabled";
    if (state.deferred_phases != 0) line += ", deferred";
    for (const auto& [list, label] :
         {std::pair{STEEPLE_ACT_BLOCKERS, ", blocked by "}, {STEEPLE_ACT_AWAITED, ", waiting for "}})
        for (std::size_t i = 0; related(list, i).id != 0; ++i)
            line += (i == 0 ? label : " and ") + store.name_of(related(list, i));
    add_line(out, depth, line);
}

} // namespace steeple::host
