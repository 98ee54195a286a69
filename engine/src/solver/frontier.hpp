// The states that the search has found, which of them count as new, and which to try next.
#pragma once

#include "solver/goal_distance.hpp"
#include "solver/ledge_graph.hpp"

#include <deque>
#include <queue>

namespace steeple::solver {

using NodeId = std::uint32_t;

/// A resting state, as the move that leads to it from another. The first node is the start.
struct Node {
    Arrival arrival;
    NodeId parent = 0;
    LedgeGraph::Site site = 0;
    /// How hard the way here is for a player: it grows with each jump, and more with a tight one.
    std::int64_t risk = 0;
    bool is_explored = false;
};

struct Job {
    enum class Kind : std::uint8_t {
        /// Jump, walk, press buttons and, where time is known to matter, wait.
        explore,
        /// The same again, following the long falls.
        falls,
        tricks,
        /// Find out whether time matters.
        watch,
    };

    /// Lower goes first.
    int priority = 0;
    NodeId node = 0;
    Kind kind = Kind::explore;
    /// The coarsest grid on which the node is alone in its cell, from 0.
    int level = 0;
    Leads leads = {};
    /// The parent's state for `explore`, and the node's own for the others. So only explored nodes cost a snapshot,
    /// and only while some job needs it.
    std::shared_ptr<const Snapshot> state = {};

    bool operator>(const Job& other) const {
        return std::tie(priority, node, kind) > std::tie(other.priority, other.node, other.kind);
    }
};

/// Places are merged on several grids at once, from coarse to fine. A state that is new on a coarse grid is tried
/// soon; one that is new only on a fine grid, or that took a tight jump, waits until the search is stuck near it.
class Frontier {
public:
    Frontier(const GoalDistance& distance, int resolution) : distance_{distance}, resolution_{resolution} {}

    /// `state` is that of `parent`.
    void add(NodeId parent, const std::shared_ptr<const Snapshot>& state, const Arrival& arrival);
    /// Queues the rest of the work on a node that has been explored, given its own state.
    void follow_up(const Job& explored, const std::shared_ptr<const Snapshot>& state, Leads leads);
    /// The next jobs. They depend only on what has been added, and are none once the search is over: when a route is
    /// settled on, or with `survey` when nothing is left.
    [[nodiscard]] std::vector<Job> take_batch(bool survey);

    [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
    /// The moves from the start to a node.
    [[nodiscard]] std::vector<Arrival> way_to(NodeId id) const;
    /// The end of the best route so far.
    [[nodiscard]] std::optional<NodeId> target() const { return target_; }
    /// Whether no more forgiving route will be looked for.
    [[nodiscard]] bool is_settled() const { return settled_; }
    [[nodiscard]] NodeId highest() const { return highest_; }
    [[nodiscard]] NodeId nearest() const { return nearest_; }
    /// Two nodes on the ledge with the most contexts, and how many it has.
    [[nodiscard]] std::tuple<NodeId, NodeId, int> most_crowded() const;
    [[nodiscard]] const LedgeGraph& graph() const { return graph_; }

private:
    using Queue = std::priority_queue<Job, std::vector<Job>, std::greater<>>;

    /// Calls `visit(level, cell)` for each cell that an arrival is in, the coarsest first.
    template <class Visit>
    void for_each_cell(const Arrival& arrival, const Visit& visit) const;
    [[nodiscard]] int priority_of(const Node& node, int level) const;
    /// The coarsest level on which a node still has a cell to itself.
    [[nodiscard]] std::optional<int> level_of(NodeId id) const;
    /// Adds coarse jobs however far they seem from the goal, since the way on may be a lever far below, or a warp.
    void add_long_shots(std::vector<Job>& batch, int count);
    /// To the goal, than any node that has been explored.
    [[nodiscard]] bool is_nearer(const Node& node) const;
    /// Takes the most forgiving of the waiting jumps that lead nearer to the goal.
    void add_tight_jump(std::vector<Job>& batch);
    void begin(Job job, std::vector<Job>& batch);

    const GoalDistance& distance_;
    int resolution_;
    std::deque<Node> nodes_;
    std::unordered_map<std::uint64_t, NodeId> cells_;
    Queue queue_;
    /// The jobs on the coarsest level once more, for `add_long_shots`.
    Queue coarse_queue_;
    /// And those that are delayed by their windows, for `add_tight_jump`.
    Queue tight_queue_;
    LedgeGraph graph_;

    std::optional<NodeId> target_;
    bool settled_ = false;
    NodeId highest_ = 0;
    NodeId nearest_ = 0;
    /// The least distance to the goal of any explored node, and how many batches and jobs ago that fell.
    int least_distance_ = INT32_MAX;
    int batches_stuck_ = 0;
    int jobs_stuck_ = 0;
};

} // namespace steeple::solver
