// The nodes that wrap one child. docs/trees.md gives their rules.
#include "behaviour/plans/blackboard.hpp"
#include "behaviour/plans/node.hpp"

namespace steeple::host {
namespace {

class Decorator : public Node {
public:
    using Node::Node;
    void check_child_count(std::size_t count) const override { require_children(count, 1, 1); }

protected:
    Node& child() { return *children().back(); }
    /// Ticks the child, and rewinds unless it is running.
    Status pass_on(PlanRun& run) {
        const Status result = child().tick(run);
        return result == Status::running ? result : finish(result);
    }
};

template <Status for_success, Status for_failure>
class Mapping final : public Decorator {
public:
    using Decorator::Decorator;

private:
    Status step(PlanRun& run) override {
        const Status result = child().tick(run);
        if (result == Status::success) return for_success;
        return result == Status::failure ? for_failure : result;
    }
};

/// Runs its child again each time that it gives `again`: repeat for success and retry for failure.
template <Status again>
class Rounds final : public Decorator {
public:
    using Decorator::Decorator;

private:
    Status step(PlanRun& run) override {
        if (rounds_ == 0) return finish_alone(run, again);
        while (due()) {
            const bool was_running = child().running();
            const Status result = child().tick(run);
            if (result != again) return result == Status::running ? result : finish(result);
            if (rounds_ >= 0) ++progress.count;
            // A round that began in this tick is the tick's last, so that an instant child cannot spin.
            if (due() && (!was_running || run.should_pause())) return Status::running;
        }
        return finish(again);
    }
    [[nodiscard]] bool due() const { return rounds_ < 0 || progress.count < rounds_; }

    std::int32_t rounds_ = whole_argument(0, -1);
};

class Timeout final : public Decorator {
public:
    using Decorator::Decorator;

private:
    Status step(PlanRun& run) override {
        if (progress.count >= ticks_) return finish_alone(run, Status::failure);
        ++progress.count;
        return pass_on(run);
    }

    std::int32_t ticks_ = whole_argument(0, 0);
};

class Delay final : public Decorator {
public:
    using Decorator::Decorator;

private:
    Status step(PlanRun& run) override {
        if (progress.count >= ticks_) return pass_on(run);
        ++progress.count;
        return Status::running;
    }

    std::int32_t ticks_ = whole_argument(0, 0);
};

/// `started` says that the child has finished, and `count` is 1 if it succeeded.
class RunOnce final : public Decorator {
public:
    using Decorator::Decorator;

private:
    Status step(PlanRun& run) override {
        if (progress.started && !remembers_) return Status::skipped;
        if (progress.started) return progress.count != 0 ? Status::success : Status::failure;
        const Status result = child().tick(run);
        progress.started = result == Status::success || result == Status::failure;
        progress.count = result == Status::success ? 1 : 0;
        return result;
    }
    void on_halted() override {}

    bool remembers_ = boolean_argument(0, false);
};

/// Its first child is the check.
class Precondition final : public Decorator {
public:
    using Decorator::Decorator;
    void check_child_count(std::size_t count) const override { require_children(count, 2, 2); }

private:
    Status step(PlanRun& run) override {
        if (!child().running()) {
            const Status check = children().front()->tick(run);
            if (check != Status::success) return check == Status::running ? check : otherwise_;
        }
        return child().tick(run);
    }

    Status otherwise_ = status_argument(0, Status::failure);
};

class Static final : public Decorator {
public:
    using Decorator::Decorator;
    void check_child_count(std::size_t count) const override { require_children(count, 0, 1); }

private:
    Status step(PlanRun& run) override {
        if (children().empty())
            ++run.steps;
        else
            child().tick(run);
        return result_ == Status::running ? result_ : finish(result_);
    }

    Status result_ = status_argument(0);
};

/// Blackboard look-ups stop here, or go on under the names that its arguments map.
class Subtree final : public Decorator {
public:
    explicit Subtree(Builder& builder) : Decorator{builder} {
        for (std::size_t i = 0; i < object.arguments().size(); i += 2) {
            static_cast<void>(text_argument(i));
            static_cast<void>(text_argument(i + 1));
        }
    }

private:
    Status step(PlanRun& run) override { return child().tick(run); }
};

class Staged final : public Decorator {
public:
    using Decorator::Decorator;

private:
    Status step(PlanRun& run) override {
        const bool outer = std::exchange(run.staged, true);
        const Status result = child().tick(run);
        run.staged = outer;
        return result;
    }
};

} // namespace

void define_decorators(Store& store) {
    define_node<Mapping<Status::failure, Status::success>>(store, "inverter");
    define_node<Mapping<Status::success, Status::success>>(store, "force_success");
    define_node<Mapping<Status::failure, Status::failure>>(store, "force_failure");
    define_node<Mapping<Status::running, Status::failure>>(store, "keep_running_until_failure");
    define_node<Rounds<Status::success>>(store, "repeat");
    define_node<Rounds<Status::failure>>(store, "retry");
    define_node<Timeout>(store, "timeout");
    define_node<Delay>(store, "delay");
    define_node<RunOnce>(store, "run_once");
    define_node<Precondition>(store, "precondition");
    define_node<Static>(store, "static");
    define_node<Subtree>(store, "subtree");
    define_node<Staged>(store, "staged");
}

} // namespace steeple::host
