// From the description of a plan to its nodes, and changes to those nodes.
#pragma once

#include "behaviour/plans/node.hpp"

namespace steeple::host {

/// In a plan that wraps a node, the leaf that stands for that node. It is never built.
inline constexpr std::string_view placeholder_kind = "steeple.wrapped";

/// Registers the stock nodes and what goes with them.
void define_plans(Store& store);

/// Throws if the array is not one whole plan, or is past a limit. An empty array gives a plan without a kind.
Plan read_plan(steeple_plan flat);
/// Throws an Error that names `source` and the place in it.
Plan plan_from_json(Store& store, std::string_view json, const std::string& source);
/// The description of nodes that exist.
Plan plan_of(Node& node);

/// Builds a plan as the last child of `holder`. Throws, and leaves nothing behind, if it is not valid.
Node& instantiate(const Plan& plan, Object& holder, Owner& creator);
/// Throws if the plan's root has the wrong arguments or number of children.
void check_node(Store& store, const Plan& plan);
/// Halts and destroys the holder's old plan, if any. Throws, and changes nothing, if the new one is not valid.
Node& set_plan(Object& holder, const Plan& plan, Owner& creator);
/// Gives the root of what it added, if anything. Throws, and changes nothing, if the result would not be valid.
Node* edit_plan(Node& node, std::uint32_t edit, const Plan& plan, std::size_t index, Owner& creator);
Node* find_node(Object& under, Id name);

/// Holds a plan that gets single ticks: an act's condition, or an action's handler.
class OneShot final : public Native {
public:
    static constexpr auto condition_kind = "steeple.condition";
    static constexpr Id family_id = steeple_id_of(condition_kind);

    explicit OneShot(Builder& builder) : Native{builder, family_id} {}
    /// Makes one under `parent`.
    static OneShot& create(const char* kind, const std::string& name, const Plan& plan, Object& parent, Owner& creator);
    /// Ticks the plan and halts whatever is then running.
    Status run();
    void on_destroying() override;
};

} // namespace steeple::host
