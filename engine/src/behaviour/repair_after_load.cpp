#include "behaviour/repair_after_load.hpp"

#include "behaviour/acts/theater.hpp"
#include "behaviour/plans/plans.hpp"

#include <steeple/nodes.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

template <class T>
std::vector<T*> all_of_family(Store& store) {
    std::vector<T*> found;
    walk(store.root(), [&](const Object& object) {
        if (T* native = object.as<T>()) found.push_back(native);
        return true;
    });
    return found;
}

bool has_valid_children(Node& node) {
    try {
        node.check_child_count(node.children().size());
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

void Act::mend_links() {
    const Handle me = object.handle;
    blockers_.erase_if([&](Handle handle) {
        const Act* blocker = store.find<Act>(handle);
        return blocker == nullptr || !blocker->holding_.contains(me);
    });
    chains_.erase_if([&](Handle handle) {
        const Act* top = store.find<Act>(handle);
        return top == nullptr || !top->ongoing();
    });
    if (Theater* home = theater()) home->take_back(*this);
}

void Act::mend_perform() {
    const Handle me = object.handle;
    const bool lost_a_block = holding_.erase_if([&](Handle handle) {
        const Act* target = store.find<Act>(handle);
        return target != nullptr && !target->blockers_.contains(me);
    });
    const bool lost_a_prologue = std::any_of(awaited_.begin(), awaited_.end(), [&](const Awaited& entry) {
        const Act* prologue = store.find<Act>(entry.act);
        return prologue == nullptr || !prologue->waiters_.contains(me);
    });
    if (lost_a_block || lost_a_prologue) finish(Outcome::interrupted);
}

void Theater::forget_absent_acts() {
    members_.erase_if([this](Handle member) { return store.find<Act>(member) == nullptr; });
    state_.ongoing = 0;
}

void Theater::take_back(const Act& act) {
    const Handle handle = act.object.handle;
    if (!members_.contains(handle)) members_.push_back(handle);
    if (act.state.deferred_phases != 0 && !deferred_.contains(handle)) deferred_.push_back(handle);
    const auto is_its = [&](const Ticking& entry) { return entry.act == handle && entry.run == act.state.run; };
    if (act.state.status == ActStatus::ticking && std::none_of(ticking_.begin(), ticking_.end(), is_its))
        add_ticking(act);
}

std::vector<std::string> repair_behaviours(Store& store) {
    std::vector<std::string> messages;
    for (Node* node : all_of_family<Node>(store)) {
        if (!node->object.alive || has_valid_children(*node)) continue;
        messages.push_back(
            fmt::format("node '{}' has lost children that it needs, so it now fails", node->object.name));
        Object& parent = *node->object.parent;
        Node& stand_in =
            instantiate(nodes::static_result(Status::failure).named(node->object.name), parent, *node->object.creator);
        store.move(stand_in.object, parent, node->object.index);
        node->stop();
        store.destroy(node->object);
    }

    const std::vector<Act*> acts = all_of_family<Act>(store);
    for (Theater* theater : all_of_family<Theater>(store)) theater->forget_absent_acts();
    for (Act* act : acts) {
        act->mend_links();
        if (Theater* counting = store.find<Theater>(act->state.counted_in)) counting->count_start();
    }
    for (Act* act : acts) act->mend_perform();
    return messages;
}

} // namespace steeple::host
