#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

Action read_action(const steeple_action* given) {
    const steeple_action plain = read_sized(given, "the action");
    return {required(plain.name, "the action's name"), read_plan(plain.plan), read_plan(plain.on_suspend),
            read_plan(plain.on_resume), read_plan(plain.on_cancel)};
}

Handle create_actor(Caller caller, Handle parent, const char* name, const steeple_action* const* given,
                    std::uint32_t count) {
    std::vector<Action> actions;
    for (std::uint32_t i = 0; i < count; ++i) actions.push_back(read_action(given[i]));
    return caller.engine()
        .actors.create(caller.container(parent), name != nullptr ? name : "", actions, caller.owner)
        .object.handle;
}

void define_action(Caller caller, Handle actor, const steeple_action* action) {
    caller.writable<Actor>(actor).define(read_action(action), caller.owner);
}

steeple_ticket request_action(Caller caller, Handle actor, std::int32_t priority, steeple_name action, Handle sender) {
    return caller.writable<Actor>(actor).request(priority, action, sender);
}

std::uint32_t ticket_state(Caller caller, const steeple_ticket* ticket) {
    return detail::raw(caller.engine().actors.state_of(*ticket));
}
void rollback(Caller caller, Handle actor, std::int32_t priority) { caller.writable<Actor>(actor).rollback(priority); }
std::int32_t priority(Caller caller, Handle actor) { return caller.store.at<Actor>(actor).priority(); }

void command(Caller caller, Handle actor, std::uint32_t what) {
    if (what > STEEPLE_ACTOR_COMPLY) throw Error{fmt::format("{} is not a command for an actor", what)};
    caller.writable<Actor>(actor).command(what);
}

bool request_at(Caller caller, Handle actor, std::uint32_t index, steeple_request_info* info) {
    const auto& requests = caller.store.at<Actor>(actor).requests();
    if (index < requests.size()) *info = requests[index]->info();
    return index < requests.size();
}

bool request_of(Caller caller, Handle node, steeple_request_info* info) {
    const Request* found = caller.store.at(node).nearest<Request>();
    if (found != nullptr) *info = found->info();
    return found != nullptr;
}

bool history_at(Caller caller, Handle actor, std::uint32_t index, steeple_transition* transition) {
    const auto& history = caller.store.at<Actor>(actor).history();
    if (index >= history.size()) return false;
    *transition = history[index];
    transition->action[sizeof transition->action - 1] = '\0';
    return true;
}

} // namespace

const steeple_actors_table actors_table{.size = sizeof actors_table,
                                        .create = exported<create_actor>,
                                        .define_action = exported<define_action>,
                                        .request = exported<request_action>,
                                        .ticket_state = exported<ticket_state>,
                                        .rollback = exported<rollback>,
                                        .command = exported<command>,
                                        .priority = exported<priority>,
                                        .request_at = exported<request_at>,
                                        .request_of = exported<request_of>,
                                        .history_at = exported<history_at>};

} // namespace steeple::host
