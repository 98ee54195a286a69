// The nodes that choose among several children. docs/trees.md gives their rules.
#include "behaviour/plans/blackboard.hpp"
#include "behaviour/plans/chain.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr Status opposite(Status status) { return status == Status::success ? Status::failure : Status::success; }

template <std::size_t least, std::size_t most = SIZE_MAX>
class Composite : public Node {
public:
    using Node::Node;
    void check_child_count(std::size_t count) const override { require_children(count, least, most); }
};

template <Status way, bool has_memory = false>
struct ChainOf final : Chain {
    explicit ChainOf(Builder& builder) : Chain{builder, way, has_memory} {}
};

template <Status go_on>
class ReactiveChain final : public Composite<1> {
public:
    using Composite::Composite;

private:
    Status step(PlanRun& run) override {
        Status overall = Status::skipped;
        for (Node* child : children()) {
            const Status result = child->tick(run);
            if (result == Status::running || result == opposite(go_on)) {
                halt_children(child);
                return result;
            }
            if (result == go_on) overall = go_on;
        }
        return overall;
    }
};

/// Ticks each unfinished child until `decide` settles the matter.
template <std::size_t least>
class SideBySide : public Composite<least> {
public:
    using Composite<least>::Composite;

protected:
    /// `finished` counts children, and `failures` those of them that failed.
    [[nodiscard]] virtual Status decide(int finished, int failures, int total) const = 0;

    /// A negative count -k means all but k - 1.
    static int resolve(int count, std::size_t total) { return count < 0 ? static_cast<int>(total) + 1 + count : count; }
    void check_threshold(const char* what, int count, std::size_t total) const {
        if (resolve(count, total) < 1 || resolve(count, total) > static_cast<int>(total))
            throw Error{fmt::format("node '{}' needs {} {} of its {} children. Use 1 to {}, or -1 for all.",
                                    this->object.name, count, what, total, total)};
    }

private:
    Status step(PlanRun& run) override {
        auto& state = this->progress;
        const auto total = static_cast<int>(this->children().size());
        for (Node* child : this->children()) {
            if (child->progress.done) continue;
            const Status result = child->tick(run);
            if (!this->running()) return Status::running;
            if (result == Status::running) continue;
            child->progress.done = true;
            state.count += result == Status::failure ? 1 : 0;
            const Status decision = decide(static_cast<int>(++state.cursor), state.count, total);
            if (decision != Status::running) return this->finish(decision);
        }
        return static_cast<int>(state.cursor) >= total ? this->finish(Status::success) : Status::running;
    }
};

class Parallel final : public SideBySide<1> {
public:
    using SideBySide::SideBySide;
    void check_child_count(std::size_t count) const override {
        SideBySide::check_child_count(count);
        check_threshold("successes", successes_, count);
        check_threshold("failures", failures_, count);
    }

private:
    [[nodiscard]] Status decide(int finished, int failures, int total) const override {
        const int needed = resolve(successes_, total);
        if (finished - failures >= needed) return Status::success;
        return failures >= resolve(failures_, total) || total - failures < needed ? Status::failure : Status::running;
    }

    int successes_ = whole_argument(0, -STEEPLE_PLAN_NODE_LIMIT, -1);
    int failures_ = whole_argument(1, -STEEPLE_PLAN_NODE_LIMIT, 1);
};

class ParallelAll final : public SideBySide<1> {
public:
    using SideBySide::SideBySide;
    void check_child_count(std::size_t count) const override {
        SideBySide::check_child_count(count);
        check_threshold("failures", failures_, count);
    }

private:
    [[nodiscard]] Status decide(int finished, int failures, int total) const override {
        if (finished < total) return Status::running;
        return failures >= resolve(failures_, total) ? Status::failure : Status::success;
    }

    int failures_ = whole_argument(0, -STEEPLE_PLAN_NODE_LIMIT, 1);
};

bool all_spent(const std::vector<Node*>& nodes) {
    return std::all_of(nodes.begin(), nodes.end(), [](Node* node) { return node->spent(); });
}

class Fork final : public SideBySide<0> {
public:
    using SideBySide::SideBySide;
    bool spent() override { return Node::spent() || all_spent(children()); }

private:
    [[nodiscard]] Status decide(int /*finished*/, int failures, int /*total*/) const override {
        return failures > 0 ? Status::failure : Status::running;
    }
};

/// In a staged run it waits a tick after any part that did some work, so that nesting and empty parts cost none.
class Seq final : public Composite<0> {
public:
    using Composite::Composite;
    bool spent() override { return Node::spent() || all_spent(children()); }

private:
    Status step(PlanRun& run) override {
        const auto& all = children();
        while (progress.cursor < all.size()) {
            const std::uint32_t steps_before = run.steps;
            const Status result = all[progress.cursor]->tick(run);
            if (result == Status::running) return result;
            if (result == Status::failure) return finish(result);
            ++progress.cursor;
            while (progress.cursor < all.size() && all[progress.cursor]->spent()) ++progress.cursor;
            const bool pauses = run.should_pause() || (run.staged && run.steps != steps_before);
            if (pauses && progress.cursor < all.size()) return Status::running;
        }
        return finish(Status::success);
    }
};

class Simultaneous final : public Composite<1> {
public:
    using Composite::Composite;

private:
    Status step(PlanRun& run) override {
        Status overall = Status::failure;
        for (Node* child : children()) {
            const Status result = child->tick(run);
            if (!running()) break;
            if (result == Status::running || (result == Status::success && overall != Status::running))
                overall = result;
        }
        return overall;
    }
};

class RandomSelector final : public Composite<1> {
public:
    using Composite::Composite;

private:
    Status step(PlanRun& run) override {
        const auto count = static_cast<std::uint32_t>(children().size());
        if (!progress.started || progress.cursor >= count) progress.cursor = store.random(object.presence, count);
        progress.started = true;
        const Status result = children()[progress.cursor]->tick(run);
        return result == Status::running ? result : finish(result);
    }
};

/// A condition and one or two branches. If it `rechecks`, the condition is ticked every time.
template <bool rechecks>
class Branching final : public Composite<2, 3> {
public:
    using Composite::Composite;

private:
    Status step(PlanRun& run) override {
        const auto& all = children();
        if (rechecks || progress.cursor == 0) {
            const Status condition = all[0]->tick(run);
            if (condition == Status::running) return condition;
            if (condition == Status::skipped) return finish(condition);
            progress.cursor = condition == Status::success ? 1 : 2;
            if (!rechecks && run.should_pause()) return Status::running;
        }
        if (progress.cursor >= all.size()) return finish(Status::failure);
        Node* branch = all[progress.cursor];
        halt_children(branch);
        const Status result = running() ? branch->tick(run) : Status::running;
        return result == Status::running ? result : finish(result);
    }
};

/// Its arguments are a key and the cases; its last child is the default.
class Switch final : public Node {
public:
    explicit Switch(Builder& builder) : Node{builder} { accept_any_arguments(); }
    void check_child_count(std::size_t count) const override {
        require_children(count, object.arguments().size(), object.arguments().size());
    }

private:
    Status step(PlanRun& run) override {
        const steeple_value value = read_entry(object, key_);
        std::size_t chosen = 0;
        while (chosen + 1 < children().size() && chosen + 1 < object.arguments().size() &&
               !same_value(value, object.arguments()[chosen + 1].to_c()))
            ++chosen;
        Node* branch = children()[chosen];
        halt_children(branch);
        return running() ? branch->tick(run) : Status::running;
    }

    Id key_ = steeple_id_of(text_argument(0).c_str());
};

} // namespace

void define_composites(Store& store) {
    define_node<ChainOf<Status::success>>(store, "sequence");
    define_node<ChainOf<Status::failure>>(store, "fallback");
    define_node<ChainOf<Status::success, true>>(store, "sequence_with_memory");
    define_node<ReactiveChain<Status::success>>(store, "reactive_sequence");
    define_node<ReactiveChain<Status::failure>>(store, "reactive_fallback");
    define_node<Parallel>(store, "parallel");
    define_node<ParallelAll>(store, "parallel_all");
    define_node<Simultaneous>(store, "simultaneous");
    define_node<RandomSelector>(store, "random_selector");
    define_node<Branching<false>>(store, "if_then_else");
    define_node<Branching<true>>(store, "while_do_else");
    define_node<Switch>(store, "switch");
    define_node<Seq>(store, "seq");
    define_node<Fork>(store, "fork");
}

} // namespace steeple::host
