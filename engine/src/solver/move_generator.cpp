#include "solver/move_generator.hpp"

#include <steeple/input.hpp>

namespace steeple::solver {
namespace {

constexpr int charge_limit = 240;
/// For a jump that leaves the ground at once, and may go higher the longer it is held.
constexpr int rising_hold_limit = 40;
/// A charge outlives the ground by this many ticks.
constexpr int grace_ticks = 2;
/// Of jumps straight up, only one in this many is tried while they all come down where they began.
constexpr int upright_stride = 5;
constexpr int air_press_stride = 8;
constexpr int air_press_limit = 160;
constexpr int long_press = 24;
constexpr int ground_press_limit = 64;
constexpr int wait_stride = 12;
constexpr int wait_stop_limit = 256;
/// A walk that gets nowhere for this long has met a wall.
constexpr int stall_ticks = 6;

Buttons operator|(Buttons a, Buttons b) {
    return {a.left || b.left, a.right || b.right, a.up || b.up, a.down || b.down, a.jump || b.jump, a.extra | b.extra};
}

Buttons toward(int direction) { return {.left = direction<0, .right = direction> 0}; }
Buttons jump_toward(int direction) { return toward(direction) | Buttons{.jump = true}; }

std::uint64_t hash_of(Vec2 position) { return mix(1, std::bit_cast<std::uint64_t>(position)); }

} // namespace

std::uint64_t MoveGenerator::Flight::destination() const {
    if (!touchdown) return 0;
    return mix(mix(0, touchdown->place.footing.id), (stop ? stop : touchdown)->place.footing.id);
}

MoveGenerator::MoveGenerator(const World& original, const IdleCycles& idle_cycles, const GoalDistance& distance,
                             const SolveOptions& options)
    : move_player_{original, idle_cycles, options.to_screen}, distance_{distance}, least_window_{options.least_window},
      other_buttons_{{.up = true}, {.down = true}}, charges_(charge_limit + 1) {
    for (const ModButton& button : Input{original}.buttons())
        if (button.mask != 0) other_buttons_.push_back({.extra = button.mask});
}

Snapshot MoveGenerator::arrive(const Snapshot& before, const Move& move) {
    move_player_.restore(before);
    move_player_.judge_of_falls = nullptr;
    // If it does not end as it did the first time, a mod breaks the laws, and the route's replay will say so.
    static_cast<void>(move_player_.play(move));
    return move_player_.world().snapshot();
}

void MoveGenerator::stand_at(const Snapshot& state, const Place& place, bool follows_falls) {
    move_player_.judge_of_falls = follows_falls ? nullptr : &distance_;
    state_ = &state;
    here_ = place;
}

Findings MoveGenerator::take_findings() {
    findings_.ticks = std::exchange(move_player_.ticks_run, 0);
    findings_.leads.long_fall = std::exchange(move_player_.has_stopped_a_fall, false);
    findings_.fault = std::exchange(move_player_.fault, {});
    return std::exchange(findings_, {});
}

void MoveGenerator::charge(Buttons held) {
    move_player_.restore(*state_);
    charge_buttons_ = held;
    charge_fills_ = false;
    longest_charge_ = 0;
    bool jumps_at_once = false;
    for (int ticks_in_air = 0; longest_charge_ < charge_limit && !move_player_.is_over();) {
        move_player_.tick(held);
        if (move_player_.has_failed()) return;
        if (longest_charge_ == 0) jumps_at_once = move_player_.is_rising();
        if (jumps_at_once) {
            charge_fills_ = !move_player_.is_rising() || longest_charge_ == rising_hold_limit;
        } else {
            // A charge that fills on this tick is the same as one that is let go on it.
            charge_fills_ = move_player_.is_rising();
            ticks_in_air = is_supported(move_player_.body()) ? 0 : ticks_in_air + 1;
        }
        if (charge_fills_ || ticks_in_air > grace_ticks) return;
        move_player_.world().snapshot(charges_[++longest_charge_]);
    }
}

MoveGenerator::Flight MoveGenerator::finish(const Move& move) {
    Flight flight;
    if (!move_player_.land(move.air)) return flight;
    flight.ticks = move_player_.flight_ticks();
    flight.touchdown = {move, move_player_.place(here_)};
    if (move_player_.is_sliding() && !flight.touchdown->place.is_final && move_player_.brake()) {
        flight.stop = {move, move_player_.place(here_)};
        flight.stop->move.brakes = true;
    }
    return flight;
}

MoveGenerator::Flight MoveGenerator::fly(int hold, const AirPress& press) {
    move_player_.restore(charges_[hold]);
    return finish({charge_buttons_, hold, press});
}

std::uint64_t MoveGenerator::trial(int hold, const AirPress& press, int ticks) {
    move_player_.restore(charges_[hold]);
    // Only up to the touchdown: a button that is held then would start a walk or a charge.
    for (int tick = 0; tick < ticks && !move_player_.is_over(); ++tick) {
        move_player_.tick(press.covers(tick) ? press.buttons : Buttons{});
        if (is_supported(move_player_.body()) && !move_player_.is_rising())
            return mix(hash_of(move_player_.body().position), tick);
    }
    return hash_of(move_player_.body().position);
}

std::uint64_t MoveGenerator::outcome(const Snapshot& from, const Move& move) {
    move_player_.restore(from);
    if (!move_player_.play(move)) return hash_of(move_player_.body().position);
    const Place place = move_player_.place(here_);
    return mix(hash_of(place.spot.position), place.context);
}

std::vector<MoveGenerator::Flight> MoveGenerator::fan() {
    std::vector<Flight> flights;
    flights.reserve(longest_charge_);
    for (int hold = 1; hold <= longest_charge_; ++hold) flights.push_back(fly(hold));
    return flights;
}

void MoveGenerator::report(const Flight& flight, int edge) {
    for (const auto* arrival : {&flight.stop, &flight.touchdown})
        if (*arrival) findings_.arrivals.emplace_back(**arrival).edge = edge;
}

void MoveGenerator::report(const std::vector<Flight>& fan) {
    const int count = static_cast<int>(fan.size());
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && fan[last + 1].destination() == fan[first].destination()) ++last;
        const JumpWindow window{first + 1, last + 1, charge_fills_ && last + 1 == count};
        if (window.size() < least_window_) continue;
        // From the middle outward, since of two jumps that land together the first is kept.
        const std::size_t start = findings_.arrivals.size();
        for (int i = 0; i < window.size(); ++i) report(fan[(first + last) / 2 + (i % 2 == 0 ? -i / 2 : (i + 1) / 2)]);
        for (std::size_t i = start; i < findings_.arrivals.size(); ++i) findings_.arrivals[i].window = window;
    }
}

void MoveGenerator::jump(int direction) {
    charge(jump_toward(direction));
    if (longest_charge_ == 0) return;
    bool goes_nowhere = direction == 0;
    for (int hold = longest_charge_; hold > 0 && goes_nowhere; hold -= upright_stride) {
        const Flight flight = fly(hold);
        goes_nowhere = flight.touchdown && flight.touchdown->place.is_same_as(here_);
    }
    if (!goes_nowhere) report(fan());
    look_for_tricks(direction, longest_charge_);
}

void MoveGenerator::look_for_tricks(int direction, int hold) {
    // All the buttons at once, on and off, so that a world without tricks pays for one flight.
    Buttons others;
    for (const Buttons button : other_buttons_) others = others | button;
    const Buttons everything = others | jump_toward(direction != 0 ? -direction : 1);
    constexpr int ticks = 72;
    findings_.leads.in_air = trial(hold, {everything, 6, 3, true}, ticks) != trial(hold, {}, ticks);
    if (direction > 0)
        findings_.leads.in_charge =
            outcome(*state_, {charge_buttons_ | others, hold / 2}) != outcome(*state_, {charge_buttons_, hold / 2});
}

void MoveGenerator::jump_with_tricks(int direction, Leads leads) {
    if (leads.in_charge) {
        for (const Buttons button : other_buttons_) {
            constexpr int sample = 16;
            const Buttons held = jump_toward(direction);
            if (outcome(*state_, {held | button, sample}) == outcome(*state_, {held, sample})) continue;
            charge(held | button);
            report(fan());
        }
    }
    if (!leads.in_air) return;
    charge(jump_toward(direction));
    if (longest_charge_ == 0) return;
    const std::vector<Flight> plain = fan();
    for (const Buttons button : other_buttons_) fly_with(button, plain);
    for (const Buttons button : {Buttons{.jump = true}, toward(-1), toward(1)}) fly_with(button, plain);
}

void MoveGenerator::fly_with(Buttons button, const std::vector<Flight>& plain) {
    const int hold = longest_charge_;
    const int longest_flight =
        std::min(air_press_limit, std::max_element(plain.begin(), plain.end(), [](const Flight& a, const Flight& b) {
                                      return a.ticks < b.ticks;
                                  })->ticks);
    const bool steers = button.left || button.right;

    // Each way of pressing is tried on one jump first, and on the whole fan only if it does something new.
    for (int delay = air_press_stride / 2; delay < longest_flight; delay += air_press_stride) {
        int sample = hold;
        while (plain[sample - 1].ticks <= delay) --sample;
        std::vector<std::uint64_t> seen{trial(sample, {}, 2 * air_press_limit)};
        for (const int direction : {0, -1, 1}) {
            if (steers && direction != 0) break;
            const Buttons held = button | toward(direction);
            for (const AirPress press : {AirPress{held, delay, 1}, AirPress{held, delay, long_press},
                                         AirPress{held, delay, air_press_limit}, AirPress{held, delay, 1, true}}) {
                const std::uint64_t result = trial(sample, press, 2 * air_press_limit);
                if (std::find(seen.begin(), seen.end(), result) != seen.end()) continue;
                seen.push_back(result);
                std::vector<Flight> flights(plain.size());
                for (int length = 1; length <= hold; ++length)
                    if (plain[length - 1].ticks > delay) flights[length - 1] = fly(length, press);
                report(flights);
            }
        }
    }
}

void MoveGenerator::hold_on_ground(Buttons held, int limit, int stride) {
    const int direction = (held.right ? 1 : 0) - (held.left ? 1 : 0);
    const bool is_walk = direction != 0 && held == toward(direction);
    // Each is reported once the next shows whether it was the last on its ledge.
    Flight last;
    move_player_.restore(*state_);
    for (int ticks = stride, stalled = 0; ticks <= limit; ticks += stride) {
        const Vec2 before = move_player_.body().position;
        move_player_.hold(held, stride);
        if (move_player_.has_failed()) break;
        stalled = is_walk && to_pixel(before.x) == to_pixel(move_player_.body().position.x) ? stalled + 1 : 0;
        const bool has_left = !is_supported(move_player_.body()) && is_walk;
        const bool ends = has_left || stalled == stall_ticks || move_player_.is_over();
        move_player_.world().snapshot(scratch_);

        Flight next = finish({held, ticks});
        report(last, is_walk && (ends || next.destination() != last.destination()) ? direction : 0);
        last = next;
        if (ends) break;
        move_player_.restore(scratch_);
    }
    report(last);
}

void MoveGenerator::walk(int ticks) {
    for (const int direction : {-1, 1}) hold_on_ground(toward(direction), ticks, 1);
}

void MoveGenerator::press_buttons() {
    constexpr int sample = 4;
    for (const int direction : {0, -1, 1}) {
        const std::uint64_t without = outcome(*state_, {toward(direction), sample});
        for (const Buttons button : other_buttons_) {
            const Buttons held = button | toward(direction);
            if (outcome(*state_, {held, sample}) == without) continue;
            hold_on_ground(held, 1, 1);
            hold_on_ground(held, ground_press_limit, sample);
        }
    }
}

void MoveGenerator::wait(int period) {
    here_.period = period;
    hold_on_ground({}, std::max(period, wait_stride), std::max(wait_stride, period / wait_stop_limit));
}

void MoveGenerator::wait_if_it_matters() {
    constexpr int samples = 16;
    const int period = move_player_.key().idle_cycles().longest_period;
    // Odd, so as not to fall in step with a shorter period.
    const int stride = period / samples | 1;
    Snapshot later = *state_;
    for (int i = 0; i < samples; ++i) {
        move_player_.restore(later);
        if (!move_player_.play({{}, stride - 1})) return;
        if (!move_player_.place(here_).is_same_as(here_)) return wait(period);
        move_player_.world().snapshot(later);
        for (const int direction : {-1, 1}) {
            // Each place samples other lengths at each time.
            const int hold = 6 + static_cast<int>(mix(hash_of(here_.spot.position) + direction, i) % 30);
            const Move move{jump_toward(direction), hold};
            if (outcome(later, move) != outcome(*state_, move)) return wait(period);
        }
    }
}

} // namespace steeple::solver
