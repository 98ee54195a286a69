// Works out a body's running order from the edits made to its list.
#pragma once

#include <steeple/basics.hpp>

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace steeple::host {

/// The placing of one step, or the removal of one.
struct StepEdit {
    std::string name;
    std::string owner;
    std::uint32_t side = STEEPLE_APPEND;
    std::string anchor;
    bool optional = false;
    /// A removal is a replacement by nothing.
    bool removal = false;
};

struct OrderProblem {
    std::string message;
    std::vector<std::string> owners;
};

/// Indices are into the edits.
struct StepOrder {
    std::vector<std::size_t> running;
    /// For each edit, the step that would run in its place had it not replaced it.
    std::vector<std::optional<std::size_t>> replaced;
    /// For each name whose place is not empty, the step that runs there.
    std::map<std::string, std::size_t> occupants;
    /// Unknown anchors and cycles. The steps involved are left out.
    std::vector<OrderProblem> problems;
};

/// `edits` are in the order they were made, and their names are unique.
StepOrder order_steps(std::span<const StepEdit> edits);

} // namespace steeple::host
