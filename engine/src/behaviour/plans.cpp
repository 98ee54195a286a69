#include "behaviour/plans.hpp"

#include "behaviour/blackboard.hpp"
#include "behaviour/leaves.hpp"

#include <fmt/core.h>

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

[[noreturn]] void throw_too_deep(const std::string& name) {
    throw Error{fmt::format("node '{}' is nested past the limit of {} levels. Flatten the plan.", name,
                            int{STEEPLE_PLAN_DEPTH_LIMIT})};
}

Plan read_node(std::span<const steeple_node>& rest, int depth) {
    if (rest.empty() || rest.front().kind == nullptr) throw Error{"a plan has fewer nodes than its child counts say"};
    const steeple_node& node = rest.front();
    rest = rest.subspan(1);
    Plan plan{.kind = node.kind, .name = node.name != nullptr ? node.name : ""};
    if (depth > STEEPLE_PLAN_DEPTH_LIMIT) throw_too_deep(plan.name.empty() ? plan.kind : plan.name);
    for (std::uint32_t i = 0; i < node.argument_count; ++i) plan.arguments.push_back(Value::from_c(node.arguments[i]));
    for (std::uint32_t i = 0; i < node.child_count; ++i) plan.add(read_node(rest, depth + 1));
    return plan;
}

Object& create_node(const Plan& plan, Object& parent, Owner& creator) {
    if (plan.kind.empty()) throw Error{"a plan is empty where a node is needed"};
    Kind& kind = parent.store.kind(plan.kind);
    if (kind.recipe->code.role != STEEPLE_ROLE_LEAF)
        throw Error{fmt::format("'{}' is not a kind of node, so it cannot be in a plan", plan.kind)};
    const bool is_stock = plan.kind.starts_with(stock_prefix);
    const std::string name = !plan.name.empty() ? plan.name : plan.kind.substr(is_stock ? stock_prefix.size() : 0);
    if (kind.owner->presence > std::max(parent.presence, creator.presence))
        throw Error{fmt::format("leaf '{}' is not part of the simulation, so it cannot be in its plans", plan.kind)};
    return parent.store.create(kind, parent, creator, name, plan.arguments);
}

void create_children(const Plan& plan, Object& node, Owner& creator) {
    node.as<Node>()->check_child_count(plan.children.size());
    for (const Plan& child : plan.children) create_children(child, create_node(child, node, creator), creator);
}

int height_of(Node& node) {
    int height = 0;
    for (Node* child : node.children()) height = std::max(height, height_of(*child));
    return height + 1;
}

int depth_of(const Node* node) { return node != nullptr ? 1 + depth_of(node->parent()) : 0; }

Node& placeholder_in(Node& wrapper) {
    std::vector<Node*> found;
    walk(wrapper.object, [&](const Object& object) {
        if (object.kind.recipe->kind == "steeple.wrapped") found.push_back(object.as<Node>());
        return true;
    });
    if (found.size() != 1 || found.front() == &wrapper)
        throw Error{fmt::format("a plan that wraps a node needs one wrapped() leaf inside it, but '{}' has {}",
                                wrapper.object.name, found.size())};
    return *found.front();
}

/// Halts a composite, and has it start from its first child.
void prepare_for_edit(Node& node) {
    node.stop();
    node.rewind();
    if (!node.object.alive)
        throw Error{fmt::format("node '{}' was destroyed while it was being halted", node.object.name)};
}

/// `added` is aside, under the plan's holder, and is checked before anything changes.
void splice(Node& node, std::uint32_t edit, Node& added, std::size_t index, Owner& creator) {
    Store& store = node.store;
    Node* placeholder = edit == STEEPLE_EDIT_WRAP ? &placeholder_in(added) : nullptr;
    const int above = depth_of(edit == STEEPLE_EDIT_INSERT ? &node : node.parent());
    const int wrapped_height = placeholder != nullptr ? depth_of(placeholder->parent()) + height_of(node) : 0;
    if (above + std::max(height_of(added), wrapped_height) > STEEPLE_PLAN_DEPTH_LIMIT)
        throw_too_deep(added.object.name);

    if (edit == STEEPLE_EDIT_INSERT) {
        node.check_child_count(node.children().size() + 1);
        prepare_for_edit(node);
        return store.move(added.object, node.object,
                          index < node.children().size() ? node.children()[index]->object.index : SIZE_MAX);
    }
    prepare_for_edit(node.parent() != nullptr ? *node.parent() : node);
    store.move(added.object, *node.object.parent, node.object.index);
    if (placeholder != nullptr) {
        store.move(node.object, *placeholder->object.parent, placeholder->object.index);
        return store.destroy(placeholder->object);
    }
    store.create(store.kind(Alias::kind), added.object, creator, node.object.name);
    for (const Object* child : node.object.children)
        if (child->as<Alias>() != nullptr) store.create(store.kind(Alias::kind), added.object, creator, child->name);
    store.destroy(node.object);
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
    Plan plan{.kind = node.object.kind.recipe->kind, .arguments = node.object.arguments, .name = node.object.name};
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

Node* edit_plan(Node& node, std::uint32_t edit, const Plan& plan, std::size_t index, Owner& creator) {
    if (node.is_updating())
        throw Error{fmt::format("cannot edit node '{}' while its plan is updating. Edit it between updates.",
                                node.object.name)};
    if (edit == STEEPLE_EDIT_REMOVE) {
        if (node.parent() == nullptr)
            throw Error{fmt::format("node '{}' is the root, so it cannot be removed. Replace it.", node.object.name)};
        node.parent()->check_child_count(node.parent()->children().size() - 1);
        prepare_for_edit(*node.parent());
        node.store.destroy(node.object);
        return nullptr;
    }
    Node& added = instantiate(plan, *node.root().object.parent, creator);
    try {
        splice(node, edit, added, index, creator);
    } catch (const Error&) {
        node.store.destroy(added.object);
        throw;
    }
    return &added;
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
    Run once;
    const Status result = root->update(once);
    root->stop();
    return result;
}

void OneShot::on_destroying() {
    if (Node* root = Node::root_in(object)) root->stop();
}

} // namespace steeple::host
