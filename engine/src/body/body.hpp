// The body component: runs its steps over their shared context.
#pragma once

#include "body/obstacles.hpp"
#include "body/step_list.hpp"
#include "state/entities.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

/// What every body is given, and who is watching them.
class Bodies final : public System {
public:
    explicit Bodies(Store& store);

    void add_to_every_body(Kind& kind, const std::string& name, Owner& creator);
    void copy_declarations(const Bodies& from) { equipment_ = from.equipment_; }

    Obstacles& obstacles;
    std::function<void(const StepReport&)> tracer;
    /// While there is a tracer, the step that is running.
    Handle traced_step{};

private:
    friend class BodyComponent;
    struct Equipment {
        std::string kind;
        std::string name;
        std::string creator;
    };

    Store& store_;
    std::vector<Equipment> equipment_;
};

/// The block behaviours of one body, sorted into a list for each hook.
struct BlockHooks {
    template <class Function>
    struct Call {
        Function function;
        void* self;
        Handle handle;
    };
    using Maps = std::vector<Call<decltype(steeple_block_hooks::x_move)>>;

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
    void forget_queries();
    void equip(const Bodies::Equipment& equipment);

    [[nodiscard]] std::uint32_t stage() const override { return STEEPLE_STAGE_BODY; }
    Update prepare() override;
    [[nodiscard]] std::optional<Vec2> position() const override { return body_.position; }
    void place(Vec2 position) override;
    void link() override { bodies_.obstacles.add(*this); }
    void on_created() override;
    void on_destroying() override;
    void on_children_changed() override;
    void describe(std::string& out, int depth) override;

private:
    struct Context : steeple_context {
        BodyComponent* host = nullptr;
    };
    struct StepCall {
        decltype(steeple_step_hooks::execute) execute;
        void* self;
        Handle handle;
    };
    /// The bits of all that a query depends on. At first it is one that is never asked: the position is NaN.
    struct Question {
        std::uint64_t position = UINT64_MAX;
        std::uint64_t size = 0;
        std::uint64_t screen_and_slopes = UINT64_MAX;
        bool upside_down = false;
        bool operator==(const Question&) const = default;
    };
    struct Query {
        Question question;
        Collision answer{};
    };
    /// Position and velocity.
    using Motion = std::array<float, 4>;

    void on_attached() override;
    void connect_context();
    void run();
    std::uint32_t run_traced(const StepCall& step);
    [[nodiscard]] Motion motion() const;
    /// Unless the motion is finite, blames `culprit` and goes back to that of the start of the tick.
    void check_motion(const Handle& culprit);
    void undo_motion(Handle culprit);
    [[nodiscard]] Question question(Vec2 position) const;
    const Collision& query();
    [[gnu::noinline]] const Collision& query_moved();
    float map(const BlockHooks::Maps& hooks, float value);

    Body& body_;
    Bodies& bodies_;
    TerrainSystem& terrains_;
    const float& classic_slopes_;
    StepList list_{object};

    // The rest is as of the start of the tick.
    bool stale_ = true;
    const Terrain* terrain_ = nullptr;
    std::vector<StepCall> calls_;
    /// Moved to the front when the body is destroyed, which ends a run that is in progress.
    const StepCall* calls_end_ = nullptr;
    Motion good_motion_{};
    BlockHooks blocks_;
    Context context_{};
    /// The last two, in whole pixels, since a standing body keeps asking about where it is and about one pixel lower.
    std::array<Query, 2> queries_;
    Query* newest_query_ = queries_.data();
    Query* older_query_ = newest_query_ + 1;
    /// What the newest was last the answer to, fractions and all. Most steps ask without having moved.
    Question last_question_;
};

} // namespace steeple::host
