// The flags, timers and platforms of Switch Blocks.
#pragma once

#include "switch_layout.hpp"

#include <steeple/colliders.hpp>

#include <memory>

namespace jump_king {

/// A component of the player's. It updates after the body, whose behaviour has told it what was touched.
class Switchboard : public Component {
public:
    static constexpr auto kind = "jk_switch.board";
    explicit Switchboard(std::shared_ptr<const SwitchLayout> layout) : layout_{std::move(layout)} {}

    void start() {
        *durations_ = {settings(automatic).ticks, settings(automatic).ticks_off};
        if (!layout_->wind_families.empty())
            *wind_ = {Dial::scaling(world(), "wind.strength"), Dial::scaling(world(), "wind.step")};
        // A block that has been switched is drawn over a map's art, which shows none of these.
        for (const SwitchBlock* each : layout_->kinds) Colliders{world()}.switch_block(each->block.id, true);
        follow_timers();
        for (std::size_t family = 0; family < flag_count; ++family)
            switch_to(static_cast<Family>(family), (*flags_)[family].is_wanted);
        restore(sequence);
        listen(event::jump, entity());
        listen(event::splat, entity());
        listen(event::restart);
    }

    [[nodiscard]] bool is_on(Family family) const { return (*flags_)[family].is_on; }

    /// The player has touched these on this tick.
    void touch(const std::vector<const Patch*>& touched) {
        const auto was_held = [&](const Patch& patch) { return std::ranges::count(*held_, patch.key()) > 0; };
        std::array<bool, flag_count> is_lever_held{};
        for (const std::int32_t key : *held_) {
            const Patch* patch = layout_->find(key);
            if (patch == nullptr) continue;
            const Family family = patch->kind->family;
            if (is_lever(*patch)) is_lever_held[family] = true;
            if (patch->kind->role == Role::platform && settings(family).goes_on_leaving &&
                std::ranges::count(touched, patch) == 0)
                show(*patch, false);
        }
        for (const Patch* patch : touched)
            act(*patch,
                is_lever(*patch) ? !std::exchange(is_lever_held[patch->kind->family], true) : !was_held(*patch));
        if (touched.empty() && (*held_).empty()) return;
        held_.resize(0);
        for (const Patch* patch : touched) held_.push_back(patch->key());
    }

    void update(float /*step*/) override {
        const Body& body = *body_;
        const bool is_pressed = world().buttons().jump;
        const bool is_fresh = settings(jumping).flips_in_air && !std::exchange(*was_pressed_, is_pressed) && is_pressed;
        if (is_fresh && !is_supported(body)) flip_for_jump();
        if (!Overrides{world()}.is_frozen()) count_tick();
        follow_timers();
        for (std::size_t index = 0; index < flag_count; ++index) {
            const auto family = static_cast<Family>(index);
            const bool is_wanted = (*flags_)[family].is_wanted;
            if (is_wanted == is_on(family) || (!settings(family).is_forced && would_close_on(body, family))) continue;
            switch_to(family, is_wanted);
            sound(family, cue::bump);
        }
        if (layout_->wind_families.empty()) return;
        const auto markers = layout_->wind_families.find(body.screen);
        bool is_reversed = false;
        for (std::size_t family = 0; markers != layout_->wind_families.end() && family < flag_count; ++family)
            is_reversed |= (markers->second >> family & 1U) != 0 && (*flags_)[family].is_on;
        for (Dial& dial : *wind_) dial.set(world(), is_reversed ? -1 : 1);
    }

    void on_event(const Event& event) override {
        if (event.is(event::restart)) {
            *phase_ = -1;
            *tally_ = 0;
            return;
        }
        if (event.is(event::jump)) flip_for_jump();
        if (settings(threshold).stat == (event.is(event::jump) ? "jumps" : "falls")) add_to_tally();
    }

private:
    struct Flag {
        bool is_on = false, is_wanted = false;
        void list_fields(FieldList& list) const {
            list.add("is_on", is_on);
            list.add("is_wanted", is_wanted);
        }
    };
    /// A platform that is about to go.
    struct Fuse {
        std::int32_t patch = 0, ticks_left = 0;
        void list_fields(FieldList& list) const {
            list.add("patch", patch);
            list.add("ticks_left", ticks_left);
        }
    };

    [[nodiscard]] const FamilySettings& settings(Family family) const { return layout_->settings[family]; }
    [[nodiscard]] bool has(Family family) const {
        return std::ranges::count(layout_->kinds, family, &SwitchBlock::family) > 0;
    }
    static bool is_lever(const Patch& patch) {
        return patch.kind->role >= Role::flip && patch.kind->role <= Role::clear;
    }

    /// `is_new` is false while the touch goes on.
    void act(const Patch& patch, bool is_new) {
        const Family family = patch.kind->family;
        const Role role = patch.kind->role;
        const std::int32_t own_time = patch.number > 0 ? ticks_of(patch.number) : settings(family).ticks;
        auto& [on_ticks, off_ticks] = *durations_;
        if (role == Role::hold_phase || role == Role::hold_cycle)
            *phase_ = (role == Role::hold_cycle || is_on(automatic) ? 0 : on_ticks) - 1;
        if (role == Role::start || role == Role::start_for) *countdown_ = own_time + 1;
        if (role == Role::start_once && std::ranges::count(*spent_, patch.key()) == 0) {
            spent_.push_back(patch.key());
            *countdown_ = own_time + 1;
        }
        if (!is_new) return;
        if (is_lever(patch)) (*flags_)[family].is_wanted = role == Role::flip ? !is_on(family) : role == Role::set;
        if (role >= Role::time_both && role <= Role::time_off) {
            const auto before = *durations_;
            if (role != Role::time_off) on_ticks = own_time;
            if (role != Role::time_on) off_ticks = own_time;
            if (before != *durations_) *phase_ = (is_on(automatic) ? 0 : on_ticks) - 1;
        }
        if (role == Role::restore || role == Role::remove) restore(family, role == Role::restore);
        if (role == Role::platform) step_on(patch);
    }

    void step_on(const Patch& patch) {
        const Family family = patch.kind->family;
        if (settings(family).ticks > 0 && std::ranges::count(*fuses_, patch.key(), &Fuse::patch) == 0)
            fuses_.push_back({patch.key(), settings(family).ticks + 1});
        if (family != sequence) return;
        for (const Patch& other : layout_->patches)
            if (other.kind->family == sequence && other.kind->role == Role::platform &&
                std::abs(other.number - patch.number) == 1)
                show(other, other.number > patch.number);
    }

    /// Puts a family back as it began, or takes all its platforms away.
    void restore(Family family, bool brings_back = true) {
        if (family == threshold) *tally_ = 0;
        fuses_.erase_if([&](const Fuse& fuse) {
            return layout_->find(fuse.patch) == nullptr || layout_->find(fuse.patch)->kind->family == family;
        });
        for (const Patch& patch : layout_->patches)
            if (patch.kind->family == family && patch.kind->role == Role::platform)
                show(patch, brings_back && (family == group || settings(family).first.contains(
                                                                   to_pixel(static_cast<float>(patch.number)))));
    }

    void flip_for_jump() {
        if (*cooldown_ > 0 || !has(jumping)) return;
        *cooldown_ = settings(jumping).cooldown;
        (*flags_)[jumping].is_wanted = !(*flags_)[jumping].is_wanted;
    }
    /// It stops at the count, so that the solver takes all beyond for one.
    void add_to_tally() { *tally_ = std::min(*tally_ + 1, has_threshold_ ? settings(threshold).count : 0); }

    void count_tick() {
        const auto [on_ticks, off_ticks] = *durations_;
        if (has_auto_) {
            *phase_ = (*phase_ + 1) % std::max(on_ticks + off_ticks, 1);
            warn(automatic, (*phase_ < on_ticks ? on_ticks : on_ticks + off_ticks) - *phase_);
        }
        if (*countdown_ > 0) warn(countdown, --*countdown_);
        if (*cooldown_ > 0) --*cooldown_;
        if (settings(threshold).stat == "time") add_to_tally();
        if ((*fuses_).empty()) return;
        for (Fuse& fuse : *fuses_) --fuse.ticks_left;
        const std::vector<Fuse> burning{(*fuses_).begin(), (*fuses_).end()};
        fuses_.erase_if([](const Fuse& fuse) { return fuse.ticks_left <= 0; });
        for (const Fuse& fuse : burning)
            if (const Patch* patch = layout_->find(fuse.patch); patch != nullptr && fuse.ticks_left <= 0)
                show(*patch, false);
    }

    void follow_timers() {
        (*flags_)[automatic].is_wanted = has_auto_ && *phase_ < (*durations_)[0];
        (*flags_)[countdown].is_wanted = *countdown_ > 0;
        // Each run is a first session, with no victory before it.
        (*flags_)[threshold].is_wanted =
            has_threshold_ && (settings(threshold).stat == "session" ? 1 : *tally_) >= settings(threshold).count;
    }

    void warn(Family family, std::int32_t ticks_left) const {
        const FamilySettings& own = settings(family);
        if (own.warning_ticks > 0 && ticks_left > 0 && ticks_left % own.warning_ticks == 0 &&
            ticks_left / own.warning_ticks <= own.warnings)
            sound(family, "menu_move");
    }
    /// Only on a screen that has some of the family.
    void sound(Family family, Name name) const {
        const int count = world().terrain().level().screen_count;
        const auto is_here = [&](const Patch& it) {
            return it.kind->family == family && screen_at(it.tiles.front().second * tile_size, count) == body_->screen;
        };
        if (std::ranges::any_of(layout_->patches, is_here)) world().events().cue(name, {}, body_->position);
    }

    [[nodiscard]] bool would_close_on(const Body& body, Family family) const {
        bool found = false;
        each_place(hitbox(body), [&](int column, int row) {
            const Patch* patch = layout_->at(column, row);
            found |= patch != nullptr && patch->kind->family == family &&
                     patch->kind->role == (is_on(family) ? Role::off : Role::on) &&
                     steeple::has(patch->kind->block, trait::solid | trait::slope);
        });
        return found;
    }

    // These two leave the player in a tile that closes on it, as Jump King does.

    void switch_to(Family family, bool on) {
        const Body kept = *body_;
        (*flags_)[family].is_on = on;
        for (const SwitchBlock* each : layout_->kinds)
            if (each->family == family && each->role <= Role::off)
                Colliders{world()}.switch_block(each->block.id, on == (each->role == Role::on));
        *body_ = kept;
    }
    void show(const Patch& patch, bool on) const {
        const Body kept = *body_;
        for (const auto& [column, row] : patch.tiles) Colliders{world()}.switch_tile(column, row, on);
        *body_ = kept;
    }

    const std::shared_ptr<const SwitchLayout> layout_;
    const bool has_auto_ = has(automatic), has_threshold_ = has(threshold);
    State<std::array<Flag, flag_count>> flags_{*this, "flags"};
    /// Auto's ticks on and off, and how far into them the next tick is.
    State<std::array<std::int32_t, 2>> durations_{*this, "durations"};
    State<std::int32_t> phase_{*this, "phase", 0,
                               periodic(std::max(settings(automatic).ticks + settings(automatic).ticks_off, 1))};
    State<std::int32_t> countdown_{*this, "countdown", 0, periodic(settings(countdown).ticks + 2)};
    State<std::int32_t> cooldown_{*this, "cooldown"}, tally_{*this, "tally"};
    State<bool> was_pressed_{*this, "was_pressed"};
    /// By key: what the last tick touched, and the levers for one use that have had it.
    StateList<std::int32_t> held_{*this, "held"}, spent_{*this, "spent"};
    StateList<Fuse> fuses_{*this, "fuses"};
    State<std::array<Dial, 2>> wind_{*this, "wind"};
    Sibling<BodyComp> body_{*this};
};

} // namespace jump_king
