#include "body/step_list.hpp"

#include "state/builder.hpp"

#include <fmt/format.h>

namespace steeple::host {

Step::Step(Builder& builder) : Native{builder, family_id} {
    static_cast<void>(edit()); // a save's arguments may be of other types
}

StepEdit Step::edit() const {
    return {object.name,
            object.creator != nullptr ? object.creator->id : "",
            static_cast<std::uint32_t>(object.argument(0).number()),
            object.argument(1).text(),
            object.argument(2).boolean(),
            is_removal()};
}

void Step::check_destroy() const {
    throw Error{
        fmt::format("step '{}' may be an anchor, so it cannot be destroyed. Remove it from its body.", object.name)};
}

std::vector<StepEdit> StepList::edits() const {
    std::vector<StepEdit> all;
    for (const Object* child : body_.children)
        if (const Step* step = child->as<Step>()) all.push_back(step->edit());
    return all;
}

void StepList::refresh() {
    if (!std::exchange(stale_, false)) return;
    objects_.clear();
    objects_.reserve(body_.children.size());
    std::uint64_t key = 0;
    for (Object* child : body_.children) {
        const Step* step = child->as<Step>();
        if (step == nullptr) continue;
        objects_.push_back(child);
        const StepEdit edit = step->edit();
        for (const std::string* name : {&edit.name, &edit.owner, &edit.anchor})
            key = mix(key, steeple_id_of(name->c_str()));
        key = mix(mix(mix(key, edit.side), edit.optional ? 1 : 0), edit.removal ? 1 : 0);
    }
    constexpr std::size_t most_kept = 64;
    if (orders_.size() > most_kept) orders_.clear();
    auto& known = orders_[key];
    if (known == nullptr) known = std::make_shared<const StepOrder>(order_steps(edits()));
    order_ = known;
    running_.resize(order_->running.size());
    std::ranges::transform(order_->running, running_.begin(), [&](std::size_t step) { return objects_[step]; });
}

const std::vector<Object*>& StepList::running() {
    refresh();
    return running_;
}

const std::vector<OrderProblem>& StepList::problems() {
    refresh();
    return order_->problems;
}

Object* StepList::find(const std::string& name) {
    refresh();
    const auto found = order_->occupants.find(name);
    return found != order_->occupants.end() ? objects_[found->second] : nullptr;
}

void StepList::link_replacements() {
    refresh();
    for (std::size_t i = 0; i < objects_.size(); ++i)
        objects_[i]->as<Step>()->replaced = order_->replaced[i] ? objects_[*order_->replaced[i]] : nullptr;
}

Object& StepList::place(Kind& kind, Owner& creator, const StepEdit& edit) {
    if (body_.children.size() >= limit)
        throw Error{fmt::format("cannot add step '{}': a body holds at most {}", edit.name, limit)};

    // The name of a removed step may be used again. The new step then takes over as that anchor.
    std::vector<Object*> superseded;
    for (Object* child : body_.children)
        if (const Step* step = child->as<Step>();
            step != nullptr && !edit.removal && (step->is_removal() ? step->anchor() : child->name) == edit.name)
            superseded.push_back(child);
    const auto removals = std::count_if(superseded.begin(), superseded.end(),
                                        [](const Object* old) { return old->as<Step>()->is_removal(); });
    if (removals == std::ssize(superseded))
        superseded.clear(); // they are waiting for this step, which a later mod brings
    else if (removals == 0)
        throw Error{fmt::format("the body already has a step '{}', from '{}'. Give this one another name.", edit.name,
                                superseded.front()->creator->id)};

    if (!body_.store.setting_up && edit.side != STEEPLE_APPEND) {
        std::vector<StepEdit> trial = edits();
        for (const Object* old : superseded)
            std::erase_if(trial, [&](const StepEdit& it) { return it.name == old->name; });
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
        return step != nullptr && step->is_removal() && step->anchor() == name;
    };
    if (find(name) == nullptr && std::any_of(body_.children.begin(), body_.children.end(), names_it)) return;
    place(body_.store.kind(Step::removal_kind), creator,
          {"removal of " + name, creator.id, STEEPLE_REPLACE, name, false, true});
}

} // namespace steeple::host
