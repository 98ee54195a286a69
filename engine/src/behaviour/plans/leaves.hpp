// Nodes without children, and users' own nodes.
#pragma once

#include "behaviour/plans/node.hpp"

namespace steeple::host {

/// Runs a user's hooks. `started` says that `enter` has run and `exit` has not.
class UserLeaf final : public Node {
public:
    explicit UserLeaf(Builder& builder) : Node{builder} { accept_any_arguments(); }
    void check_child_count(std::size_t count) const override {
        require_children(count, hooks_.least_children, hooks_.most_children);
    }
    /// Throws unless its own hook is running.
    Status tick_child(std::size_t index);

private:
    Status step(PlanRun& run) override;
    [[gnu::noinline]] Status step_with_children(PlanRun& run);
    void on_halted() override { leave(STEEPLE_OUTCOME_INTERRUPTED); }
    void on_suspended(bool suspended) override;
    [[gnu::noinline]] Status step_with_hooks();
    Status checked(std::uint32_t status);
    [[gnu::noinline]] Status reject_status();
    void leave(std::uint32_t outcome);

    const steeple_leaf_hooks& hooks_ = object.hooks<steeple_leaf_hooks>();
    /// Set for a leaf with no `enter` or `exit`, such as a condition, which then needs no bookkeeping.
    std::uint32_t (*only_tick_)(void*) = hooks_.enter == nullptr && hooks_.exit == nullptr && hooks_.most_children == 0
                                             ? hooks_.tick
                                             : nullptr;
    /// Set while its hook may tick a child.
    PlanRun* run_ = nullptr;
};

/// One of the engine's own. An Error from `work` is reported, and the leaf fails.
class StockLeaf : public Node {
public:
    using Node::Node;
    void check_child_count(std::size_t count) const override { require_children(count, 0, 0); }

protected:
    virtual Status work() = 0;
    /// Throws unless the first argument is a handle or a name.
    void require_target() const;

private:
    Status step(PlanRun& run) final;
    [[gnu::noinline]] void report(const Error& error) const;
};

void define_plain_leaves(Store& store);
void define_act_leaves(Store& store);
void define_request_leaves(Store& store);

} // namespace steeple::host
