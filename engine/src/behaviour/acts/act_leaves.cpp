// The leaves that connect plans to acts.
#include "base/suggest.hpp"
#include "behaviour/acts/theater.hpp"
#include "behaviour/plans/leaves.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// Its argument is an act, or the name of one in a theater of the plan's entity.
class ActLeaf : public StockLeaf {
public:
    explicit ActLeaf(Builder& builder) : StockLeaf{builder} { require_target(); }

protected:
    /// Throws if there is none.
    Act& act() {
        if (found_at_ != store.version || found_->state.life != Act::Life::ready) [[unlikely]]
            find_again();
        return *found_;
    }
    static Status result_of(const Act& act) {
        if (act.ongoing()) return Status::running;
        return act.state.outcome == Outcome::success ? Status::success : Status::failure;
    }

private:
    [[gnu::noinline]] void find_again() {
        found_ = &search();
        found_at_ = store.version;
    }
    [[nodiscard]] Act& search() const {
        const Value& target = object.arguments().front();
        Act& found = target.type() == STEEPLE_VALUE_HANDLE ? store.at<Act>(target.handle()) : search(target.text());
        if (object.presence == Presence::observed && found.object.presence == Presence::simulated)
            throw Error{fmt::format("an observer's plan may not use act '{}'", found.object.name)};
        return found;
    }
    [[nodiscard]] Act& search(const std::string& name) const {
        const Entity* entity = object.nearest<Entity>();
        if (entity == nullptr) throw Error{fmt::format("it names act '{}', but its plan is on no entity", name)};
        const auto& components = entity->object.children;
        for (const Object* child : components)
            if (Act* found = child->as<Theater>() ? child->as<Theater>()->find(Name{name}.id) : nullptr) return *found;
        std::vector<std::string> names;
        for (const Object* child : components)
            if (const Theater* theater = child->as<Theater>())
                for (const Handle member : theater->members()) names.push_back(store.name_of(member));
        throw Error{
            fmt::format("entity '{}' has no act '{}'.{}", entity->object.name, name, did_you_mean(name, names))};
    }

    Act* found_ = nullptr;
    std::uint64_t found_at_ = 0;
};

class Start final : public ActLeaf {
public:
    using ActLeaf::ActLeaf;

private:
    Status work() override { return act().perform() == Refusal::none ? Status::success : Status::failure; }
};

class KeepUp final : public ActLeaf {
public:
    using ActLeaf::ActLeaf;

private:
    Status work() override {
        Act& wanted = act();
        return wanted.ongoing() || wanted.perform() == Refusal::none ? Status::success : Status::failure;
    }
};

class IsOngoing final : public ActLeaf {
public:
    using ActLeaf::ActLeaf;

private:
    Status work() override { return act().ongoing() ? Status::success : Status::failure; }
};

class WaitFor final : public ActLeaf {
public:
    explicit WaitFor(Builder& builder) : ActLeaf{builder}, awaited_{builder.state<Handle>("awaited")} {}
    [[nodiscard]] Handle awaited() const override { return awaited_; }

private:
    Status work() override {
        awaited_ = act().object.handle;
        return result_of(act());
    }

    Handle& awaited_;
};

/// It answers for the performance that it began, and not for one that someone else begins later.
class Perform final : public ActLeaf {
public:
    explicit Perform(Builder& builder)
        : ActLeaf{builder}, performed_{builder.state<Handle>("performed")}, performance_{builder.state<std::uint64_t>(
                                                                                "performance", 0, incidental)} {}
    [[nodiscard]] Handle awaited() const override { return performed_; }

private:
    Status work() override {
        if (!std::exchange(progress.started, true)) {
            Act& wanted = act();
            performed_ = wanted.object.handle;
            performance_ = wanted.state.performance + 1;
            if (wanted.perform() != Refusal::none) return Status::failure;
        }
        const Act* performed = store.find<Act>(performed_);
        if (performed == nullptr) return Status::failure;
        const Act::Progress& now = performed->state;
        if (now.performance == performance_) return result_of(*performed);
        const bool succeeded = now.performance == performance_ + 1 && now.previous_outcome == Outcome::success;
        return succeeded ? Status::success : Status::failure;
    }
    [[nodiscard]] Act* still_performing() const {
        Act* performed = progress.started ? store.find<Act>(performed_) : nullptr;
        const bool is_own = performed != nullptr && performed->state.performance == performance_;
        return is_own && performed->ongoing() ? performed : nullptr;
    }
    void on_halted() override {
        Act* performed = still_performing();
        progress.started = false;
        if (performed != nullptr) performed->finish(Outcome::interrupted);
    }
    /// An act that has ended is not performed again: its outcome is there to read on resuming.
    void on_suspended(bool suspended) override {
        if (suspended && still_performing() != nullptr) on_halted();
    }

    Handle& performed_;
    std::uint64_t& performance_;
};

} // namespace

void define_act_leaves(Store& store) {
    define_node<Perform>(store, "perform");
    define_node<Start>(store, "start");
    define_node<KeepUp>(store, "keep_up");
    define_node<IsOngoing>(store, "is_ongoing");
    define_node<WaitFor>(store, "wait_for");
}

} // namespace steeple::host
