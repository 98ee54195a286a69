#include "body/step_order.hpp"

#include "base/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace steeple::host {
namespace {

const char* relation(const StepEdit& edit) {
    if (edit.side == STEEPLE_REPLACE) return edit.removal ? "removes" : "replaces";
    return edit.side == STEEPLE_BEFORE ? "runs before" : "runs after";
}

class Ordering {
public:
    explicit Ordering(std::span<const StepEdit> edits) : edits_{edits}, attached_(edits.size()), seen_(edits.size()) {
        order.replaced.resize(edits.size());
        for (std::size_t i = 0; i < edits.size(); ++i)
            if (!edits[i].removal) by_name_[edits[i].name] = i;
        for (std::size_t i = 0; i < edits.size(); ++i)
            if (const auto anchor = anchor_of(i)) attached_[*anchor].push_back(i);
        for (std::size_t i = 0; i < edits.size(); ++i)
            if (edits[i].side == STEEPLE_APPEND) lay_out(i);
        for (std::size_t i = 0; i < edits.size(); ++i)
            if (!seen_[i]) explain(i);
    }

    StepOrder order;

private:
    [[nodiscard]] std::optional<std::size_t> anchor_of(std::size_t edit) const {
        const auto found = by_name_.find(edits_[edit].anchor);
        if (edits_[edit].side == STEEPLE_APPEND || found == by_name_.end()) return {};
        return found->second;
    }

    /// A step and all that have replaced it, directly or not, share one place, and the newest of them fills it.
    void lay_out(std::size_t step) {
        std::vector<std::size_t> sharers{step};
        for (std::size_t i = 0; i < sharers.size(); ++i)
            for (const std::size_t edit : attached_[sharers[i]])
                if (edits_[edit].side == STEEPLE_REPLACE) sharers.push_back(edit);
        std::sort(sharers.begin() + 1, sharers.end());

        std::optional<std::size_t> occupant;
        std::vector<std::size_t> neighbours;
        for (const std::size_t sharer : sharers) {
            seen_[sharer] = true;
            order.replaced[sharer] = occupant;
            occupant = edits_[sharer].removal ? std::nullopt : std::optional{sharer};
            neighbours.insert(neighbours.end(), attached_[sharer].begin(), attached_[sharer].end());
        }
        std::sort(neighbours.begin(), neighbours.end());

        for (const std::size_t edit : neighbours)
            if (edits_[edit].side == STEEPLE_BEFORE) lay_out(edit);
        if (occupant) {
            order.running.push_back(*occupant);
            for (const std::size_t sharer : sharers) order.occupants[edits_[sharer].name] = *occupant;
        }
        for (const std::size_t edit : neighbours)
            if (edits_[edit].side == STEEPLE_AFTER) lay_out(edit);
    }

    /// Follows anchors from a step that found no place, to the unknown name or the cycle that is the cause.
    void explain(std::size_t edit) {
        std::vector<std::size_t> path;
        for (std::optional<std::size_t> next = edit; next; next = anchor_of(*next)) {
            if (const auto again = std::find(path.begin(), path.end(), *next); again != path.end())
                return explain_cycle({again, path.end()});
            if (seen_[*next]) return; // already explained
            seen_[*next] = true;
            path.push_back(*next);
        }
        const StepEdit& lost = edits_[path.back()];
        if (lost.optional) return;
        std::vector<std::string> names;
        for (const auto& known : by_name_)
            if (known.first != lost.name) names.emplace_back(known.first);
        const std::string subject = lost.removal ? "it" : fmt::format("step '{}'", lost.name);
        order.problems.push_back({fmt::format("{} {} '{}', which does not exist.{}", subject, relation(lost),
                                              lost.anchor, did_you_mean(lost.anchor, names)),
                                  {lost.owner}});
    }

    void explain_cycle(std::span<const std::size_t> cycle) {
        OrderProblem problem{"steps are anchored in a cycle: ", {}};
        for (const std::size_t edit : cycle) {
            problem.message +=
                fmt::format("'{}' (from '{}') {} ", edits_[edit].name, edits_[edit].owner, relation(edits_[edit]));
            problem.owners.push_back(edits_[edit].owner);
        }
        problem.message +=
            fmt::format("'{}'. Anchor one of them to a step outside the cycle.", edits_[cycle.front()].name);
        order.problems.push_back(std::move(problem));
    }

    std::span<const StepEdit> edits_;
    std::map<std::string_view, std::size_t> by_name_;
    /// For each step, the edits anchored to it.
    std::vector<std::vector<std::size_t>> attached_;
    std::vector<bool> seen_;
};

} // namespace

StepOrder order_steps(std::span<const StepEdit> edits) { return Ordering{edits}.order; }

} // namespace steeple::host
