// The machinery of an act. act.cpp has its life, act_blocks.cpp its blocks and act_prologues.cpp its prologues.
// Any hook or listener may call anything, so each step that runs one then asks whether its perform is still on.
#pragma once

#include "entity/events.hpp"
#include "state/builder.hpp"
#include "state/hook_call.hpp"

#include <steeple/act.hpp>

namespace steeple::host {

class Theater;

/// Knows when the outermost call on any act returns.
class Acts final : public System {
public:
    explicit Acts(Store& store);

    int depth = 0;
    /// Changes each time that `depth` gets back to 0.
    std::uint64_t epoch = 1;
};

/// Gives its parent, an act, the prologue that is its argument.
class AddedPrologue final : public Native {
public:
    static constexpr auto kind = "steeple.prologue";
    static constexpr Id family_id = steeple_id_of(kind);
    explicit AddedPrologue(Builder& builder) : Native{builder, family_id} {}
};

class Act final : public Native {
public:
    static constexpr auto type = "steeple.act";
    static constexpr Id family_id = steeple_id_of(type);
    static constexpr auto noun = "an act";

    enum class Life : std::uint8_t { uninitialised, initialising, ready, deinitialising };

    struct Progress {
        ActStatus status = ActStatus::none;
        Outcome outcome = Outcome::pending;
        /// That of the performance before this one.
        Outcome previous_outcome = Outcome::pending;
        std::uint32_t phases = 0;
        std::uint32_t deferred_phases = 0;
        /// The prologues of this perform that have not yet succeeded.
        std::uint32_t unconfirmed = 0;
        Life life = Life::uninitialised;
        bool reperforms = false;
        bool entered = false;
        /// It was performed for its own sake, not as a prologue.
        bool independent = false;
        /// Its blocks are being lifted, or have been.
        bool lifting = false;
        /// Its deferral is among those that its theater is attempting.
        bool due = false;
        Handle theater{};
        /// The theater that counts it as ongoing.
        Handle counted_in{};
        /// The act whose graph gives its prologues.
        Handle top{};
        /// Tells one perform from the next. Unlike `performs`, it is never zeroed.
        std::uint64_t run = 0;
        /// The same, but a retry does not change it.
        std::uint64_t performance = 0;
        std::uint64_t performs = 0;
        std::array<std::uint64_t, 3> ticks{};
        std::int64_t performed_frame = 0;
        std::int64_t performed_physics_step = 0;

        void list_fields(FieldList& list) const;
    };

    explicit Act(Builder& builder);

    void init(const char* name, Theater* home, bool enabled);
    void deinit();
    Refusal perform() { return perform_for({}); }
    bool perform_deferred(std::uint32_t phases);
    void finish(Outcome outcome);
    void abort();
    void tick(std::uint32_t phase);
    void add_block(Act& target, BlockType how);
    void remove_block(Handle target);
    /// How it lists a target, if it does.
    [[nodiscard]] std::optional<BlockType> block_on(Handle target) const;

    [[nodiscard]] bool ongoing() const { return state.status != ActStatus::none; }
    [[nodiscard]] bool did_perform(std::uint32_t phases) const;
    [[nodiscard]] steeple_act_info info() const;
    [[nodiscard]] Handle related(std::uint32_t list, std::size_t index) const;
    [[nodiscard, gnu::always_inline]] Theater* theater() const {
        if (found_at_ != store.version || found_as_ != state.theater) [[unlikely]]
            find_theater();
        return theater_;
    }

    /// For `repair_behaviours`. The first runs no hooks; the second ends a perform that cannot go on.
    void mend_links();
    void mend_perform();

    void on_destroying() override;
    void on_enabled_changed() override;
    void describe(std::string& out, int depth) override;

    Progress& state;

private:
    static constexpr int restart_limit = 64;

    struct Target {
        Handle act;
        BlockType how;
        void list_fields(FieldList& list) const;
    };
    /// `waiter` waits for `prologue`. If `owner` listed them in stages, a success counts for all of its perform.
    struct Edge {
        Handle waiter, prologue, owner;
        bool satisfied;
        void list_fields(FieldList& list) const;
    };
    struct Member {
        Handle act;
        /// Its list has a null entry.
        bool broken;
        void list_fields(FieldList& list) const;
    };
    struct Awaited {
        Handle act;
        /// It has been performed or adopted.
        bool taken;
        void list_fields(FieldList& list) const;
    };
    /// Counts a call that is on the stack.
    struct Nested {
        Nested(Acts& its_system, int& its_count) : system{its_system}, count{its_count} {
            ++system.depth;
            ++count;
        }
        Nested(const Nested&) = delete;
        [[gnu::always_inline]] ~Nested() {
            --count;
            if (--system.depth == 0) ++system.epoch;
        }
        Acts& system;
        int& count;
    };

    /// `top` is the act whose graph it is performed for, or null.
    Refusal perform_for(Handle top);
    [[nodiscard]] Refusal standing_refusal(bool retrying) const;
    Refusal admit(bool retrying);
    [[gnu::noinline]] void find_theater() const;
    [[gnu::noinline]] void run_away();
    void start(bool retrying);
    void enter();
    void end(Outcome outcome);
    void drop_deferral();
    void count_in(Theater& home);
    void leave_theater();
    [[nodiscard]] std::int64_t physics_step(const Theater* home) const;
    [[nodiscard]] bool still(std::uint64_t run, ActStatus status) const {
        return state.run == run && state.status == status;
    }
    [[gnu::always_inline]] void fire(const Name& name, Handle other = {}, double value = 0, double detail = 0) {
        events_.fire(object, name, other, value, detail);
    }

    /// Runs a hook that is owed. A listener that destroys the act just before it thus cannot make it be skipped.
    void pay(bool& owed, void (*hook)(void*)) {
        if (std::exchange(owed, false) && hook != nullptr) call_hook(object, hook);
    }

    void apply_blocks(std::uint64_t run);
    void apply_block(Target target);
    void lift_block(Handle target);
    [[nodiscard]] bool shares_chain(const Act& other) const;

    /// The act whose graph holds this one, resolving its own if none does. Null if that ended this perform.
    Act* find_graph(std::uint64_t run);
    bool resolve_graph(std::uint64_t run);
    /// Fills the list from its hook and from those that were added to it, and gives how many that is.
    std::size_t list_prologues(std::span<steeple_prologue> list);
    void add_prologues(std::size_t member, std::span<const steeple_prologue> list);
    /// Extends `cycle_path_` until it meets itself, or gives false.
    bool find_cycle();
    void run_prologues(Act& top, std::uint64_t run);
    void take_prologue(Handle prologue, std::uint64_t run);
    void prologue_finished(Handle prologue, Outcome outcome);
    void drop_prologues(Outcome outcome);
    void tell_waiters();
    void release_chain();

    bool has_reported_miss_ = false;
    const steeple_act_hooks& hooks_;
    Acts& system_;
    Events& events_;
    /// As found by that handle at that version of the store.
    mutable Theater* theater_ = nullptr;
    mutable Handle found_as_{};
    mutable std::uint64_t found_at_ = 0;

    List<Target> targets_;
    List<Handle> holding_;
    List<Handle> blockers_;
    List<Handle> waiters_;
    List<Awaited> awaited_;
    /// The top acts whose chains it is in.
    List<Handle> chains_;
    /// Its graph, as of when it last started as a top act.
    List<Member> members_;
    List<Edge> edges_;

    // These only matter within one outermost call, so they are not state.
    bool owes_exit_ = false;
    bool owes_cleanup_ = false;
    int admissions_ = 0;
    int starts_ = 0;
    int ends_ = 0;
    std::uint64_t runaway_epoch_ = 0;
    std::uint64_t retold_epoch_ = 0;
    int retold_ = 0;
    std::vector<Handle> cycle_path_;
    std::vector<Handle> cleared_;
};

} // namespace steeple::host
