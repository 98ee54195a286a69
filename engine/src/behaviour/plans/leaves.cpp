#include "behaviour/plans/leaves.hpp"

#include "behaviour/plans/blackboard.hpp"
#include "state/hook_call.hpp"

#include <fmt/format.h>

namespace steeple::host {

inline Status UserLeaf::checked(std::uint32_t status) {
    if (status >= STEEPLE_RUNNING && status <= STEEPLE_SKIPPED) [[likely]]
        return Status{status};
    return reject_status();
}

Status UserLeaf::reject_status() {
    store.fail(object.handle, "it gave a status other than running, success, failure or skipped");
    return Status::failure;
}

Status UserLeaf::step(PlanRun& run) {
    ++run.steps;
    if (only_tick_ == nullptr) return hooks_.most_children == 0 ? step_with_hooks() : step_with_children(run);
    return checked(call_hook(object, only_tick_));
}

Status UserLeaf::step_with_children(PlanRun& run) {
    run_ = &run;
    const Status result = step_with_hooks();
    run_ = nullptr;
    return result == Status::running ? result : finish(result);
}

Status UserLeaf::tick_child(std::size_t index) {
    if (run_ == nullptr)
        throw Error{fmt::format("node '{}' may tick a child only in its own enter or tick", object.name)};
    if (index >= children().size())
        throw Error{fmt::format("node '{}' has no child {}. They count from 0, and it has {}.", object.name, index,
                                children().size())};
    if (!running()) return Status::running; // a child has halted it
    PlanRun* run = std::exchange(run_, nullptr);
    const Status result = children()[index]->tick(*run);
    run_ = run;
    return result;
}

Status UserLeaf::step_with_hooks() {
    const bool first = !std::exchange(progress.started, true);
    const auto hook = first && hooks_.enter != nullptr ? hooks_.enter : hooks_.tick;
    const Status result = hook != nullptr ? checked(call_hook(object, hook)) : Status::success;
    if (result != Status::running) leave(result == Status::failure ? STEEPLE_OUTCOME_FAILURE : STEEPLE_OUTCOME_SUCCESS);
    return result;
}

void UserLeaf::leave(std::uint32_t outcome) {
    if (std::exchange(progress.started, false) && hooks_.exit != nullptr) call_hook(object, hooks_.exit, outcome);
}

void UserLeaf::on_suspended(bool suspended) {
    if (const auto hook = suspended ? hooks_.suspend : hooks_.resume) call_hook(object, hook);
}

Status StockLeaf::step(PlanRun& run) {
    ++run.steps;
    Status result = Status::failure;
    try {
        result = work();
    } catch (const Error& error) {
        report(error);
    }
    if (result != Status::running) {
        progress.started = false;
        progress.count = 0;
    }
    return result;
}

void StockLeaf::report(const Error& error) const {
    store.report(fmt::format("node '{}' failed: {}", object.name, error.what()));
}

void StockLeaf::require_target() const {
    const std::uint32_t type = value_argument(0).type();
    if (type != STEEPLE_VALUE_HANDLE && type != STEEPLE_VALUE_TEXT) reject_argument(0, "a name or a handle");
}

namespace {

class Wait final : public StockLeaf {
public:
    using StockLeaf::StockLeaf;

private:
    Status work() override { return progress.count++ >= ticks_ ? Status::success : Status::running; }

    std::int32_t ticks_ = whole_argument(0, 0);
};

/// Its arguments are a key and a value, which it either sets or compares.
template <bool sets>
class EntryLeaf final : public StockLeaf {
public:
    explicit EntryLeaf(Builder& builder) : StockLeaf{builder} {
        if (value_.empty()) reject_argument(1, "a value");
    }

private:
    Status work() override {
        if (sets) write_entry(object, key_, value_.to_c());
        return sets || same_value(read_entry(object, key_.id), value_.to_c()) ? Status::success : Status::failure;
    }

    std::string key_text_ = text_argument(0);
    Name key_{key_text_};
    Value value_ = value_argument(1);
};

} // namespace

void define_plain_leaves(Store& store) {
    define_node<Wait>(store, "wait");
    define_node<EntryLeaf<true>>(store, "set");
    define_node<EntryLeaf<false>>(store, "equals");
}

} // namespace steeple::host
