#include "behaviour/actors/actor.hpp"

#include "behaviour/plans/blackboard.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

const char* to_text(RequestState state) {
    constexpr std::array names{"rejected", "pending", "current", "suspended", "completed", "cancelled", "forgotten"};
    return names[detail::raw(state) % names.size()];
}

const char* to_text(Rejection rejection) {
    constexpr std::array reasons{"", ": reserved priority", ": halted", ": refusing", ": occupied", ": unknown action"};
    return reasons[detail::raw(rejection) % reasons.size()];
}

} // namespace

void Actor::Transition::list_fields(FieldList& list) const {
    list.add("tick", tick);
    list.add("priority", priority);
    list.add("state", state);
    list.add("rejection", rejection);
    list.add_scalars("action", action, STEEPLE_FIELD_U8, sizeof action);
}

Actor::Actor(Builder& builder)
    : Native{builder, family_id}, system_{store.system<Actors>()}, events_{store.system<Events>()},
      halted_{builder.state<bool>("halted")}, refusing_{builder.state<bool>("refusing")},
      announced_{builder.state<Handle>("announced", {}, incidental)}, announced_priority_{builder.state(
                                                                          "announced_priority", no_priority)} {
    builder.list(history_, "history", incidental);
}

Object* Actor::find_action(Id name) const {
    for (Object* child : object.children)
        if (child->name_id == name && child->kind.recipe->is_a(steeple_id_of(action_kind))) return child;
    return nullptr;
}

void Actor::define(const Action& action, Owner& creator) {
    if (action.name.empty()) throw Error{fmt::format("an action of actor '{}' has no name", object.name)};
    Object* old = find_action(Name{action.name}.id);
    Object& added = store.create(store.kind(action_kind), object, creator, action.name);
    try {
        if (!action.plan.kind.empty()) instantiate(action.plan, added, creator);
        for (const auto& [name, plan] : {std::pair{"on_suspend", &action.on_suspend},
                                         {"on_resume", &action.on_resume},
                                         {"on_cancel", &action.on_cancel}})
            if (!plan->kind.empty()) OneShot::create(handler_kind, name, *plan, added, creator);
    } catch (const Error& error) {
        store.destroy(added);
        throw Error{fmt::format("action '{}' of actor '{}': {}", action.name, object.name, error.what())};
    }
    if (old != nullptr) store.destroy(*old);
}

Rejection Actor::rejection(std::int32_t priority, Id action) const {
    if (priority == no_priority) return Rejection::reserved_priority;
    if (halted_ || object.dying) return Rejection::halted;
    if (refusing_) return Rejection::refusing;
    if (std::any_of(requests_.begin(), requests_.end(),
                    [&](const Request* other) { return other->priority == priority; }))
        return Rejection::occupied;
    return find_action(action) == nullptr ? Rejection::unknown_action : Rejection::none;
}

steeple_ticket Actor::request(std::int32_t priority, steeple_name action, Handle sender) {
    if (const Rejection why = rejection(priority, action.id); why != Rejection::none) {
        record(priority, action.text != nullptr ? action.text : "", RequestState::rejected, why);
        return {{}, 0, detail::raw(why)};
    }
    const Object& model = *find_action(action.id);
    const std::uint64_t serial = store.next_serial(object.presence) * 3 + static_cast<std::uint64_t>(object.presence);
    Object& made =
        store.create(store.kind(Request::kind), object, *model.creator, model.name, {serial, priority, sender});
    for (const Object* part : model.children) {
        if (Node* root = part->as<Node>()) instantiate(plan_of(*root), made, *model.creator);
        if (Node* root = part->as<OneShot>() != nullptr ? Node::root_in(*part) : nullptr)
            OneShot::create(handler_kind, part->name, plan_of(*root), made, *model.creator);
    }
    if (top() != made.as<Request>()) record(priority, made.name, RequestState::pending);
    settle();
    return {made.handle, serial, STEEPLE_ACCEPTED};
}

void Actor::end(Request& request, RequestState how) {
    if (request.ended) return;
    request.ended = how;
    std::erase(requests_, &request);
    if (requests_.empty()) system_.busy_.erase(*this);
    if (how == RequestState::cancelled) system_.note_cancelled(request.serial);
    record(request.priority, request.object.name, how);

    ++unsettled_;
    if (Node* root = Node::root_in(request.object)) root->stop();
    if (how == RequestState::cancelled && request.begun) request.run_handler("on_cancel");
    store.destroy(request.object);
    --unsettled_;
}

void Actor::rollback(std::int32_t priority) {
    const std::vector<Request*> all = requests_;
    Request* current = stepping_ != nullptr && !stepping_->ended ? stepping_ : top();
    if (current != nullptr) end(*current, RequestState::completed);
    for (Request* request : all)
        if (request->priority > priority) end(*request, RequestState::cancelled);
    settle();
}

void Actor::command(std::uint32_t command) {
    if (command == STEEPLE_ACTOR_REFUSE || command == STEEPLE_ACTOR_COMPLY) {
        refusing_ = command == STEEPLE_ACTOR_REFUSE;
        return;
    }
    halted_ = true; // also during a restart, so that no handler's request outlives it
    for (Request* request : std::vector{requests_}) end(*request, RequestState::cancelled);
    if (command == STEEPLE_ACTOR_RESTART) halted_ = refusing_ = false;
    settle();
}

void Actor::settle() {
    if (stepping_ != nullptr) run_->step_limit = top() == stepping_ ? step_budget : 0;
    if (stepping_ != nullptr || unsettled_ > 0) return;
    ++unsettled_;
    for (std::uint32_t changes = 0; announced_ != (top() != nullptr ? top()->object.handle : Handle{}); ++changes) {
        if (changes >= step_budget) {
            store.report(fmt::format("actor '{}' changed its request {} times within one call, so it was halted. A "
                                     "handler or listener probably undoes each change.",
                                     object.name, step_budget));
            command(STEEPLE_ACTOR_HALT);
            announced_ = {};
            announced_priority_ = no_priority;
            break;
        }
        hand_over();
    }
    --unsettled_;
}

void Actor::hand_over() {
    Request* now = top();
    Request* before = store.find<Request>(std::exchange(announced_, now != nullptr ? now->object.handle : Handle{}));
    const std::int32_t new_priority = priority();
    const std::int32_t old_priority = std::exchange(announced_priority_, new_priority);
    if (before != nullptr) record(before->priority, before->object.name, before->state());
    if (now != nullptr) {
        record(now->priority, now->object.name, RequestState::current);
        now->has_been_current = true;
    } else {
        refusing_ = false;
    }

    const auto tell = [](Request& request, bool suspended) {
        request.suspended = suspended;
        if (Node* root = Node::root_in(request.object)) root->set_suspended(suspended);
        return request.ended ? Status::success : request.run_handler(suspended ? "on_suspend" : "on_resume");
    };
    if (before != nullptr && before->begun && !before->suspended) tell(*before, true);
    events_.fire(object, event::priority_changed, {}, new_priority, old_priority);
    if (now != nullptr && now == top() && now->suspended && tell(*now, false) == Status::failure)
        end(*now, RequestState::completed);
}

void Actor::take_turn() {
    PlanRun run;
    while (top() != nullptr && run.steps < step_budget) {
        Request& request = *top();
        Node* root = Node::root_in(request.object);
        const std::uint32_t steps_before = run.steps;
        request.begun = true;
        run.step_limit = step_budget;
        stepping_ = &request;
        run_ = &run;
        const Status result = root != nullptr ? root->update(run) : Status::success;
        stepping_ = nullptr;
        run.steps = std::max(run.steps, steps_before + 1); // an action without leaves counts too

        const bool displaced = top() != &request;
        if (result != Status::running) end(request, RequestState::completed);
        settle();
        if (result == Status::running && !displaced) return;
    }
}

void Actor::record(std::int32_t priority, std::string_view action, RequestState state, Rejection rejection) {
    constexpr std::size_t limit = 32;
    Transition transition{{store.state().time.ticks, priority, detail::raw(state), detail::raw(rejection), {}}};
    std::size_t length = std::min(action.size(), sizeof transition.action - 1);
    while (length > 0 && length < action.size() && (action[length] & 0xC0) == 0x80) --length; // not within a character
    action.copy(transition.action, length);
    if (history_.size() >= limit) history_.pop_front();
    history_.push_back(transition);
}

void Actor::describe(std::string& out, int depth) {
    const char* mood = halted_ ? " (halted)" : refusing_ ? " (refusing)" : requests_.empty() ? " (idle)" : "";
    add_line(out, depth, fmt::format("actor {}{}", object.name, mood));
    for (const Request* request : requests_) {
        const steeple_request_info info = request->info();
        std::string line = fmt::format("{} {}: {}, at {}", info.priority, info.action, to_text(request->state()),
                                       store.name_of(info.position));
        if (info.sender.id != 0) line += ", from " + store.name_of(info.sender);
        if (info.awaited.id != 0) line += ", waiting for " + store.name_of(info.awaited);
        add_line(out, depth + 1, line);
    }
    if (!history_.empty()) add_line(out, depth + 1, "history");
    for (const Transition& past : history_) {
        const std::string_view action{past.action, std::find(past.action, std::end(past.action), '\0')};
        add_line(out, depth + 2,
                 fmt::format("tick {}: {} {} {}{}", past.tick, past.priority, action, to_text(RequestState{past.state}),
                             to_text(Rejection{past.rejection})));
    }
}

} // namespace steeple::host
