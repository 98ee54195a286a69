#include "frontend/editor/insight.hpp"

#include "frontend/editor/flights.hpp"
#include "level_tools/level_checks.hpp"
#include "session/standing_place.hpp"

#include <thread>

namespace steeple::host {
namespace {

struct Cancelled {};

} // namespace

void Insight::update(const std::shared_ptr<const Level>& level, int screen) {
    if (std::exchange(level_, level) != level) {
        cancelled_ = true;
        shown_ = {};
    }
    const bool has_ended = is_idle(job_);
    const std::scoped_lock lock{mutex_};
    if (auto fresh = std::exchange(fresh_, std::nullopt); fresh && !cancelled_) {
        shown_ = std::move(*fresh);
        if (shown_.stage >= Findings::Stage::rough_route) {
            ways_in_.clear();
            for (const RouteJump& jump : shown_.solution.jumps) ways_in_[jump.from.screen + 1] = jump.from.position;
        }
    }
    if (!has_ended || !cancelled_) return;
    cancelled_ = false;

    const auto way_in = ways_in_.contains(screen) ? std::optional{ways_in_.at(screen)} : std::nullopt;
    job_ = std::async(std::launch::async, &Insight::examine, this, level, screen, way_in);
}

void Insight::publish(const Findings& findings) {
    if (cancelled_) throw Cancelled{};
    const std::scoped_lock lock{mutex_};
    fresh_ = findings;
}

void Insight::examine(const std::shared_ptr<const Level>& level, int screen, std::optional<Vec2> way_in) {
    using namespace std::chrono_literals;
    using Stage = Findings::Stage;
    Findings found;
    const auto reach = [&](Stage stage) {
        found.stage = stage;
        publish(found);
    };
    try {
        const World world{level, options_};
        // One core is left for the frames.
        const SolveOptions usual{
            .time_limit = 60s,
            .threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1, solver_thread_limit),
            .on_progress = [&](const SolveProgress&) {
                if (cancelled_) throw Cancelled{};
            }};

        SolveOptions near = usual;
        near.time_limit = 100ms;
        near.resolution = tile_size;
        if (screen > 0) near.from = way_in ? way_in : find_standing_place(world, screen);
        if (screen + 1 < level->screen_count()) near.to_screen = screen + 1;
        try {
            if (screen == 0 || near.from) found.solution = solve(world, near);
        } catch (const Error&) { // the way in has been painted over
        }
        reach(Stage::screen);

        found.report = check_reading({*level}, options_, {});
        reach(Stage::checked);

        SolveOptions rough = usual;
        rough.time_limit = 10s;
        rough.resolution = tile_size;
        if (Solution first = solve(world, rough); first.verdict != SolveVerdict::out_of_time) {
            found.solution = std::move(first);
            reach(Stage::rough_route);
        }

        if (Solution fine = solve(world, usual); fine.verdict != SolveVerdict::out_of_time ||
                                                 found.stage < Stage::rough_route ||
                                                 found.solution.verdict != SolveVerdict::solved)
            found.solution = std::move(fine);
        found.falls = falls_of_misses(world, found.solution);
        reach(Stage::route);
        if (found.solution.verdict != SolveVerdict::solved) return;

        SolveOptions wide = usual;
        wide.survey = true;
        wide.time_limit = 300s;
        Solution survey = solve(world, wide);
        found.solution.ledges = std::move(survey.ledges);
        found.solution.dead_ends = std::move(survey.dead_ends);
        found.solution.surveyed = survey.surveyed;
        reach(Stage::survey);
    } catch (const Cancelled&) {
    } catch (const Error& error) {
        // After the check it is the solver's, which does not know every game's controls. That is no fault of the
        // level's.
        if (found.stage >= Stage::checked)
            found.report.notes.emplace_back(error.what());
        else
            found.report.mistakes.push_back({"mod", {}, error.what()});
        const std::scoped_lock lock{mutex_};
        fresh_ = found;
    }
}

} // namespace steeple::host
