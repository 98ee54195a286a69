#include "body/step_list.hpp"

#include "state/builder.hpp"

#include <fmt/format.h>

namespace steeple::host {

Step::Step(Builder& builder)
    : Native{builder, family_id}, edit{{},
                                       {},
                                       static_cast<std::uint32_t>(object.argument(0).number()),
                                       object.argument(1).text(),
                                       object.argument(2).boolean(),
                                       object.role() != STEEPLE_ROLE_STEP} {}

void Step::check_destroy() const {
    throw Error{
        fmt::format("step '{}' may be an anchor, so it cannot be destroyed. Remove it from its body.", object.name)};
}

std::vector<StepEdit> StepList::edits() const {
    std::vector<StepEdit> all;
    for (const Object* child : body_.children) {
        const Step* step = child->as<Step>();
        if (step == nullptr) continue;
        all.push_back(step->edit);
        all.back().name = child->name;
        all.back().owner = child->creator->id;
    }
    return all;
}

void StepList::refresh() {
    if (!std::exchange(stale_, false)) return;
    objects_.clear();
    for (Object* child : body_.children)
        if (child->as<Step>() != nullptr) objects_.push_back(child);
    order_ = order_steps(edits());
    running_.clear();
    for (const std::size_t step : order_.running) running_.push_back(objects_[step]);
}

const std::vector<Object*>& StepList::running() {
    refresh();
    return running_;
}

const std::vector<OrderProblem>& StepList::problems() {
    refresh();
    return order_.problems;
}

Object* StepList::find(const std::string& name) {
    refresh();
    const auto found = order_.occupants.find(name);
    return found != order_.occupants.end() ? objects_[found->second] : nullptr;
}

void StepList::link_replacements() {
    refresh();
    for (std::size_t i = 0; i < objects_.size(); ++i)
        objects_[i]->as<Step>()->replaced = order_.replaced[i] ? objects_[*order_.replaced[i]] : nullptr;
}

Object& StepList::place(Kind& kind, Owner& creator, const StepEdit& edit) {
    if (body_.children.size() >= limit)
        throw Error{fmt::format("cannot add step '{}': a body holds at most {}", edit.name, limit)};

    // The name of a removed step may be used again. The new step then takes over as that anchor.
    const auto is_superseded = [&](const std::string& name, const StepEdit& old) {
        return !edit.removal && (old.removal ? old.anchor : name) == edit.name;
    };
    std::vector<Object*> superseded;
    for (Object* child : body_.children)
        if (const Step* step = child->as<Step>(); step != nullptr && is_superseded(child->name, step->edit))
            superseded.push_back(child);
    const auto removals = std::count_if(superseded.begin(), superseded.end(),
                                        [](const Object* old) { return old->as<Step>()->edit.removal; });
    if (removals == std::ssize(superseded))
        superseded.clear(); // they are waiting for this step, which a later mod brings
    else if (removals == 0)
        throw Error{fmt::format("the body already has a step '{}', from '{}'. Give this one another name.", edit.name,
                                superseded.front()->creator->id)};

    if (!body_.store.setting_up && edit.side != STEEPLE_APPEND) {
        std::vector<StepEdit> trial = edits();
        if (!superseded.empty())
            std::erase_if(trial, [&](const StepEdit& old) { return is_superseded(old.name, old); });
        trial.push_back(edit);
        for (const OrderProblem& problem : order_steps(trial).problems) {
            const auto is_same = [&](const OrderProblem& old) {
                return old.owners == problem.owners && old.message == problem.message;
            };
            if (std::none_of(problems().begin(), problems().end(), is_same)) throw Error{problem.message};
        }
    }
    Object& placed = body_.store.create(kind, body_, creator, edit.name, {edit.side, edit.anchor, edit.optional});
    for (Object* old : superseded) body_.store.destroy(*old);
    return placed;
}

void StepList::remove(Owner& creator, const std::string& name) {
    const auto names_it = [&](const Object* child) {
        const Step* step = child->as<Step>();
        return step != nullptr && step->edit.removal && step->edit.anchor == name;
    };
    if (find(name) == nullptr && std::any_of(body_.children.begin(), body_.children.end(), names_it)) return;
    place(body_.store.kind(Step::removal_kind), creator,
          {"removal of " + name, creator.id, STEEPLE_REPLACE, name, false, true});
}

} // namespace steeple::host
