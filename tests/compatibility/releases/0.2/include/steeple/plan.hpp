// Plans: what behaviour trees, task graphs and actors' actions are built from. steeple/nodes.hpp has the builder.
#pragma once

#include <steeple/component.hpp>

namespace steeple {

enum class Status : std::uint32_t {
    /// Only as a last result: the node has not been ticked yet, or was halted.
    idle = STEEPLE_IDLE,
    running = STEEPLE_RUNNING,
    success = STEEPLE_SUCCESS,
    failure = STEEPLE_FAILURE,
    skipped = STEEPLE_SKIPPED,
};

/// How a leaf or an act ended.
enum class Outcome : std::uint32_t {
    pending = STEEPLE_OUTCOME_PENDING,
    success = STEEPLE_OUTCOME_SUCCESS,
    failure = STEEPLE_OUTCOME_FAILURE,
    interrupted = STEEPLE_OUTCOME_INTERRUPTED,
    retry = STEEPLE_OUTCOME_RETRY,
};

/// A node and the plans of its children. It is only a description, and belongs to no world.
struct Plan {
    std::string kind = {};
    std::vector<Value> arguments = {};
    std::vector<Plan> children = {};
    std::string name = {};
    /// Registers `kind`, for a leaf that is written in place.
    std::function<void(const WorldView&)> define = {};

    /// Gives the node the name that mods and the inspector know it by.
    [[nodiscard]] Plan named(std::string new_name) const {
        Plan renamed = *this;
        renamed.name = std::move(new_name);
        return renamed;
    }
    /// Appends a child, to build a plan in a loop.
    Plan& add(Plan child) {
        children.push_back(std::move(child));
        return *this;
    }
};

namespace detail {

/// A plan as the C interface takes it, with its leaves defined. Borrows from the plan.
class FlatPlan {
public:
    FlatPlan(const WorldView& world, const Plan& plan) {
        std::vector<const Plan*> to_visit;
        if (!plan.kind.empty()) to_visit.push_back(&plan);
        while (!to_visit.empty()) {
            const Plan& node = *to_visit.back();
            to_visit.pop_back();
            if (node.define) node.define(world);
            auto& values = arguments_.emplace_back();
            for (const Value& argument : node.arguments) values.push_back(argument.to_c());
            nodes_.push_back({node.kind.c_str(), node.name.empty() ? nullptr : node.name.c_str(),
                              static_cast<std::uint32_t>(node.children.size()),
                              static_cast<std::uint32_t>(values.size()), values.data()});
            for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
                to_visit.push_back(&*child);
        }
    }
    operator steeple_plan() const { return {nodes_.data(), static_cast<std::uint32_t>(nodes_.size())}; }

private:
    std::deque<std::vector<steeple_value>> arguments_;
    std::vector<steeple_node> nodes_;
};

inline Plan unflatten(const steeple_node*& next) {
    const steeple_node& node = *next++;
    Plan plan{.kind = node.kind, .name = node.name != nullptr ? node.name : ""};
    for (std::uint32_t i = 0; i < node.argument_count; ++i) plan.arguments.push_back(Value::from_c(node.arguments[i]));
    for (std::uint32_t i = 0; i < node.child_count; ++i) plan.add(unflatten(next));
    return plan;
}

} // namespace detail

/// Reads a plan from JSON text (see docs/trees.md). Its leaves must be defined. `source` names it in errors.
inline Plan parse_plan(const WorldView& world, const std::string& json, const std::string& source = "plan") {
    const steeple_node* next =
        detail::call(world.c_world(), world.c_world()->plans->parse, json.c_str(), source.c_str()).nodes;
    return detail::unflatten(next);
}

/// The variables of one run of a plan, or of one subtree. A key keeps the type that it is first given.
class Blackboard {
public:
    Blackboard(steeple_world* world, Handle user) : world_{world}, user_{user} {}

    /// Empty if the key has not been set.
    [[nodiscard]] Value get(Name key) const {
        return Value::from_c(detail::call(world_, world_->plans->read, user_, key));
    }
    void set(Name key, const Value& value) const {
        const steeple_value plain = value.to_c();
        detail::call(world_, world_->plans->write, user_, key, &plain);
    }

private:
    steeple_world* world_;
    Handle user_;
};

/// A view of any node of a plan that is in a world. Edits are legal between the plan's updates, and halt the edited
/// composite first.
class Node : public Object {
public:
    static constexpr auto type = "steeple.node";
    using Object::Object;

    [[nodiscard]] Status last_result() const { return Status{ask(c_world()->plans->last_result)}; }
    [[nodiscard]] Blackboard blackboard() const { return {c_world(), handle()}; }
    /// Empty for a root.
    [[nodiscard]] Ref<Node> parent() const { return Ref<Object>{c_world(), info().parent}.as<Node>(); }
    [[nodiscard]] std::vector<Ref<Node>> children() const { return detail::find_all<Node>(c_world(), handle(), false); }

    /// Stops what is running at and under this node.
    void halt() const { ask(c_world()->plans->halt, false); }
    /// Halts it, and rewinds the nodes that remember their progress too.
    void reset() const { ask(c_world()->plans->halt, true); }
    /// For a part of a task graph: stops it, and the graph goes on as if it were done.
    void cancel() const { ask(c_world()->plans->cancel); }

    Ref<Node> insert_child(std::uint32_t index, const Plan& plan) const {
        return edit(STEEPLE_EDIT_INSERT, plan, index);
    }
    Ref<Node> append_child(const Plan& plan) const { return insert_child(UINT32_MAX, plan); }
    /// This node's name goes on finding its replacement.
    Ref<Node> replace(const Plan& plan) const { return edit(STEEPLE_EDIT_REPLACE, plan); }
    /// The plan takes this node's place, and this node that of its `wrapped()` leaf.
    Ref<Node> wrap(const Plan& plan) const { return edit(STEEPLE_EDIT_WRAP, plan); }
    void remove() const { edit(STEEPLE_EDIT_REMOVE, {}); }

private:
    Ref<Node> edit(std::uint32_t how, const Plan& plan, std::uint32_t index = 0) const {
        return {c_world(), ask(c_world()->plans->edit, how, detail::FlatPlan{world(), plan}, index)};
    }
};

/// The base of your own leaves: a tree's actions and conditions, a graph's tasks and an action's steps.
/// Each place in a plan has its own instance, which reads that place's values with `argument()`.
class Leaf : public Node, public Stateful {
public:
    /// Its first tick.
    virtual Status enter() { return tick(); }
    /// Each later tick while it is running.
    virtual Status tick() { return Status::success; }
    /// Once for each `enter`. The outcome is `interrupted` when it is halted or cancelled while running.
    virtual void exit(Outcome /*outcome*/) {}
    /// Its request was displaced while it was running.
    virtual void suspend() {}
    virtual void resume() {}

    static constexpr std::uint32_t role = STEEPLE_ROLE_LEAF;
    template <class T>
    static steeple_leaf_hooks hooks() {
        steeple_leaf_hooks table{sizeof table, nullptr, nullptr, nullptr, nullptr, nullptr, 0, 0};
        table.tick = [](void* self) {
            return detail::raw(detail::run_hook<T, Leaf>(self, STEEPLE_HOOK(T, Leaf, tick), Status::failure));
        };
        if constexpr (!STEEPLE_INHERITS(T, Leaf, enter))
            table.enter = [](void* self) {
                return detail::raw(detail::run_hook<T, Leaf>(
                    self, [](auto& it) { return it.enter(); }, Status::failure));
            };
        if constexpr (!STEEPLE_INHERITS(T, Leaf, exit))
            table.exit = [](void* self, std::uint32_t outcome) {
                detail::run_hook<T, Leaf>(self, [=](auto& it) { it.exit(Outcome{outcome}); });
            };
        table.suspend = [](void* self) { detail::run_hook<T, Leaf>(self, [](auto& it) { it.suspend(); }); };
        table.resume = [](void* self) { detail::run_hook<T, Leaf>(self, [](auto& it) { it.resume(); }); };
        return table;
    }
};

/// The base of your own composites and decorators. When it ends or is halted, so are its running children.
class BranchNode : public Leaf {
public:
    /// Declare your own. A decorator has 1 for both.
    static constexpr std::uint32_t least_children = 1, most_children = STEEPLE_PLAN_NODE_LIMIT;

    [[nodiscard]] std::uint32_t child_count() const { return ask(c_world()->plans->child_count); }
    /// Legal in `enter` and `tick`.
    Status tick_child(std::uint32_t index = 0) const { return Status{ask(c_world()->plans->tick_child, index)}; }

    template <class T>
    static steeple_leaf_hooks hooks() {
        steeple_leaf_hooks table = Leaf::hooks<T>();
        table.least_children = T::least_children;
        table.most_children = T::most_children;
        return table;
    }
};

/// What holds a running plan and its blackboard.
class PlanHolder : public Object {
public:
    using Object::Object;

    [[nodiscard]] Ref<Node> root() const { return detail::find<Node>(c_world(), handle(), false); }
    [[nodiscard]] Blackboard blackboard() const { return {c_world(), handle()}; }
    /// The first node of that name, or the one that replaced it.
    [[nodiscard]] Ref<Node> find(const std::string& name) const {
        return detail::noting_miss(Ref<Node>{c_world(), ask(c_world()->plans->find_node, name.c_str())}, handle(),
                                   "the node", name.c_str());
    }
    /// The first node of a class or of a kind: depth first, parents first.
    template <class T>
    [[nodiscard]] Ref<T> find() const {
        return detail::find<T>(c_world(), handle(), true);
    }
    [[nodiscard]] Ref<Node> find_kind(Name node_kind) const {
        const steeple_search search{node_kind.id, 0, {}, true};
        return {c_world(), ask(c_world()->objects->find, &search)};
    }
    /// Like `find`, but throws if there is none.
    [[nodiscard]] Ref<Node> at(const std::string& name) const {
        if (const auto node = find(name)) return node;
        throw Error{"there is no node '" + name + "'. These are the nodes:\n" + describe()};
    }
};

/// A component that ticks its root once per tick.
class BehaviourTreeComp : public PlanHolder {
public:
    static constexpr auto kind = "steeple.tree";
    using PlanHolder::PlanHolder;

    /// Halts and destroys the old root. Throws, and changes nothing, if the plan is not valid.
    Ref<Node> set_root(const Plan& plan) const {
        return {c_world(), ask(c_world()->plans->set_root, detail::FlatPlan{world(), plan})};
    }
};

/// Gives an entity a tree.
inline Ref<BehaviourTreeComp> add_tree(const Ref<Entity>& entity, const Plan& plan) {
    const auto tree = entity->add<BehaviourTreeComp>();
    try {
        tree->set_root(plan);
    } catch (const Error&) {
        tree->destroy();
        throw;
    }
    return tree;
}

} // namespace steeple
