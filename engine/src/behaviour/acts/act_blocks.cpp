#include "behaviour/acts/act.hpp"

namespace steeple::host {

void Act::Target::list_fields(FieldList& list) const {
    list.add("act", act);
    list.add("how", how);
}

void Act::add_block(Act& target, BlockType how) {
    if (&target == this) return;
    const Target added{target.object.handle, how};
    auto* known =
        std::find_if(targets_.begin(), targets_.end(), [&](const Target& old) { return old.act == added.act; });
    if (known != targets_.end()) {
        known->how = how;
    } else {
        targets_.erase_if([this](const Target& old) { return store.find(old.act) == nullptr; });
        targets_.push_back(added);
    }
    if (how == BlockType::interrupt && holding_.contains(added.act))
        lift_block(added.act);
    else if (ongoing() && !state.lifting)
        apply_block(added);
}

void Act::remove_block(Handle target) {
    targets_.erase_if([&](const Target& old) { return old.act == target; });
    lift_block(target);
}

std::optional<BlockType> Act::block_on(Handle target) const {
    for (const Target& listed : targets_)
        if (listed.act == target) return listed.how;
    return {};
}

void Act::apply_blocks(std::uint64_t run) {
    // Hooks may edit the list. What they add is applied as they add it, and so is left out here.
    for (std::size_t i = 0, remaining = targets_.size(); remaining > 0 && i < targets_.size(); --remaining) {
        const Target target = targets_[i];
        apply_block(target);
        if (!still(run, ActStatus::prologuing)) return;
        const auto* now = std::find_if(targets_.begin(), targets_.end(),
                                       [&](const Target& other) { return other.act == target.act; });
        if (now != targets_.end()) i = static_cast<std::size_t>(now - targets_.begin()) + 1;
    }
}

void Act::apply_block(Target target) {
    Act* other = store.find<Act>(target.act);
    if (other == nullptr || shares_chain(*other)) return;
    const bool persistent = target.how == BlockType::persistent;
    if (persistent) {
        if (holding_.contains(target.act)) return;
        holding_.push_back(target.act);
        other->blockers_.push_back(object.handle);
    }
    other->finish(Outcome::interrupted);
    if (!persistent || holding_.contains(target.act))
        other->fire(event::block_changed, object.handle, 1, detail::raw(target.how));
}

void Act::lift_block(Handle target) {
    if (!holding_.erase(target)) return;
    Act* other = store.find<Act>(target);
    if (other == nullptr) return;
    other->blockers_.erase(object.handle);
    other->fire(event::block_changed, object.handle, 0, detail::raw(BlockType::persistent));
}

bool Act::shares_chain(const Act& other) const {
    return std::any_of(chains_.begin(), chains_.end(), [&](Handle top) { return other.chains_.contains(top); });
}

} // namespace steeple::host
