// The body component: runs its steps over their shared context.
#pragma once

#include "body/query_cache.hpp"
#include "body/step_calls.hpp"
#include "body/step_list.hpp"
#include "entity/entities.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

/// What every body is given, and who is watching them.
class Bodies final : public System {
public:
    explicit Bodies(Store& store);

    void add_to_every_body(Kind& kind, const std::string& name, Owner& creator);
    void fuse(Fusion fusion);
    void copy_declarations_to(Store& fork) override;
    void unlink_all() override { store_.players_motion = &store_.no_motion; }

    Obstacles& obstacles;
    std::function<void(const StepReport&)> tracer;

private:
    friend class BodyComponent;
    struct Equipment {
        std::string kind;
        std::string name;
        std::string creator;
    };

    Store& store_;
    std::vector<Equipment> equipment_;
    /// The longest first.
    std::vector<Fusion> fusions_;
    StepOrders orders_;
};

/// The block behaviours of one body, sorted into a list for each hook.
struct BlockHooks {
    template <class Function>
    struct Call : BoundHook<Function> {
        const Object* behaviour;
    };
    /// The body's eight bools, as they lie in memory.
    using Flags = std::uint64_t;
    struct Maps {
        struct Map : Call<decltype(steeple_block_hooks::x_move)> {
            /// 0 if it always runs.
            Flags only_while;
        };
        std::vector<Map> calls;
        /// Unless one of these is set, or `always` is, no call would run.
        Flags wanted = 0;
        Flags always = 0;
    };

    void rebuild(const Object& body);

    Maps x_move, y_move, gravity;
    std::vector<Call<decltype(steeple_block_hooks::stops)>> stops;
    std::vector<Call<decltype(steeple_block_hooks::after_move)>> after_move;
};

class BodyComponent final : public Component {
public:
    static constexpr auto kind = "steeple.body";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a body";

    explicit BodyComponent(Builder& builder);

    [[nodiscard]] Body& data() { return body_; }
    [[nodiscard]] StepList& steps() { return list_; }
    void forget_queries() { context_.queries.forget(); }
    void equip(const Bodies::Equipment& equipment);
    /// Gives a coordinate that is not finite the start's, and such a speed 0. False if there was none.
    bool repair();

    [[nodiscard]] std::uint32_t stage() const override { return STEEPLE_STAGE_BODY; }
    Update prepare() override;
    [[nodiscard]] std::optional<Vec2> position() const override { return body_.position; }
    void place(Vec2 position) override;
    void link() override;
    void on_created() override;
    void on_destroying() override;
    void on_children_changed() override;
    void describe(std::string& out, int depth) override;

private:
    struct Context : steeple_context {
        BodyComponent* host;
        QueryCache queries;
    };

    void on_attached() override;
    void connect_context();
    void run();

    /// Step by step, with none fused.
    [[gnu::noinline]] void run_traced();
    std::uint32_t run_traced(const Object& step);
    /// Unless the motion is finite, blames `culprit` and goes back to that of the start of the tick.
    void check_motion(const Handle& culprit);
    void undo_motion(Handle culprit);
    float map(const BlockHooks::Maps& hooks, float value);
    [[gnu::noinline]] float run_maps(const BlockHooks::Maps& hooks, float value);

    Body& body_;
    Bodies& bodies_;
    TerrainSystem& terrains_;
    const float& classic_slopes_;
    StepList list_{object, bodies_.orders_};

    // The rest is as of the start of the tick.
    bool stale_ = true;
    /// Those that are enabled.
    std::vector<const Object*> steps_;
    StepCalls calls_;
    Motion good_motion_{};
    BlockHooks blocks_;
    Context context_{{}, this, QueryCache{bodies_.obstacles}};
};

} // namespace steeple::host
