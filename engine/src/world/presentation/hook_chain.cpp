#include "world/presentation/hook_chain.hpp"

#include "base/suggest.hpp"
#include "body/step_order.hpp"
#include "state/hook_call.hpp"
#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

enum Argument : std::size_t { chain, side, anchor, usual, is_optional, extra, argument_count };

template <class Range, class T>
bool holds(const Range& range, const T& wanted) {
    return std::find(range.begin(), range.end(), wanted) != range.end();
}

std::uint32_t number(const Object& hook, Argument which) {
    return static_cast<std::uint32_t>(hook.arguments()[which].number());
}

StepEdit edit_of(const Object& hook, const std::vector<std::string>& names) {
    StepEdit edit{hook.name, hook.kind.owner->id, number(hook, side), hook.arguments()[anchor].text()};
    if (edit.side == STEEPLE_APPEND || (hook.arguments()[is_optional].boolean() && !holds(names, edit.anchor))) {
        edit.anchor = hook.arguments()[usual].text();
        edit.side = edit.anchor.empty() ? STEEPLE_APPEND : STEEPLE_AFTER;
    }
    return edit;
}

} // namespace

std::vector<const Object*> HookChain::members() const {
    std::vector<const Object*> found;
    for (const Object* child : store_.section(Presence::observed).children)
        if (child->arguments().size() == argument_count && child->arguments()[chain] == Value{noun_})
            found.push_back(child);
    return found;
}

std::vector<std::string> HookChain::names() const {
    std::vector<std::string> all{stock_.begin(), stock_.end()};
    for (const Object* hook : members()) all.push_back(hook->name);
    return all;
}

Handle HookChain::add(Owner& owner, const steeple_placement* given, const char* usual_anchor, std::uint32_t detail) {
    const steeple_placement place = read_sized(given, "the placement");
    Kind& kind = store_.kind(required(place.kind, "the placement's kind"));
    const std::string name = place.name != nullptr && *place.name != '\0' ? place.name : place.kind;
    if (kind.recipe->code.role != STEEPLE_ROLE_LISTENER || kind.recipe->code.on_event == nullptr)
        throw Error{fmt::format("'{}' cannot be a {}. Define it as a listener with an on_event.", place.kind, noun_)};
    if (place.side > STEEPLE_REPLACE || (place.side != STEEPLE_APPEND && place.anchor == nullptr))
        throw Error{fmt::format("{} '{}' has an unknown side, or a side and no anchor", noun_, name)};
    if (is_held_back(owner)) owner.require_writer("add a " + noun_);
    if (holds(names(), name)) throw Error{fmt::format("there is already a {} '{}'. Choose another name.", noun_, name)};
    return store_
        .create(kind, store_.section(Presence::observed), owner, name,
                {noun_, place.side, place.anchor != nullptr ? place.anchor : "", usual_anchor, place.optional, detail})
        .handle;
}

void HookChain::put_in_order() {
    const std::vector<std::string> known = names();
    const std::vector<const Object*> hooks = members();
    std::vector<StepEdit> edits;
    std::vector<Link> unordered;
    for (const char* name : stock_) {
        unordered.push_back({name, {}, static_cast<std::uint32_t>(edits.size())});
        edits.push_back({name, "steeple", STEEPLE_APPEND, ""});
    }
    for (const Object* hook : hooks) {
        unordered.push_back({hook->name, hook->handle, number(*hook, extra)});
        edits.push_back(edit_of(*hook, known));
    }

    const StepOrder order = order_steps(edits);
    links_.clear();
    for (const std::size_t index : order.running) links_.push_back(unordered[index]);
    for (std::size_t i = stock_.size(); i < edits.size(); ++i) {
        if (holds(order.running, i) || holds(order.replaced, i)) continue;
        const std::string& wanted = edits[i].anchor;
        const std::string why = holds(known, wanted) ? "has no place either. Look for a loop of anchors."
                                                     : "does not exist." + did_you_mean(wanted, known);
        report_once(*hooks[i - stock_.size()], fmt::format("is left out: its anchor '{}' {}", wanted, why));
    }
}

const std::vector<HookChain::Link>& HookChain::links() {
    if (store_.busy > 0)
        throw Error{fmt::format("a {} can be run only between ticks, and not inside a hook or a listener", noun_)};
    if (std::exchange(ordered_at_, store_.version) != store_.version) put_in_order();
    return links_;
}

bool HookChain::run(Handle hook, Name event, const void* data, bool may_post) {
    const Object* object = store_.find(hook);
    if (object == nullptr || !object->enabled || failed_.contains(hook.id)) return false;

    const std::size_t faults_before = store_.faults.size();
    const steeple_event heard{event, hook, {}, 0, 0, data};
    guard_.remember(store_);
    {
        const Busy in_hook{store_};
        set_read_only(store_, running_ = true);
        if (may_post) store_.showing_thread = std::thread::id{};
        call_hook(*object, object->kind.recipe->code.on_event, &heard, 0);
        set_read_only(store_, running_ = false);
    }
    const std::string failure = take_failure(*object, faults_before);
    if (failure.empty()) return true;
    failed_.insert(hook.id);
    report_once(*object, "is switched off: " + failure);
    return false;
}

// A fault left for the next tick would make the run depend on whether anybody was watching it.
std::string HookChain::take_failure(const Object& hook, std::size_t faults_before) {
    std::string failure;
    if (const Object* written = guard_.undo_writes())
        failure = fmt::format("it wrote to '{}', which was put back. Change state in a tick.", written->name);
    if (const char* error = std::exchange(hook.kind.owner->error, nullptr)) failure = error;
    if (store_.faults.size() > faults_before) {
        constexpr std::string_view lead = "' failed: ";
        failure = store_.faults[faults_before].message;
        if (const std::size_t at = failure.find(lead); at != std::string::npos) failure.erase(0, at + lead.size());
        store_.faults.resize(faults_before);
    }
    return failure;
}

void HookChain::report_once(const Object& hook, std::string_view what) {
    std::string message = fmt::format("{} '{}' of '{}' {}", noun_, hook.name, hook.kind.owner->id, what);
    if (reported_.insert(message).second) store_.report(std::move(message));
}

void HookChain::require_running(const char* what) const {
    if (!running_) throw Error{fmt::format("{} is legal only in the hook of a {}", what, noun_)};
}

} // namespace steeple::host
