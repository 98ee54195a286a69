#include "behaviour/plans/chain.hpp"

namespace steeple::host {

// Most ticks run from the first child to an end, so the place is written to state only on stopping short.
Status Chain::step(PlanRun& run) {
    const std::size_t first = std::exchange(progress.cursor, 0);
    const bool has_begun = first != 0 && std::exchange(progress.started, false);
    if (remembers_) progress.count = 1; // only an explicit reset clears this while a child runs
    return run_from(run, first, has_begun ? go_on_ : Status::skipped);
}

Status Chain::run_from(PlanRun& run, std::size_t index, Status so_far) {
    for (const auto& all = children(); index < all.size();) {
        const Status result = all[index]->tick(run);
        if (result == go_on_)
            so_far = result;
        else if (result != Status::skipped)
            return remembers_ || result == Status::running ? stop_at(index, so_far, result) : result;
        if (++index < all.size() && run.should_pause()) return stop_at(index, so_far, Status::running);
    }
    if (remembers_) progress.count = 0;
    return so_far;
}

Status Chain::stop_at(std::size_t index, Status so_far, Status result) {
    if (remembers_ ? progress.count == 0 : !running()) return result; // a hook has rewound it
    progress.cursor = static_cast<std::uint32_t>(index);
    progress.started = so_far == go_on_;
    return result;
}

void FlatTree::compile(Node& root) {
    places_.clear();
    add(root);
    link(places_.front());
}

void FlatTree::add(Node& node) {
    const auto* chain = dynamic_cast<Chain*>(&node);
    const bool is_chain = chain != nullptr && !chain->remembers_ && !node.children().empty();
    places_.push_back({.node = &node, .progress = &node.progress, .is_chain = is_chain});
    if (is_chain)
        for (Node* child : node.children()) add(*child);
}

FlatTree::Place* FlatTree::link(Place& place) {
    Place* next = &place + 1;
    for (std::size_t left = place.is_chain ? place.node->children().size() : 0; left > 0; --left) {
        Place& child = *next;
        child.parent = &place;
        child.next = next = link(child);
        if (left > 1) child.go_on = static_cast<Chain*>(place.node)->go_on_;
    }
    return next;
}

void FlatTree::update() const {
    const Place* place = places_.data();
    const Node::Updating updating{*place->node};
    for (PlanRun run;; place = place->next) {
        for (; place->is_chain && place->progress->cursor == 0 && !place->progress->cancelled; ++place)
            place->progress->last = Status::running;
        for (Status result = place->node->tick(run); result != place->go_on;) {
            if (place->parent == nullptr) return;
            if (result != Status::success && result != Status::failure) [[unlikely]]
                result = hand_over(*place, run, result);
            place = place->parent;
            if (place->progress->last == Status::running) [[likely]]
                place->progress->last = result;
            else
                result = place->node->after_stop(run);
        }
    }
}

Status FlatTree::hand_over(const Place& child, PlanRun& run, Status result) {
    auto& chain = static_cast<Chain&>(*child.parent->node);
    const auto index =
        static_cast<std::size_t>(std::ranges::find(chain.children(), child.node) - chain.children().begin());
    const Status so_far = index > 0 ? chain.go_on_ : Status::skipped;
    return result == Status::running ? chain.stop_at(index, so_far, result) : chain.run_from(run, index + 1, so_far);
}

} // namespace steeple::host
