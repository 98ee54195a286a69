// Sequences and fallbacks, which most of any tree is, and a quick way through them.
#pragma once

#include "behaviour/plans/node.hpp"

namespace steeple::host {

/// Goes on to the next child while they give `go_on`: a sequence for success and a fallback for failure.
class Chain : public Node {
public:
    Chain(Builder& builder, Status go_on, bool remembers) : Node{builder}, go_on_{go_on}, remembers_{remembers} {}
    void check_child_count(std::size_t count) const override { require_children(count, 1, SIZE_MAX); }

private:
    friend class FlatTree;

    Status step(PlanRun& run) override;
    /// `so_far` is what the children before `index` come to.
    Status run_from(PlanRun& run, std::size_t index, Status so_far);
    Status stop_at(std::size_t index, Status so_far, Status result);
    void on_halted() override {
        if (!remembers_) rewind();
    }

    const Status go_on_;
    const bool remembers_;
};

/// A tree's chains as an array with jumps, for runs that never pause. It does what ticking the root does, and leaves
/// to the chains themselves all but a run from the first child to a success or a failure.
class FlatTree {
public:
    /// Good until the tree is edited.
    void compile(Node& root);
    void update() const;

private:
    /// Parents come first.
    struct Place {
        Node* node;
        Node::Progress* progress;
        const Place* parent = nullptr;
        const Place* next = nullptr;
        /// The result that leads to `next`; idle for a last child.
        Status go_on = Status::idle;
        bool is_chain = false;
    };

    void add(Node& node);
    /// Gives the place after its last descendant.
    static Place* link(Place& place);
    [[gnu::noinline]] static Status hand_over(const Place& child, PlanRun& run, Status result);

    std::vector<Place> places_;
};

} // namespace steeple::host
