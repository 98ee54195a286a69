// The builder of plans. With `using namespace steeple::nodes`, a plan reads like what it does:
//
//     fallback(sequence(condition("sees_player", sees), perform("chase")), perform("patrol"))
//
// docs/trees.md, docs/task-graphs.md and docs/requests.md give each node's exact rule. Durations are in ticks.
#pragma once

#include <steeple/plan.hpp>

namespace steeple {
namespace detail {

template <class Function>
decltype(auto) call_leaf(const Function& function, Leaf& leaf) {
    if constexpr (std::invocable<const Function&, Leaf&>)
        return function(leaf);
    else
        return function();
}

/// Lets the copies of one plan be known for the same recipe, even if its function has captured a string.
template <class Function>
struct SharedFunction {
    std::shared_ptr<const void> owner;
    const Function* function;
    bool operator==(const SharedFunction& other) const {
        return function == other.function || same_argument(*function, *other.function);
    }
};

/// A function that returns nothing succeeds, and one that returns false gives `when_false`.
template <class Function, Status when_false>
class LeafFunction final : public Leaf {
public:
    explicit LeafFunction(const SharedFunction<Function>& shared) : function_{*shared.function} {}
    Status tick() override {
        using Result = decltype(call_leaf(function_, *this));
        if constexpr (std::is_void_v<Result>) {
            call_leaf(function_, *this);
            return Status::success;
        } else if constexpr (std::same_as<Result, Status>) {
            return call_leaf(function_, *this);
        } else {
            return call_leaf(function_, *this) ? Status::success : when_false;
        }
    }

private:
    const Function function_;
};

template <Status when_false, class Function>
Plan leaf_function(const std::string& kind, Function function) {
    const auto* kept = new Function(std::move(function));
    const SharedFunction<Function> shared{detail::share(kept), kept};
    return {.kind = kind, .define = [kind, shared](const WorldView& world) {
                world.define_as<LeafFunction<Function, when_false>>(kind, shared);
            }};
}

/// Inlined, it draws a false -Warray-bounds from g++ 12.
[[gnu::noinline]] inline Plan stock(const char* kind, std::vector<Plan> children, std::vector<Value> arguments = {}) {
    return {std::string{"steeple."} + kind, std::move(arguments), std::move(children)};
}

inline Value status_name(Status status) {
    constexpr std::array names{"idle", "running", "success", "failure", "skipped"};
    return names.at(raw(status));
}

} // namespace detail

namespace nodes {

// Leaves of your own. A function takes nothing or a `Leaf&`, and is registered under `kind`, so each kind needs its
// own name. It must not keep anything that changes: that belongs in the blackboard, or in a Leaf class.

/// A leaf of a kind that is already defined.
template <class... Arguments>
Plan leaf(const std::string& kind, const Arguments&... arguments) {
    return {kind, {Value{arguments}...}};
}
/// A leaf of your own class, which reads `arguments` with `argument()`.
template <std::derived_from<Leaf> T, class... Arguments>
Plan leaf(const Arguments&... arguments) {
    Plan plan = leaf(T::kind, arguments...);
    if constexpr (std::default_initializable<T>) plan.define = [](const WorldView& world) { world.define<T>(); };
    return plan;
}
/// A composite or a decorator of your own class.
template <std::derived_from<BranchNode> T, std::same_as<Plan>... Children>
Plan branch_node(Children... children) {
    Plan plan = leaf<T>();
    plan.children = {std::move(children)...};
    return plan;
}
/// The function returns a Status, a bool for success or failure, or nothing for success.
template <class Function>
Plan action(const std::string& kind, Function function) {
    return detail::leaf_function<Status::failure>(kind, std::move(function));
}
/// The function returns a bool, so a condition is never running.
template <class Function>
Plan condition(const std::string& kind, Function function) {
    static_assert(std::same_as<decltype(detail::call_leaf(function, std::declval<Leaf&>())), bool>);
    return action(kind, std::move(function));
}
/// Like `action`, but a bool says whether it is done.
template <class Function>
Plan task(const std::string& kind, Function function) {
    return detail::leaf_function<Status::running>(kind, std::move(function));
}
/// Registers a plan's leaves without running it, so that JSON and saves can name them.
inline void define_leaves(const WorldView& world, const Plan& plan) { const detail::FlatPlan defined{world, plan}; }

// Composites.

#define STEEPLE_COMPOSITE(name)                                                                                        \
    template <std::same_as<Plan>... Children>                                                                          \
    Plan name(Children... children) {                                                                                  \
        return detail::stock(#name, {std::move(children)...});                                                         \
    }

STEEPLE_COMPOSITE(sequence)
STEEPLE_COMPOSITE(fallback)
STEEPLE_COMPOSITE(reactive_sequence)
STEEPLE_COMPOSITE(reactive_fallback)
STEEPLE_COMPOSITE(sequence_with_memory)
/// Succeeds when all have, and fails as soon as one does.
STEEPLE_COMPOSITE(parallel)
/// Lets every child finish, and fails if one did.
STEEPLE_COMPOSITE(parallel_all)
STEEPLE_COMPOSITE(simultaneous)
STEEPLE_COMPOSITE(random_selector)
/// A condition, a branch, and optionally another for when it fails.
STEEPLE_COMPOSITE(if_then_else)
STEEPLE_COMPOSITE(while_do_else)
/// One after another; in a task graph, each from the tick after the one before it is done.
STEEPLE_COMPOSITE(seq)
/// All at once, until all are done. Write an empty one as `nodes::fork()`, because POSIX has a `fork()` too.
STEEPLE_COMPOSITE(fork)

#undef STEEPLE_COMPOSITE

/// A negative count -k means the number of children + 1 - k.
template <std::same_as<Plan>... Children>
Plan parallel(int successes, int failures, Children... children) {
    return detail::stock("parallel", {std::move(children)...}, {successes, failures});
}
template <std::same_as<Plan>... Children>
Plan parallel_all(int failures, Children... children) {
    return detail::stock("parallel_all", {std::move(children)...}, {failures});
}
/// Ticks the first case that equals the blackboard's value at `key`.
inline Plan switch_on(const std::string& key, const std::vector<std::pair<Value, Plan>>& cases, Plan otherwise) {
    Plan plan = detail::stock("switch", {}, {key});
    for (const auto& [value, branch] : cases) plan.add(branch).arguments.push_back(value);
    return plan.add(std::move(otherwise));
}

// Decorators.

inline Plan inverter(Plan child) { return detail::stock("inverter", {std::move(child)}); }
inline Plan force_success(Plan child) { return detail::stock("force_success", {std::move(child)}); }
inline Plan force_failure(Plan child) { return detail::stock("force_failure", {std::move(child)}); }
inline Plan keep_running_until_failure(Plan child) {
    return detail::stock("keep_running_until_failure", {std::move(child)});
}
inline constexpr int forever = -1;
inline Plan repeat(int successes, Plan child) { return detail::stock("repeat", {std::move(child)}, {successes}); }
inline Plan retry(int attempts, Plan child) { return detail::stock("retry", {std::move(child)}, {attempts}); }
inline Plan timeout(int ticks, Plan child) { return detail::stock("timeout", {std::move(child)}, {ticks}); }
inline Plan delay(int ticks, Plan child) { return detail::stock("delay", {std::move(child)}, {ticks}); }
/// After its child has finished once it gives `skipped` or, if it `remembers`, that result.
inline Plan run_once(Plan child, bool remembers = false) {
    return detail::stock("run_once", {std::move(child)}, {remembers});
}
inline Plan precondition(Plan check, Plan child, Status otherwise = Status::failure) {
    return detail::stock("precondition", {std::move(check), std::move(child)}, {detail::status_name(otherwise)});
}
inline Plan static_result(Status result) { return detail::stock("static", {}, {detail::status_name(result)}); }
inline Plan static_result(Status result, Plan child) { return static_result(result).add(std::move(child)); }
/// Gives its child a blackboard of its own, where each mapped key is another name for one of the outer blackboard.
inline Plan subtree(Plan child, const std::vector<std::pair<std::string, std::string>>& inner_to_outer = {}) {
    Plan plan = detail::stock("subtree", {std::move(child)});
    for (const auto& [inner, outer] : inner_to_outer) plan.arguments.insert(plan.arguments.end(), {inner, outer});
    return plan;
}
/// Runs its child with a task graph's timing, inside a tree or an action.
inline Plan task_graph(Plan child) { return detail::stock("staged", {std::move(child)}); }

// Stock leaves.

inline Plan wait(int ticks) { return leaf("steeple.wait", ticks); }
inline Plan set(const std::string& key, const Value& value) { return leaf("steeple.set", key, value); }
inline Plan equals(const std::string& key, const Value& value) { return leaf("steeple.equals", key, value); }
/// Stands for the node that `Node::wrap` wraps.
inline Plan wrapped() { return leaf("steeple.wrapped"); }

// Leaves about acts. `act` is a Ref, or the name of an act in the theater of the plan's entity.

/// Performs the act and runs until it ends. Halting the leaf aborts the act; so does suspending its request, which
/// performs it anew on resuming.
inline Plan perform(const Value& act) { return leaf("steeple.perform", act); }
/// Performs the act and does not wait: succeeds if it was accepted.
inline Plan start(const Value& act) { return leaf("steeple.start", act); }
/// Succeeds if the act is ongoing, and otherwise does as `start`.
inline Plan keep_up(const Value& act) { return leaf("steeple.keep_up", act); }
inline Plan is_ongoing(const Value& act) { return leaf("steeple.is_ongoing", act); }
/// Runs while the act is ongoing, whoever performed it. Succeeds if its last perform did.
inline Plan wait_for(const Value& act) { return leaf("steeple.wait_for", act); }

// Leaves about actors. `actor` is a Ref, an actor's name, or `self`.

/// The actor whose action this is, or else the one on the plan's entity.
inline constexpr Handle self{};

/// These three always succeed, so that a script goes on; `was_granted` tells what happened.
inline Plan request(const Value& actor, int priority, const std::string& action) {
    return leaf("steeple.request", actor, priority, action);
}
inline Plan await_start(const Value& actor, int priority, const std::string& action) {
    return leaf("steeple.await_start", actor, priority, action);
}
inline Plan await_completion(const Value& actor, int priority, const std::string& action) {
    return leaf("steeple.await_completion", actor, priority, action);
}
/// Fails if the last of those three was rejected or cancelled. The blackboard has the details, as the numbers
/// "request.state" (a RequestState) and "request.rejection" (a Rejection).
inline Plan was_granted() { return leaf("steeple.was_granted"); }
/// Runs until the actor is idle or its priority is at most this one.
inline Plan join(int priority, const Value& actor) { return leaf("steeple.join", actor, priority); }
/// Ends the actor's turn.
inline Plan yield() { return wait(1).named("yield"); }
inline Plan rollback(int priority) { return leaf("steeple.rollback", priority); }

} // namespace nodes
} // namespace steeple
