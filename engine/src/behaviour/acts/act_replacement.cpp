#include "behaviour/acts/act_replacement.hpp"

#include <fmt/format.h>

namespace steeple::host {

Act* ActReplacement::successor(const Act& act) {
    for (const Object* child : act.object.children) {
        Act* found =
            child->as<ActReplacement>() != nullptr ? act.store.find<Act>(child->arguments().front().handle()) : nullptr;
        if (found != nullptr && found->state.theater == act.state.theater) return found;
    }
    return nullptr;
}

Act& ActReplacement::newest(Act& act) {
    Act* last = &act;
    // The bound is for a line that was made a loop while one of its acts was out of the theater.
    for (int left = 1024; left > 0 && successor(*last) != nullptr; --left) last = successor(*last);
    return *last;
}

Act* ActReplacement::predecessor(const Act& replacement) {
    const Theater* theater = replacement.theater();
    if (theater == nullptr) return nullptr;
    for (const Handle member : theater->members())
        if (Act* act = replacement.store.find<Act>(member); act != nullptr && successor(*act) == &replacement)
            return act;
    return nullptr;
}

void ActReplacement::create(Act& act, Act& replacement, Owner& creator) {
    Act& old = newest(act);
    const Theater* theater = old.theater();
    if (theater == nullptr || theater != replacement.theater() || &old == &newest(replacement))
        throw Error{fmt::format("'{}' cannot replace '{}': it must be another act of the same theater",
                                replacement.object.name, act.object.name)};
    Store& store = act.store;
    store.create(store.kind(kind), old.object, creator, "replacement", {replacement.object.handle});

    const std::vector<Handle> members{theater->members().begin(), theater->members().end()};
    for (const Handle member : members) {
        Act* other = store.find<Act>(member);
        if (other == nullptr || other == &replacement || other == &old) continue;
        if (const auto how = old.block_on(member)) replacement.add_block(*other, *how);
        if (const auto how = other->block_on(old.object.handle)) other->add_block(replacement, *how);
    }
    old.abort();
}

} // namespace steeple::host
