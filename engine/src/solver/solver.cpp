// The search's loop. Each batch of jobs is chosen, and its findings merged, on one thread and in a fixed order, which
// is why the result does not depend on how many threads do the simulating in between.
#include "base/durable_file.hpp"
#include "base/thread_pool.hpp"
#include "session/standing_place.hpp"
#include "solver/frontier.hpp"
#include "solver/move_generator.hpp"
#include "solver/route.hpp"

#include <fmt/ranges.h>

#include <thread>

#include <sched.h>

#include <steeple/act.hpp>

namespace steeple::solver {
namespace {

using Clock = std::chrono::steady_clock;

/// A job's parts, the longest first: jumps to the left, to the right and up, and then moves on the ground.
constexpr std::array jump_directions{-1, 1, 0};
constexpr std::size_t parts_per_job = jump_directions.size() + 1;

/// In ticks. The first visit to a stretch walks the whole ledge; the others only join up with their neighbours.
constexpr int long_walk = 400;
constexpr int short_walk = 6;
/// More contexts than this on one ledge are worth a note.
constexpr int crowd = 16;

struct Work {
    Job job;
    /// By whichever part starts first.
    std::once_flag arrived;
    std::shared_ptr<const Snapshot> state;
    std::array<Findings, parts_per_job> findings;
};

std::size_t usable_cores() {
#ifdef CPU_COUNT
    cpu_set_t cores;
    const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#else
    const int count = static_cast<int>(std::thread::hardware_concurrency());
#endif
    return std::clamp(count, 1, solver_thread_limit);
}

class Search {
public:
    Search(const World& world, const SolveOptions& options)
        : world_{world}, options_{options}, distance_{world, options}, frontier_{distance_, options.resolution},
          threads_{options.threads > 0 ? options.threads : usable_cores()} {}

    Solution run() {
        start();
        bool in_time = true;
        while (in_time) {
            std::vector<Job> batch = frontier_.take_batch(options_.survey);
            if (batch.empty()) break;
            in_time = run_batch(std::move(batch));
            if (options_.on_progress) options_.on_progress(progress());
        }
        return conclude(in_time);
    }

private:
    void start() {
        MovePlayer idler{world_, {}, options_.to_screen};
        begin_at(idler, options_.from);
        const auto origin = std::make_shared<const Snapshot>(idler.world().snapshot());
        if (!idler.land())
            throw Error{idler.has_failed() ? idler.fault
                                           : "the player never comes to rest after the start. Put a floor under it."};
        idle_cycles_ = StateKey::find_idle_cycles(idler.world(), [&] { idler.tick({}); });

        MovePlayer move_player{world_, idle_cycles_, options_.to_screen};
        move_player.restore(*origin);
        static_cast<void>(move_player.land());
        frontier_.add(0, origin, {{}, move_player.place({})});
        for (std::size_t i = 0; i < threads_.size(); ++i)
            generators_.push_back(std::make_unique<MoveGenerator>(world_, idle_cycles_, distance_, options_));
    }

    /// False if time ran out, in which case the batch is dropped whole.
    bool run_batch(std::vector<Job> jobs) {
        std::vector<Work> batch(jobs.size());
        for (std::size_t i = 0; i < jobs.size(); ++i) batch[i].job = std::move(jobs[i]);
        std::atomic<bool> late = false;
        threads_.run(batch.size() * parts_per_job, [&](std::size_t member, std::size_t index) {
            if (options_.time_limit && Clock::now() - began_ > *options_.time_limit) late = true;
            if (!late) do_part(*generators_[member], batch[index % batch.size()], index / batch.size());
        });
        if (late) return false;
        for (const Work& work : batch) merge(work);
        return true;
    }

    void do_part(MoveGenerator& generator, Work& work, std::size_t part) const {
        const Job& job = work.job;
        const Arrival& arrival = frontier_.node(job.node).arrival;
        std::call_once(work.arrived, [&] {
            work.state = job.kind == Job::Kind::explore
                             ? std::make_shared<const Snapshot>(generator.arrive(*job.state, arrival.move))
                             : job.state;
        });
        const bool follows_falls = job.kind != Job::Kind::explore || frontier_.is_settled();
        generator.stand_at(*work.state, arrival.place, follows_falls);

        if (job.kind == Job::Kind::watch) {
            if (part == 0) generator.wait_if_it_matters();
        } else if (job.kind == Job::Kind::tricks) {
            if (part < jump_directions.size()) generator.jump_with_tricks(jump_directions[part], job.leads);
        } else if (part < jump_directions.size()) {
            generator.jump(jump_directions[part]);
        } else {
            const Move& move = arrival.move;
            const bool has_waited = move.held == Buttons{} && move.ticks > 0;
            const bool has_walked =
                (move.held.left || move.held.right) && !move.held.jump &&
                frontier_.node(frontier_.node(job.node).parent).site == frontier_.node(job.node).site;
            generator.walk(job.level == 0 && !has_walked ? long_walk : short_walk + options_.resolution);
            generator.press_buttons();
            if (arrival.place.period > 0 && !has_waited) generator.wait(arrival.place.period);
        }
        work.findings[part] = generator.take_findings();
    }

    void merge(const Work& work) {
        Leads leads;
        // Moves on the ground go first, so that a walk is preferred to a hop.
        for (auto findings = work.findings.rbegin(); findings != work.findings.rend(); ++findings) {
            for (const Arrival& arrival : findings->arrivals) frontier_.add(work.job.node, work.state, arrival);
            leads.in_air |= findings->leads.in_air;
            leads.in_charge |= findings->leads.in_charge;
            leads.long_fall |= findings->leads.long_fall;
            ticks_ += findings->ticks;
            if (fault_.empty()) fault_ = findings->fault;
        }
        if (work.job.kind != Job::Kind::explore) return;
        ++states_;
        frontier_.follow_up(work.job, work.state, leads);
    }

    [[nodiscard]] SolveProgress progress() const {
        const auto spot_of = [&](NodeId node) { return frontier_.node(node).arrival.place.spot; };
        return {Clock::now() - began_, states_, ticks_, spot_of(frontier_.highest()), spot_of(frontier_.nearest()),
                frontier_.is_settled()};
    }

    Solution conclude(bool in_time) {
        Solution solution;
        const std::optional<NodeId> target = frontier_.target();
        solution.verdict = target ? SolveVerdict::solved : in_time ? SolveVerdict::no_route : SolveVerdict::out_of_time;
        MovePlayer move_player{world_, idle_cycles_, options_.to_screen};
        record_route(move_player, options_.from, frontier_.way_to(target.value_or(frontier_.nearest())), solution);
        solution.ledges = frontier_.graph().ledges();
        solution.surveyed = options_.survey && in_time;
        if (solution.surveyed) solution.dead_ends = frontier_.graph().dead_ends();
        if (!fault_.empty())
            solution.notes.push_back("Moves on which a hook failed were left out. The first: " + fault_);
        if (!in_time) note_crowding(solution);
        solution.effort = progress();
        return solution;
    }

    /// Names the fields that keep states on one ledge apart, if there are very many such states.
    void note_crowding(Solution& solution) const {
        const auto [first, last, count] = frontier_.most_crowded();
        if (count <= crowd) return;
        const auto items_at = [&](NodeId node) {
            MovePlayer move_player{world_, idle_cycles_, options_.to_screen};
            Solution unused;
            record_route(move_player, options_.from, frontier_.way_to(node), unused);
            return move_player.key().itemise();
        };
        auto before = items_at(first);
        std::vector<std::string> names;
        for (const auto& [name, value] : items_at(last))
            if (before[name] != value && names.size() < 4) names.push_back(name);
        solution.notes.push_back(fmt::format("One ledge was searched in {} states, which differ in: {}. Mark as "
                                             "incidental what cannot change a route.",
                                             count, fmt::join(names, ", ")));
    }

    const Clock::time_point began_ = Clock::now();
    const World& world_;
    const SolveOptions& options_;
    GoalDistance distance_;
    Frontier frontier_;
    IdleCycles idle_cycles_;
    /// One for each thread.
    std::vector<std::unique_ptr<MoveGenerator>> generators_;
    host::ThreadPool threads_;
    std::int64_t states_ = 0;
    std::int64_t ticks_ = 0;
    std::string fault_;
};

void require_screen(const World& world, int screen) {
    if (const int count = world.terrain().level().screen_count; screen < 0 || screen >= count)
        throw Error{
            fmt::format("the level has no screen {}. Choose one from 1 to {}.", std::int64_t{screen} + 1, count)};
}

void check(const World& world, const SolveOptions& options) {
    if (world.level() == nullptr || !world.player()) throw Error{"the solver needs a world with a level and a player"};
    const auto theater = world.player()->get<Theater>();
    const auto charge = theater ? theater->find("charge") : Ref<AnyAct>{};
    if (!charge || !charge->enabled() || !theater->enabled() || !world.player()->get<BehaviourTreeComp>())
        throw Error{"the solver does not know this game's controls. It can only walk, and make jumps that are charged "
                    "by holding the button, and this player has no act 'charge'. Play the level, and give its replay "
                    "to `verify`."};
    const auto require = [](const char* what, int value, int least, int most) {
        if (value < least || value > most)
            throw Error{fmt::format("the solver's {} cannot be {}. Choose from {} to {}.", what, value, least, most)};
    };
    require("least window", options.least_window, 1, INT32_MAX);
    require("resolution", options.resolution, 1, solver_resolution_limit);
    require("number of threads", options.threads, 0, solver_thread_limit);
    if (options.to_screen) require_screen(world, *options.to_screen);
    if (!options.from) return;

    const auto [x, y] = *options.from;
    const Body& body = world.player()->body();
    const int screens = world.terrain().level().screen_count;
    const int width = world.terrain().level().width, height = world.terrain().level().height;
    const Box box{to_pixel(x), to_pixel(y), body.width, body.height};
    if (!(x > -box.width && x < width && y < height && y > -screen_height * (screens - 1) - box.height))
        throw Error{fmt::format("the solver cannot start at ({}, {}), which is outside the level. x runs from 0 to {}, "
                                "and y from {} at the top to {}.",
                                x, y, width, -screen_height * (screens - 1), height)};
    if (world.terrain().query(box, screen_at(box.y + box.height / 2, screens)).blocked)
        throw Error{fmt::format("the solver cannot start at ({}, {}), which is inside a wall. That is the top-left "
                                "corner of a hitbox {} wide and {} tall.",
                                x, y, box.width, box.height)};
}

} // namespace
} // namespace steeple::solver

namespace steeple {

const RouteJump* Solution::tightest_jump() const {
    const auto found = std::min_element(jumps.begin(), jumps.end(), [](const RouteJump& a, const RouteJump& b) {
        return a.window.size() < b.window.size();
    });
    return found != jumps.end() ? &*found : nullptr;
}

Solution solve(const World& world, const SolveOptions& options) {
    SolveOptions checked = options;
    // An input file can place the player only to a hundredth of a pixel.
    const auto rounded = [](float value) { return static_cast<float>(std::round(double{value} * 100) / 100); };
    if (checked.from) checked.from = {rounded(checked.from->x), rounded(checked.from->y)};
    solver::check(world, checked);
    return solver::Search{world, checked}.run();
}

void save_route(const Solution& solution, const std::filesystem::path& file) {
    host::write_durably(file, format_inputs(solution.route));
}

Vec2 standing_place_on(const World& world, int screen) {
    solver::require_screen(world, screen);
    if (const auto place = host::find_standing_place(world, screen)) return *place;
    throw Error{fmt::format("screen {} has nowhere to stand. Choose another, or give a position.", screen + 1)};
}

} // namespace steeple
