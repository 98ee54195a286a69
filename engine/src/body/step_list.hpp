// A body's list of steps. Each placing and each removal is a child object of the body, so the list is state, and
// taking a mod's objects away undoes its edits.
#pragma once

#include "body/step_order.hpp"
#include "state/store.hpp"

namespace steeple::host {

/// Its arguments are the side, the anchor and whether that is optional.
class Step final : public Native {
public:
    static constexpr auto type = "steeple.step";
    static constexpr auto removal_kind = "steeple.step_removal";
    static constexpr Id family_id = steeple_id_of(type);

    explicit Step(Builder& builder);
    void check_destroy() const override;

    [[nodiscard]] StepEdit edit() const;
    [[nodiscard]] bool is_removal() const { return object.role() != STEEPLE_ROLE_STEP; }
    [[nodiscard]] const std::string& anchor() const { return object.arguments()[1].text(); }

    /// What `run_replaced` runs, as of the start of this tick.
    Object* replaced = nullptr;
};

/// The orders that bodies have had lately, by a hash of the edits, so that bodies with the same list share one.
using StepOrders = std::unordered_map<std::uint64_t, std::shared_ptr<const StepOrder>>;

class StepList {
public:
    static constexpr std::size_t limit = 2048;

    StepList(Object& body, StepOrders& orders) : body_{body}, orders_{orders} {}

    /// Throws, and changes nothing, for a name in use and, once setup is over, for an unknown anchor or a cycle.
    Object& place(Kind& kind, Owner& creator, const StepEdit& edit);
    void remove(Owner& creator, const std::string& name);
    void invalidate() { stale_ = true; }

    /// Disabled steps included.
    [[nodiscard]] const std::vector<Object*>& running();
    [[nodiscard]] Object* find(const std::string& name);
    [[nodiscard]] const std::vector<OrderProblem>& problems();
    /// Updates each step's `replaced`.
    void link_replacements();

private:
    void refresh();
    [[nodiscard]] std::vector<StepEdit> edits() const;

    Object& body_;
    StepOrders& orders_;
    bool stale_ = true;
    std::vector<Object*> objects_;
    std::vector<Object*> running_;
    std::shared_ptr<const StepOrder> order_;
};

} // namespace steeple::host
