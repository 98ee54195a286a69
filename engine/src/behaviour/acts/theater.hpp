// The component that groups acts and ticks them. It keeps only the busy ones in view, so an idle act costs nothing.
#pragma once

#include "behaviour/acts/act.hpp"
#include "entity/entities.hpp"

namespace steeple::host {

class Theater final : public Component {
public:
    static constexpr auto kind = "steeple.theater";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a theater";

    explicit Theater(Builder& builder);

    [[nodiscard]] const List<Handle>& members() const { return members_; }
    [[nodiscard]] Act* find(Id name) const;
    [[nodiscard]] bool any_ongoing() const { return state_.ongoing > 0; }
    void abort_all();
    void set_physics_steps(std::uint32_t steps);
    [[nodiscard]] std::uint32_t physics_steps() const { return state_.physics_steps; }
    /// The tick's first physics step begins with the tick, not with its pass.
    [[nodiscard]] std::int64_t physics_step() const {
        return state_.physics_passes + (state_.last_frame != store.state().frame && state_.physics_steps > 0 ? 1 : 0);
    }

    // For its acts.
    void set_member(Handle act, bool member);
    void set_deferred(Handle act, bool deferred);
    void add_ticking(const Act& act) {
        ticking_.push_back({act.object.handle, act.state.run});
        has_new_acts_ = true;
    }
    void count_start() { ++state_.ongoing; }
    void count_end(Handle act, Outcome outcome);

    // For `repair_behaviours`, which then counts the ongoing acts again.
    void forget_absent_acts();
    void take_back(const Act& act);

    [[nodiscard]] std::uint32_t stage() const override { return STEEPLE_STAGE_THEATER; }
    Update prepare() override;
    void on_created() override;
    void on_destroying() override;
    void on_enabled_changed() override;
    void describe(std::string& out, int depth) override;

private:
    struct Progress {
        std::int32_t ongoing = 0;
        std::uint32_t physics_steps = 1;
        std::int64_t physics_passes = 0;
        std::int64_t last_frame = 0;
        void list_fields(FieldList& list) const;
    };
    /// It lapses when that perform ends, and is swept out after the next tick.
    struct Ticking {
        Handle act;
        std::uint64_t run;
        void list_fields(FieldList& list) const;
    };

    struct Found : Ticking {
        /// Null if it is gone.
        Act* native;
        /// Its state, which lies with the others' and so costs fewer misses of the cache.
        const Act::Progress* state;
        [[nodiscard]] bool is_ticking() const {
            return state != nullptr && state->run == run && state->status == ActStatus::ticking;
        }
    };

    void update();
    [[gnu::noinline]] void run_phases();
    void run_phase(std::uint32_t phase);
    void perform_deferred(std::uint32_t phase);
    void find_acts();

    Progress& state_;
    List<Handle> members_;
    List<Ticking> ticking_;
    List<Handle> deferred_;

    /// One for each in `ticking_`, as of that version of the store.
    std::vector<Found> found_;
    std::uint64_t found_at_ = 0;
    bool has_new_acts_ = false;
    bool aborting_ = false;
    std::vector<std::pair<Handle, bool>> postponed_memberships_;
    std::vector<Handle> due_;
};

} // namespace steeple::host
