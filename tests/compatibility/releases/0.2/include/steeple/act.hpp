// Acts and the theaters that tick them. docs/acts.md gives the rules.
#pragma once

#include <steeple/plan.hpp>

#include <algorithm>

namespace steeple {

namespace event {
/// About an act. `value` is the outcome, from "pre_exit" on.
inline constexpr Name pre_setup{"pre_setup"}, post_setup{"post_setup"};
inline constexpr Name pre_cleanup{"pre_cleanup"}, post_cleanup{"post_cleanup"};
inline constexpr Name pre_prologue{"pre_prologue"}, post_prologue{"post_prologue"};
inline constexpr Name pre_enter{"pre_enter"}, post_enter{"post_enter"};
inline constexpr Name pre_physics_tick{"pre_physics_tick"}, post_physics_tick{"post_physics_tick"};
inline constexpr Name pre_tick{"pre_tick"}, post_tick{"post_tick"};
inline constexpr Name pre_late_tick{"pre_late_tick"}, post_late_tick{"post_late_tick"};
inline constexpr Name pre_exit{"pre_exit"}, post_exit{"post_exit"};
/// About the waiter; `other` is the prologue and `value` its outcome.
inline constexpr Name prologue_complete{"prologue_complete"};
/// About the target; `other` is the blocker, `value` is 1 or 0, and `detail` the BlockType.
inline constexpr Name block_changed{"block_changed"};
/// About an act, and about its theater with the act as `other`.
inline constexpr Name perform_start{"perform_start"}, perform_end{"perform_end"};
/// About a theater.
inline constexpr Name all_perform_end{"all_perform_end"};
/// About an act or a theater; `value` is 1 or 0.
inline constexpr Name enable_changed{"enable_changed"};
} // namespace event

enum class ActStatus : std::uint32_t {
    none = STEEPLE_ACT_NONE,
    prologuing = STEEPLE_ACT_PROLOGUING,
    entering = STEEPLE_ACT_ENTERING,
    ticking = STEEPLE_ACT_TICKING,
    exiting = STEEPLE_ACT_EXITING,
};

/// The phases of a theater's tick, in their order; combine them with `|`.
enum class Phase : std::uint32_t {
    none = 0,
    physics = STEEPLE_PHASE_PHYSICS,
    tick = STEEPLE_PHASE_TICK,
    late = STEEPLE_PHASE_LATE,
};
constexpr Phase operator|(Phase a, Phase b) { return Phase{detail::raw(a) | detail::raw(b)}; }

enum class BlockType : std::uint32_t {
    /// Ends the target and keeps it from performing until the blocker ends.
    persistent = STEEPLE_BLOCK_PERSISTENT,
    /// Only ends the target.
    interrupt = STEEPLE_BLOCK_INTERRUPT,
};

/// Why a perform was refused, in the order of the checks.
enum class Refusal : std::uint32_t {
    none = STEEPLE_PERFORMED,
    initialising = STEEPLE_REFUSED_INITIALISING,
    exiting = STEEPLE_REFUSED_EXITING,
    disabled = STEEPLE_REFUSED_DISABLED,
    blocked = STEEPLE_REFUSED_BLOCKED,
    ongoing = STEEPLE_REFUSED_ONGOING,
    condition = STEEPLE_REFUSED_CONDITION,
    cannot_perform = STEEPLE_REFUSED_CANNOT,
    /// It restarted itself more than 64 times over.
    runaway = STEEPLE_REFUSED_RUNAWAY,
};

class Theater;

/// A view of any act. Every call takes effect before it returns, and may be made from any hook or listener.
class AnyAct : public Object {
public:
    static constexpr auto type = "steeple.act";
    using Object::Object;

    /// Joins the theater, if one is given, and runs `setup`. `Theater::add` does this for you.
    void init(const std::string& name, Handle theater = {}, bool enabled = true) const {
        ask(c_world()->acts->init, name.c_str(), theater, enabled);
    }
    void deinit() const { ask(c_world()->acts->deinit); }
    /// Changes the phases that it ticks in, and whether a perform may restart it. Usually called in `setup`.
    void configure(Phase phases, bool reperforms = false) const {
        ask(c_world()->acts->configure, detail::raw(phases), reperforms);
    }

    Refusal perform() const { return Refusal{ask(c_world()->acts->perform)}; }
    /// Performs after the next pass of one of the phases. False without a theater or without a phase.
    bool perform_deferred(Phase phases = Phase::physics) const {
        return ask(c_world()->acts->perform_deferred, detail::raw(phases));
    }
    void finish(Outcome outcome = Outcome::success) const { ask(c_world()->acts->finish, detail::raw(outcome)); }
    /// Ends it as interrupted, and drops a deferred perform.
    void abort() const { ask(c_world()->acts->abort); }
    void retry() const {
        if (ongoing())
            finish(Outcome::retry);
        else
            perform();
    }

    /// While this act is ongoing, the target is ended and (by default) kept from performing.
    void block(Handle target, BlockType how = BlockType::persistent) const {
        ask(c_world()->acts->add_block, target, detail::raw(how));
    }
    void unblock(Handle target) const { ask(c_world()->acts->remove_block, target); }
    /// The plan gets one tick before each perform, and vetoes it unless it succeeds. Destroy the result to lift it.
    Ref<Object> add_condition(const Plan& plan) const {
        return {c_world(), ask(c_world()->acts->add_condition, detail::FlatPlan{world(), plan})};
    }

    /// Gives it one more prologue, beside those that it lists itself. Destroy the result to lift it.
    Ref<Object> add_prologue(Handle prologue) const {
        return {c_world(), ask(c_world()->acts->add_prologue, prologue)};
    }
    /// How many seconds one call of a phase's hook stands for.
    [[nodiscard]] float time_step(Phase phase = Phase::tick) const {
        return ask(c_world()->acts->time_step, detail::raw(phase));
    }

    [[nodiscard]] ActStatus status() const { return ActStatus{ask(c_world()->acts->status)}; }
    [[nodiscard]] bool ongoing() const { return status() != ActStatus::none; }
    [[nodiscard]] bool active() const { return status() > ActStatus::prologuing; }
    [[nodiscard]] Outcome outcome() const { return Outcome{inspect().outcome}; }
    [[nodiscard]] bool blocked() const { return inspect().blocked; }
    /// Its flags and counters.
    [[nodiscard]] steeple_act_info inspect() const { return ask(c_world()->acts->info); }
    /// Whether a perform started in the current step of any of the phases.
    [[nodiscard]] bool did_perform(Phase phases = Phase::physics) const {
        return ask(c_world()->acts->did_perform, detail::raw(phases));
    }
    [[nodiscard]] Ref<Theater> theater() const { return {c_world(), inspect().theater}; }
    [[nodiscard]] std::vector<Ref<AnyAct>> blockers() const { return related(STEEPLE_ACT_BLOCKERS); }
    /// The acts that wait for this one, and the prologues that this one waits for.
    [[nodiscard]] std::vector<Ref<AnyAct>> waiters() const { return related(STEEPLE_ACT_WAITERS); }
    [[nodiscard]] std::vector<Ref<AnyAct>> awaited() const { return related(STEEPLE_ACT_AWAITED); }

private:
    [[nodiscard]] std::vector<Ref<AnyAct>> related(std::uint32_t list) const {
        return detail::collect<AnyAct>(c_world(), [&](auto i) { return ask(c_world()->acts->related, list, i); });
    }
};

/// The acts that must succeed before one enters: at most 64. A null handle among them fails the act.
class Prologues {
public:
    Prologues() = default;
    /// These run side by side.
    Prologues(std::initializer_list<Handle> acts) {
        for (const Handle act : acts) add(act);
    }
    /// Each stage enters when all of the one before have succeeded.
    static Prologues in_stages(std::initializer_list<std::initializer_list<Handle>> stages) {
        Prologues all;
        std::uint32_t number = 0;
        for (const auto& stage : stages) {
            ++number;
            for (const Handle act : stage) all.add(act, number);
        }
        return all;
    }
    /// Stage 0 runs beside everything else.
    Prologues& add(Handle act, std::uint32_t stage = 0) {
        if (count_ == entries_.size()) throw Error{"an act may list at most 64 prologues"};
        entries_[count_++] = {act, stage};
        return *this;
    }

    std::uint32_t copy_to(steeple_prologue* list) const {
        std::copy_n(entries_.begin(), count_, list);
        return count_;
    }

private:
    std::array<steeple_prologue, STEEPLE_PROLOGUE_LIMIT> entries_{};
    std::uint32_t count_ = 0;
};

/// The base of your own acts. It ticks in the phases whose hooks you override, unless `setup` calls `configure`.
class Act : public AnyAct, public Stateful {
public:
    virtual void setup() {}
    virtual bool can_perform() { return true; }
    virtual Prologues prologues() { return {}; }
    /// Anything but `pending` ends the act, here and in the three tick hooks.
    virtual Outcome enter() { return inspect().phases != 0 ? Outcome::pending : Outcome::success; }
    virtual Outcome physics_tick() { return Outcome::success; }
    virtual Outcome tick() { return Outcome::success; }
    virtual Outcome late_tick() { return Outcome::success; }
    /// Runs if the act got as far as entering. `outcome()` says how it ended.
    virtual void exit() {}
    virtual void cleanup() {}

    /// Another act of the same theater; empty if there is none of that name.
    [[nodiscard]] Ref<AnyAct> act(Name name) const;

    static constexpr std::uint32_t role = STEEPLE_ROLE_ACT;
    template <class T>
    static steeple_act_hooks hooks() {
        using detail::run_hook;
        steeple_act_hooks table{};
        table.size = sizeof table;
        if constexpr (!STEEPLE_INHERITS(T, Act, physics_tick)) table.phases |= STEEPLE_PHASE_PHYSICS;
        if constexpr (!STEEPLE_INHERITS(T, Act, tick)) table.phases |= STEEPLE_PHASE_TICK;
        if constexpr (!STEEPLE_INHERITS(T, Act, late_tick)) table.phases |= STEEPLE_PHASE_LATE;
        table.setup = [](void* self) { run_hook<T, Act>(self, [](Act& it) { it.setup(); }); };
        table.cleanup = [](void* self) { run_hook<T, Act>(self, [](Act& it) { it.cleanup(); }); };
        table.tick = [](void* self, std::uint32_t phase) {
            const auto hook = [=](Act& it) {
                if (phase == STEEPLE_PHASE_TICK) return STEEPLE_HOOK(T, Act, tick)(it);
                return phase == STEEPLE_PHASE_PHYSICS ? it.physics_tick() : it.late_tick();
            };
            return detail::raw(run_hook<T, Act>(self, hook, Outcome::failure));
        };
        if constexpr (!STEEPLE_INHERITS(T, Act, can_perform))
            table.can_perform = [](void* self) {
                return run_hook<T, Act>(self, STEEPLE_HOOK(T, Act, can_perform), false);
            };
        if constexpr (!STEEPLE_INHERITS(T, Act, prologues))
            table.prologues = [](void* self, steeple_prologue* list) {
                list[0] = {}; // what a hook that throws leaves: one null entry, which fails the act
                return run_hook<T, Act>(
                    self, [=](Act& it) { return it.prologues().copy_to(list); }, 1U);
            };
        if constexpr (!STEEPLE_INHERITS(T, Act, enter))
            table.enter = [](void* self) {
                return detail::raw(run_hook<T, Act>(self, STEEPLE_HOOK(T, Act, enter), Outcome::failure));
            };
        if constexpr (!STEEPLE_INHERITS(T, Act, exit))
            table.exit = [](void* self) { run_hook<T, Act>(self, [](Act& it) { it.exit(); }); };
        return table;
    }
};

/// A component that groups acts and ticks them. Disabling it aborts them all.
class Theater : public AnyComponent {
public:
    static constexpr auto kind = "steeple.theater";
    using AnyComponent::AnyComponent;

    /// Makes an act and initialises it here. Its kind is `T::kind` if T declares one, and otherwise `name`.
    template <class T, class... Arguments>
    Ref<T> add(const std::string& name, Arguments&&... arguments) const {
        std::string act_kind = name;
        if constexpr (requires { T::kind; }) act_kind = T::kind;
        world().template define_as<T>(act_kind, std::forward<Arguments>(arguments)...);
        return {c_world(), add_kind(name, act_kind)};
    }
    /// The same for a kind that is already defined. The act reads `arguments` with `argument()`.
    Ref<AnyAct> add_kind(const std::string& name, const std::string& act_kind,
                         std::initializer_list<Value> arguments = {}) const {
        const auto made = detail::create<AnyAct>(c_world(), act_kind, handle(), name.c_str(), arguments);
        made->init(name, handle());
        return made;
    }

    [[nodiscard]] Ref<AnyAct> find(Name name) const {
        return detail::noting_miss(Ref<AnyAct>{c_world(), ask(c_world()->acts->find_act, name.id)}, handle(), "the act",
                                   name.text);
    }
    /// In the order they joined.
    [[nodiscard]] std::vector<Ref<AnyAct>> acts() const {
        const auto at = [&](auto i) { return ask(c_world()->acts->related, detail::raw(STEEPLE_THEATER_ACTS), i); };
        return detail::collect<AnyAct>(c_world(), at);
    }
    [[nodiscard]] bool any_ongoing() const { return ask(c_world()->acts->any_ongoing); }
    void abort_all() const { ask(c_world()->acts->abort_all); }
    /// How many times each tick runs the physics phase: 1 at first, at most 64.
    void set_physics_steps(std::uint32_t steps) const { ask(c_world()->acts->set_physics_steps, steps); }
};

inline Ref<AnyAct> Act::act(Name name) const {
    const auto home = theater();
    return home ? home->find(name) : Ref<AnyAct>{c_world(), {}};
}

} // namespace steeple
