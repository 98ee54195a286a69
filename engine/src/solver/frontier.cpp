#include "solver/frontier.hpp"

namespace steeple::solver {
namespace {

// Delays are in the unit of GoalDistance: work delayed by 360 waits until all within a screen below it is done.
constexpr std::array level_delays{0, 100, 220, 380};
/// By the size of a jump's window. 0 is for a move that is no jump.
constexpr std::array window_delays{0, 640, 360, 200, 120, 60, 30};
constexpr int tricks_delay = 160;
constexpr int watch_delay = 300;
constexpr int falls_delay = 300;
/// For each context that a ledge already had, so that a counter that is marked as mattering cannot stall the search.
constexpr int context_delay = 40;

/// A survey skips the levels from this one on, wherever the way to the target is known.
constexpr int first_fine_level = 2;
constexpr int ticks_per_phase = 48;
constexpr int phase_limit = 64;

/// Batches grow while the search is stuck, which is when their work would have to be done anyway.
constexpr int smallest_batch = 2;
constexpr int largest_batch = 64;
/// A tight jump does not get into a batch just to fill it.
constexpr int batch_slack = 30;
/// In batches that come no nearer to the goal.
constexpr int long_shot_patience = 16;
/// In jobs. It keeps the search for a more forgiving way in proportion to the route.
constexpr int tight_jump_patience = 128;

int delay_of(const JumpWindow& window) {
    return window.size() < std::ssize(window_delays) ? window_delays[window.size()] : 0;
}

int risk_of(const Arrival& arrival) {
    constexpr int per_jump = 20;
    const int jumps = (arrival.window.size() > 0 ? 1 : 0) + (arrival.move.air.ticks > 0 ? 2 : 0);
    return 1 + jumps * per_jump + delay_of(arrival.window);
}

} // namespace

template <class Visit>
void Frontier::for_each_cell(const Arrival& arrival, const Visit& visit) const {
    const Place& place = arrival.place;
    const std::uint64_t site = mix(place.context, place.footing.id);
    // Tells the grids apart. Each group below counts on from a number of its own.
    std::uint64_t grid = 0;
    const auto cell = [&](int level, int size, std::uint64_t detail) {
        const auto width = static_cast<float>(std::max(size, resolution_));
        const std::int64_t x = to_pixel(std::floor(place.spot.position.x / width));
        const std::int64_t y = to_pixel(std::floor(place.spot.position.y / std::max(width, 8.0F)));
        visit(level, mix(mix(site + ++grid, x << 32 ^ (y & UINT32_MAX)), detail));
    };
    const auto phase = [&](int count) { return place.ticks % place.period * count / place.period; };
    const int phases = std::clamp(place.period / ticks_per_phase, 1, phase_limit);

    if (place.speed != 0) {
        grid = 100;
        cell(2, 16, to_pixel(place.speed / 2) * 2 + (place.speed > 0 ? 1 : 0));
        cell(3, 4 * resolution_, to_pixel(std::floor(place.speed)));
        return;
    }
    cell(0, 16, 0);
    cell(1, 6, 0);
    cell(2, 3, 0);
    cell(3, 1, 0);
    if (arrival.edge != 0) cell(1, 16, arrival.edge);
    if (place.period > 0) {
        grid = 200;
        cell(1, 16, phase(4));
        cell(2, 12, phase(phases));
        cell(3, 4 * resolution_, phase(phases));
    }
    // One collider at a time, so that the states grow with the sum of their places and not with the product.
    grid = 300;
    for (const std::uint64_t collider : place.colliders)
        if (collider != 0) cell(2, 16, collider);
}

int Frontier::priority_of(const Node& node, int level) const {
    const Place& place = node.arrival.place;
    const int distance = place.is_target ? 0 : distance_.at(place.spot.position);
    return distance + level_delays[level] + context_delay * std::min(graph_.rank(node.site), 1 << 20);
}

void Frontier::add(NodeId parent, const std::shared_ptr<const Snapshot>& state, const Arrival& arrival) {
    const auto id = static_cast<NodeId>(nodes_.size());
    const Place& place = arrival.place;
    const LedgeGraph::Site site = graph_.site_of(place);
    const std::int64_t risk = id == 0 ? 0 : nodes_[parent].risk + risk_of(arrival);
    if (id != 0) graph_.connect(nodes_[parent].site, site);

    std::optional<int> level;
    if (place.is_final) {
        if (!place.is_target || settled_ || (target_ && nodes_[*target_].risk <= risk)) return;
        target_ = id;
        level = 0;
    } else {
        for_each_cell(arrival, [&](int its_level, std::uint64_t cell) {
            const auto [entry, is_new] = cells_.try_emplace(cell, id);
            if (!is_new) {
                if (entry->second == id) return;
                const Node& owner = nodes_[entry->second];
                if (owner.is_explored || owner.risk <= risk) return;
                entry->second = id;
            }
            level = std::min(its_level, level.value_or(its_level));
        });
        if (!level) return;
    }
    const Node& node = nodes_.emplace_back(Node{arrival, parent, site, risk});
    const Job job{priority_of(node, *level) + delay_of(arrival.window), id, Job::Kind::explore, *level, {}, state};
    queue_.push(job);
    if (*level == 0 && !place.is_final && delay_of(arrival.window) <= window_delays[3]) coarse_queue_.push(job);
    if (delay_of(arrival.window) > 0 && !settled_ && is_nearer(node)) tight_queue_.push(job);

    const Node& highest = nodes_[highest_];
    if (std::pair{place.spot.position.y, risk} < std::pair{highest.arrival.place.spot.position.y, highest.risk})
        highest_ = id;
}

void Frontier::follow_up(const Job& explored, const std::shared_ptr<const Snapshot>& state, Leads leads) {
    const Node& node = nodes_[explored.node];
    const int priority = priority_of(node, explored.level);
    if ((leads.in_air || leads.in_charge) && explored.level < first_fine_level)
        queue_.push({priority + tricks_delay, explored.node, Job::Kind::tricks, explored.level, leads, state});
    if (leads.long_fall)
        queue_.push({priority + falls_delay, explored.node, Job::Kind::falls, explored.level, {}, state});
    if (node.arrival.place.period == 0 && explored.level == 0)
        queue_.push({priority + watch_delay, explored.node, Job::Kind::watch, first_fine_level, {}, state});
}

std::optional<int> Frontier::level_of(NodeId id) const {
    std::optional<int> level;
    for_each_cell(nodes_[id].arrival, [&](int its_level, std::uint64_t cell) {
        if (cells_.at(cell) == id) level = std::min(its_level, level.value_or(its_level));
    });
    return level;
}

std::vector<Job> Frontier::take_batch(bool survey) {
    std::vector<Job> batch;
    if (jobs_stuck_ > tight_jump_patience) add_tight_jump(batch);
    const int size = std::min(smallest_batch + batches_stuck_++ / 2, largest_batch);
    while (std::ssize(batch) < size && !queue_.empty() && (survey || !settled_)) {
        Job job = queue_.top();
        const Node& node = nodes_[job.node];
        const bool is_final = node.arrival.place.is_final;
        const bool explores = job.kind == Job::Kind::explore;
        const bool is_tight = explores && delay_of(node.arrival.window) > 0 && !settled_;
        if (!batch.empty() && (is_final || (is_tight && job.priority > batch.front().priority + batch_slack))) break;
        queue_.pop();

        if (is_final) {
            if (job.node == target_) settled_ = true;
            continue;
        }
        if (explores) {
            if (node.is_explored) continue;
            // An easier way may have taken its cells since it was queued.
            const std::optional<int> level = level_of(job.node);
            if (!level) continue;
            if (*level != job.level) {
                job.priority += level_delays[*level] - level_delays[job.level];
                job.level = *level;
                queue_.push(std::move(job));
                continue;
            }
        }
        if (settled_ && job.level >= first_fine_level && graph_.leads_to_target(node.site)) continue;

        begin(std::move(job), batch);
    }
    if (batches_stuck_ > long_shot_patience && !settled_) add_long_shots(batch, size / 3);
    return batch;
}

void Frontier::add_long_shots(std::vector<Job>& batch, int count) {
    for (; count > 0 && !coarse_queue_.empty(); coarse_queue_.pop()) {
        const Job& job = coarse_queue_.top();
        if (nodes_[job.node].is_explored || level_of(job.node) != 0) continue;
        begin(job, batch);
        --count;
    }
}

bool Frontier::is_nearer(const Node& node) const {
    return node.arrival.place.is_final || distance_.at(node.arrival.place.spot.position) < least_distance_;
}

void Frontier::add_tight_jump(std::vector<Job>& batch) {
    for (; batch.empty() && !settled_ && !tight_queue_.empty(); tight_queue_.pop()) {
        const Job& job = tight_queue_.top();
        if (const Node& node = nodes_[job.node]; node.arrival.place.is_final)
            settled_ = job.node == target_;
        else if (is_nearer(node))
            begin(job, batch);
    }
}

void Frontier::begin(Job job, std::vector<Job>& batch) {
    ++jobs_stuck_;
    Node& node = nodes_[job.node];
    node.is_explored = true;
    if (const int distance = distance_.at(node.arrival.place.spot.position); distance < least_distance_) {
        least_distance_ = distance;
        nearest_ = job.node;
        batches_stuck_ = jobs_stuck_ = 0;
    }
    batch.push_back(std::move(job));
}

std::vector<Arrival> Frontier::way_to(NodeId id) const {
    std::vector<Arrival> way{nodes_[id].arrival};
    while (id != 0) way.push_back(nodes_[id = nodes_[id].parent].arrival);
    std::reverse(way.begin(), way.end());
    return way;
}

std::tuple<NodeId, NodeId, int> Frontier::most_crowded() const {
    const auto last = std::max_element(nodes_.begin(), nodes_.end(), [&](const Node& a, const Node& b) {
        return graph_.rank(a.site) < graph_.rank(b.site);
    });
    const auto first = std::find_if(nodes_.begin(), nodes_.end(), [&](const Node& node) {
        return node.arrival.place.footing.id == last->arrival.place.footing.id;
    });
    return {static_cast<NodeId>(first - nodes_.begin()), static_cast<NodeId>(last - nodes_.begin()),
            graph_.rank(last->site) + 1};
}

} // namespace steeple::solver
