#include "behaviour/plans/plans.hpp"

#include "behaviour/plans/blackboard.hpp"
#include "behaviour/plans/leaves.hpp"
#include "behaviour/plans/task_graph.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple::host {
namespace {

constexpr std::string_view stock_prefix = "steeple.";

/// Gives its parent, a node, one more name: that of a node which it replaced.
class Alias final : public Native {
public:
    static constexpr auto kind = "steeple.alias";
    static constexpr Id family_id = steeple_id_of(kind);
    explicit Alias(Builder& builder) : Native{builder, family_id} {}
};

std::string name_of(const Plan& plan) {
    if (!plan.name.empty()) return plan.name;
    return plan.kind.substr(plan.kind.starts_with(stock_prefix) ? stock_prefix.size() : 0);
}

[[noreturn]] void throw_too_deep(const std::string& name) {
    throw Error{fmt::format("node '{}' is nested past the limit of {} levels. Flatten the plan.", name,
                            int{STEEPLE_PLAN_DEPTH_LIMIT})};
}

Plan read_node(std::span<const steeple_node>& rest, int depth) {
    if (rest.empty() || rest.front().kind == nullptr) throw Error{"a plan has fewer nodes than its child counts say"};
    const steeple_node& node = rest.front();
    rest = rest.subspan(1);
    Plan plan{.kind = node.kind, .name = node.name != nullptr ? node.name : ""};
    if (depth > STEEPLE_PLAN_DEPTH_LIMIT) throw_too_deep(name_of(plan));
    for (std::uint32_t i = 0; i < node.argument_count; ++i) plan.arguments.push_back(Value::from_c(node.arguments[i]));
    for (std::uint32_t i = 0; i < node.child_count; ++i) plan.add(read_node(rest, depth + 1));
    return plan;
}

/// Makes the plan's root alone. Throws, and leaves nothing behind, if that node is not valid.
Object& create_node(const Plan& plan, Object& parent, Owner& creator) {
    if (plan.kind.empty()) throw Error{"a plan is empty where a node is needed"};
    if (plan.kind == placeholder_kind)
        throw Error{fmt::format("node '{}' is wrapped(), which is only for a plan that wraps a node", name_of(plan))};
    Store& store = parent.store;
    Kind& kind = store.kind(plan.kind);
    if (kind.recipe->code.role != STEEPLE_ROLE_LEAF)
        throw Error{fmt::format("'{}' is not a kind of node or leaf, so it cannot be in a plan", plan.kind)};
    if (kind.owner->presence > std::max(parent.presence, creator.presence))
        throw Error{fmt::format("leaf '{}' is not part of the simulation, so it cannot be in its plans", plan.kind)};
    Object& made = store.create(kind, parent, creator, name_of(plan), plan.arguments);
    try {
        made.as<Node>()->check_argument_count();
        made.as<Node>()->check_child_count(plan.children.size());
    } catch (const Error&) {
        store.destroy(made);
        throw;
    }
    return made;
}

void create_children(const Plan& plan, Object& node, Owner& creator) {
    for (const Plan& child : plan.children) create_children(child, create_node(child, node, creator), creator);
}

/// `depth` is the level that the plan's root would be at.
void check_plan(Store& store, const Plan& plan, int depth) {
    if (depth > STEEPLE_PLAN_DEPTH_LIMIT) throw_too_deep(name_of(plan));
    check_node(store, plan);
    for (const Plan& child : plan.children) check_plan(store, child, depth + 1);
}

int depth_of(const Node* node) { return node != nullptr ? 1 + depth_of(node->parent()) : 0; }

/// The children to take, one per level, to get from a plan's root to a node in it.
using Path = std::vector<std::size_t>;

/// Puts `stand_in` in the place of each wrapped() leaf, and gives those places.
std::vector<Path> fill_placeholders(Plan& plan, const Plan& stand_in) {
    if (plan.kind == placeholder_kind) {
        plan = stand_in;
        return {Path{}};
    }
    std::vector<Path> all;
    for (std::size_t i = 0; i < plan.children.size(); ++i)
        for (Path& path : fill_placeholders(plan.children[i], stand_in)) {
            path.insert(path.begin(), i);
            all.push_back(std::move(path));
        }
    return all;
}

/// Halts a composite, and has it start from its first child. The only part of an edit that runs hooks.
void prepare_for_edit(Node& node) {
    node.stop();
    node.rewind();
    if (!node.object.alive)
        throw Error{fmt::format("node '{}' was destroyed while it was being halted", node.object.name)};
}

Node& insert_child(Node& parent, const Plan& plan, std::size_t index, Owner& creator) {
    parent.check_child_count(parent.children().size() + 1);
    check_plan(parent.store, plan, depth_of(&parent) + 1);
    prepare_for_edit(parent);
    const std::size_t place = index < parent.children().size() ? parent.children()[index]->object.index : SIZE_MAX;
    Node& added = instantiate(plan, parent.object, creator);
    parent.store.move(added.object, parent.object, place);
    return added;
}

/// Builds a plan just before a node that is about to leave its place.
Node& build_in_place_of(Node& node, const Plan& plan, Owner& creator) {
    check_plan(node.store, plan, depth_of(&node));
    prepare_for_edit(node.parent() != nullptr ? *node.parent() : node);
    Node& added = instantiate(plan, *node.object.parent, creator);
    node.store.move(added.object, *node.object.parent, node.object.index);
    return added;
}

Node& replace_node(Node& node, const Plan& plan, Owner& creator) {
    Store& store = node.store;
    Node& added = build_in_place_of(node, plan, creator);
    std::set<std::string> names{node.object.name};
    for (const Object* child : node.object.children)
        if (child->as<Alias>() != nullptr) names.insert(child->name);
    names.erase(added.object.name);
    for (const std::string& name : names) store.create(store.kind(Alias::kind), added.object, creator, name);
    store.destroy(node.object);
    return added;
}

/// The wrapper is built around a copy of the node, which gets it checked as a whole, and the node then ousts its copy.
Node& wrap_node(Node& node, Plan plan, Owner& creator) {
    const std::string name = name_of(plan);
    const std::vector<Path> places = fill_placeholders(plan, plan_of(node));
    if (places.size() != 1 || places.front().empty())
        throw Error{fmt::format("a plan that wraps '{}' needs exactly one wrapped() leaf below its root, '{}'",
                                node.object.name, name)};
    Node& added = build_in_place_of(node, plan, creator);
    Node* copy = &added;
    for (const std::size_t index : places.front()) copy = copy->children()[index];
    node.store.move(node.object, *copy->object.parent, copy->object.index);
    node.store.destroy(copy->object);
    return added;
}

void remove_node(Node& node) {
    if (node.parent() == nullptr)
        throw Error{fmt::format("node '{}' is the root, so it cannot be removed. Replace it.", node.object.name)};
    node.parent()->check_child_count(node.parent()->children().size() - 1);
    prepare_for_edit(*node.parent());
    node.store.destroy(node.object);
}

void check_editable(Node& node) {
    if (node.is_updating())
        throw Error{fmt::format("cannot edit node '{}' while its plan is updating. Edit it between updates.",
                                node.object.name)};
    // An edit rewinds, which would run finished tasks again.
    if (const TaskGraph* graph = node.object.nearest<TaskGraph>();
        graph != nullptr && graph->status() != GraphStatus::draft)
        throw Error{fmt::format("cannot edit node '{}': its task graph is finalised. Cancel it, or edit a draft.",
                                node.object.name)};
}

} // namespace

void define_plans(Store& store) {
    define_composites(store);
    define_decorators(store);
    define_plain_leaves(store);
    define_act_leaves(store);
    define_request_leaves(store);
    define_blackboard(store);
    store.define(Alias::kind, make_native<Alias>);
    store.define(OneShot::condition_kind, make_native<OneShot>);
    store.define(handler_kind, make_native<OneShot>);
}

Plan read_plan(steeple_plan flat) {
    if (flat.node_count == 0) return {};
    if (flat.node_count > STEEPLE_PLAN_NODE_LIMIT)
        throw Error{fmt::format("a plan has {} nodes, and the limit is {}. Split it.", flat.node_count,
                                int{STEEPLE_PLAN_NODE_LIMIT})};
    std::span rest{flat.nodes, flat.node_count};
    Plan plan = read_node(rest, 1);
    if (!rest.empty()) throw Error{"a plan has more nodes than its child counts say"};
    return plan;
}

Plan plan_of(Node& node) {
    Plan plan{.kind = node.object.kind.recipe->kind, .arguments = node.object.arguments(), .name = node.object.name};
    for (Node* child : node.children()) plan.add(plan_of(*child));
    return plan;
}

Node& instantiate(const Plan& plan, Object& holder, Owner& creator) {
    Object& root = create_node(plan, holder, creator);
    try {
        create_children(plan, root, creator);
    } catch (const Error&) {
        holder.store.destroy(root);
        throw;
    }
    return *root.as<Node>();
}

void check_node(Store& store, const Plan& plan) {
    Object& scratch = store.section(Presence::local); // what is made here leaves no mark on the simulation
    store.destroy(create_node(plan, scratch, *scratch.creator));
}

Node& set_plan(Object& holder, const Plan& plan, Owner& creator) {
    Node* old = Node::root_in(holder);
    if (old == nullptr) {
        check_plan(holder.store, plan, 1);
        return instantiate(plan, holder, creator);
    }
    check_editable(*old);
    Node& added = build_in_place_of(*old, plan, creator);
    holder.store.destroy(old->object);
    return added;
}

Node* edit_plan(Node& node, std::uint32_t edit, const Plan& plan, std::size_t index, Owner& creator) {
    check_editable(node);
    switch (edit) {
    case STEEPLE_EDIT_INSERT: return &insert_child(node, plan, index, creator);
    case STEEPLE_EDIT_REPLACE: return &replace_node(node, plan, creator);
    case STEEPLE_EDIT_WRAP: return &wrap_node(node, plan, creator);
    case STEEPLE_EDIT_REMOVE: remove_node(node); return nullptr;
    default: throw Error{fmt::format("{} is not a kind of edit", edit)};
    }
}

Node* find_node(Object& under, Id name) {
    Node* found = nullptr;
    walk(under, [&](const Object& object) {
        if (found == nullptr && object.name_id == name)
            found = (object.as<Alias>() != nullptr ? *object.parent : object).as<Node>();
        return found == nullptr;
    });
    return found;
}

OneShot& OneShot::create(const char* kind, const std::string& name, const Plan& plan, Object& parent, Owner& creator) {
    Object& holder = parent.store.create(parent.store.kind(kind), parent, creator, name);
    try {
        instantiate(plan, holder, creator);
    } catch (const Error&) {
        parent.store.destroy(holder);
        throw;
    }
    return *holder.as<OneShot>();
}

Status OneShot::run() {
    Node* root = Node::root_in(object);
    // A plan that sets itself off again is not entered twice.
    if (root == nullptr || !object.alive || root->is_updating()) return Status::failure;
    PlanRun once;
    const Status result = root->update(once);
    root->stop();
    return result;
}

void OneShot::on_destroying() {
    if (Node* root = Node::root_in(object)) root->stop();
}

} // namespace steeple::host
