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

    const StepEdit edit;
    /// What `run_replaced` runs, as of the start of this tick.
    Object* replaced = nullptr;
};

class StepList {
public:
    static constexpr std::size_t limit = 2048;

    explicit StepList(Object& body) : body_{body} {}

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
    bool stale_ = true;
    std::vector<Object*> objects_;
    std::vector<Object*> running_;
    StepOrder order_;
};

} // namespace steeple::host
