// The one kind of thing that trees, task graphs and actions are made of.
#pragma once

#include "state/builder.hpp"

#include <steeple/plan.hpp>

namespace steeple::host {

/// One update of a plan.
struct PlanRun {
    /// `seq` waits a tick between its parts, as in a task graph.
    bool staged = false;
    /// How many leaves have been ticked.
    std::uint32_t steps = 0;
    /// From this many steps on, sequences stop at their next boundary. An actor lowers it to take over.
    std::uint32_t step_limit = UINT32_MAX;

    [[nodiscard]] bool should_pause() const { return steps >= step_limit; }
};

class Node : public Native {
public:
    static constexpr auto type = "steeple.node";
    static constexpr Id family_id = steeple_id_of(type);
    static constexpr auto noun = "a node";

    struct Progress {
        Status last = Status::idle;
        std::uint32_t cursor = 0;
        std::int32_t count = 0;
        bool started = false;
        /// It has finished within its parent's present run.
        bool done = false;
        bool cancelled = false;
        /// The frame in which it was cancelled.
        std::int64_t cancelled_at = 0;

        void list_fields(FieldList& list) const;
    };

    explicit Node(Builder& builder) : Native{builder, family_id}, progress{builder.state<Progress>("steeple")} {}

    /// A hook may halt or cancel the node while it is being ticked. What it would have given is then dropped.
    Status tick(PlanRun& run) {
        if (progress.cancelled) [[unlikely]]
            return pass_over(run);
        progress.last = Status::running;
        const Status result = step(run);
        if (!running()) [[unlikely]]
            return after_stop(run);
        return progress.last = result;
    }
    [[nodiscard]] bool running() const { return progress.last == Status::running; }
    void halt();

    // The next four are the ways in from outside the plan. While one is in progress, the plan cannot be edited.
    Status update(PlanRun& run) {
        const Updating updating{*this};
        return tick(run);
    }
    void stop(bool forget = false);
    /// Stops it for good: its parent takes it as done.
    void cancel();
    /// Tells the running leaves that their request has been displaced, or is current again.
    void set_suspended(bool suspended);

    [[nodiscard]] const std::vector<Node*>& children() {
        if (children_stale_) [[unlikely]]
            find_children();
        return children_;
    }
    [[nodiscard]] Node* parent() const { return object.parent->as<Node>(); }
    [[nodiscard]] Node& root() { return parent() != nullptr ? parent()->root() : *this; }
    [[nodiscard]] bool is_updating() { return root().updating_ > 0; }
    /// The root of the plan that an object holds, or null.
    static Node* root_in(const Object& holder) {
        for (const Object* child : holder.children)
            if (Node* node = child->as<Node>()) return node;
        return nullptr;
    }
    /// The first running leaf, or the one that runs next.
    [[nodiscard]] Node& position();

    /// Throws if it cannot have this many children.
    virtual void check_child_count(std::size_t count) const = 0;
    /// Throws if it has more arguments than its constructor read.
    void check_argument_count() const;
    /// Whether nothing in it is left to run.
    [[nodiscard]] virtual bool spent() { return progress.cancelled; }
    /// The actor or act that it is waiting for.
    [[nodiscard]] virtual Handle awaited() const { return {}; }
    /// Forgets its progress, even what a halt leaves.
    void rewind();

    void check_destroy() const override;
    void on_children_changed() override;
    void describe(std::string& out, int depth) override;

    Progress& progress;

protected:
    virtual Status step(PlanRun& run) = 0;
    /// Its running children have been halted.
    virtual void on_halted() { rewind(); }
    virtual void on_suspended(bool /*suspended*/) {}

    /// Halts its running children, rewinds, and gives `result`.
    Status finish(Status result);
    /// The same for a result that no leaf gave. It counts as a step, so that a task graph waits a tick after it.
    Status finish_alone(PlanRun& run, Status result) {
        ++run.steps;
        return finish(result);
    }
    void halt_children(const Node* except = nullptr);
    void require_children(std::size_t count, std::size_t least, std::size_t most) const;
    [[noreturn]] void reject_argument(std::size_t index, std::string_view wanted) const;
    /// Says that any arguments may follow those that the constructor reads.
    void accept_any_arguments() { arguments_read_ = SIZE_MAX; }
    /// These throw an Error that names the argument. Constructors call them.
    [[nodiscard]] Value value_argument(std::size_t index, const Value& otherwise = {}) const;
    [[nodiscard]] bool boolean_argument(std::size_t index, bool otherwise) const;
    [[nodiscard]] std::int32_t whole_argument(std::size_t index, std::int32_t least,
                                              std::optional<std::int32_t> otherwise = {}) const;
    [[nodiscard]] std::string text_argument(std::size_t index) const;
    [[nodiscard]] Status status_argument(std::size_t index, std::optional<Status> otherwise = {}) const;

private:
    friend class FlatTree;

    struct Updating {
        explicit Updating(Node& its_root) : root{its_root} { ++root.updating_; }
        Updating(const Updating&) = delete;
        ~Updating() { --root.updating_; }
        Node& root;
    };

    Status pass_over(PlanRun& run) const;
    /// What a node that was stopped during its own tick gives. `running` makes a parent return at once.
    Status after_stop(PlanRun& run) const;
    void find_children();
    template <class Visit>
    void each_node(const Visit& visit);

    std::vector<Node*> children_;
    bool children_stale_ = true;
    int updating_ = 0;
    mutable std::size_t arguments_read_ = 0;
};

const char* to_text(Status status);

/// Registers a stock node as "steeple." and its name.
template <class T>
void define_node(Store& store, const std::string& name) {
    store.define(("steeple." + name).c_str(), make_native<T>, STEEPLE_ROLE_LEAF, Node::family_id);
}

void define_composites(Store& store);
void define_decorators(Store& store);

} // namespace steeple::host
