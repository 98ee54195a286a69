// What a body does during a tick. Nothing here allocates or compares strings, unless it is traced or a step fails.
#include "body/body.hpp"

#include <chrono>
#include <cmath>
#include <cstring>

namespace steeple::host {
namespace {

/// x - x is 0 for a finite number and NaN for any other, so one comparison tests all four.
bool all_finite(const std::array<float, 4>& numbers) {
    using Floats = float __attribute__((vector_size(16)));
    const auto four = std::bit_cast<Floats>(numbers);
    // NOLINTNEXTLINE(misc-redundant-expression)
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(four - four);
    return (halves[0] | halves[1]) == 0;
}

} // namespace

inline BodyComponent::Motion BodyComponent::motion() const {
    static_assert(offsetof(Body, position) == 0 && offsetof(Body, velocity) == sizeof(Vec2));
    Motion now;
    std::memcpy(now.data(), &body_, sizeof now);
    return now;
}

inline void BodyComponent::check_motion(const Handle& culprit) {
    if (!all_finite(motion())) [[unlikely]]
        undo_motion(culprit);
}

void BodyComponent::undo_motion(Handle culprit) {
    store.fail(culprit,
               culprit == object.handle
                   ? "its position or velocity was made infinite or NaN outside its steps, so it was put at the start"
                   : "it left a position or velocity that is not finite. Look for a division by zero.");
    const Motion start{context_.level->start.x, context_.level->start.y, 0, 0};
    std::memcpy(&body_, (culprit == object.handle ? start : good_motion_).data(), sizeof(Motion));
}

void BodyComponent::run() {
    body_.last_collisions = std::exchange(body_.collisions, {});
    std::fill(std::begin(context_.flags), std::end(context_.flags), 0);
    check_motion(object.handle);
    good_motion_ = motion();

    const auto run_each = [&](const auto& run_step) {
        for (const StepCall* step = calls_.data(); step < calls_end_; ++step) {
            const std::uint32_t flow = run_step(*step);
            check_motion(step->handle);
            if (flow != STEEPLE_PROCEED) break;
        }
    };
    if (bodies_.tracer) [[unlikely]]
        run_each([this](const StepCall& step) { return run_traced(step); });
    else
        run_each([this](const StepCall& step) { return step.execute(step.self, &context_); });
}

std::uint32_t BodyComponent::run_traced(const StepCall& step) {
    StepReport report{object.handle, step.handle, body_, {}, {}, {}, 0};
    const auto began = std::chrono::steady_clock::now();
    bodies_.traced_step = step.handle;
    const std::uint32_t flow = step.execute(step.self, &context_);
    bodies_.traced_step = {};
    report.nanoseconds = std::chrono::nanoseconds{std::chrono::steady_clock::now() - began}.count();
    report.after = body_;
    report.flow = flow == STEEPLE_PROCEED ? Flow::proceed : Flow::stop;
    for (std::size_t flag = 0; flag < store.flag_names().size(); ++flag)
        if ((context_.flags[flag / 64] >> flag % 64 & 1U) != 0) report.flags.push_back(store.flag_names()[flag]);
    if (bodies_.tracer) bodies_.tracer(report);
    return flow;
}

inline BodyComponent::Question BodyComponent::question(Vec2 position) const {
    const auto pair = [](auto a, auto b) {
        return std::bit_cast<std::uint64_t>(
            std::array{std::bit_cast<std::uint32_t>(a), std::bit_cast<std::uint32_t>(b)});
    };
    return {std::bit_cast<std::uint64_t>(position), pair(body_.width, body_.height),
            pair(body_.screen, classic_slopes_), body_.upside_down};
}

inline const Collision& BodyComponent::query() {
    return question(body_.position) == last_question_ ? newest_query_->answer : query_moved();
}

const Collision& BodyComponent::query_moved() {
    const Box box = hitbox(body_);
    if (bodies_.obstacles.is_dynamic()) [[unlikely]] {
        bodies_.obstacles.query(box, body_.screen, body_.upside_down, newest_query_->answer);
        return newest_query_->answer;
    }
    last_question_ = question(body_.position);
    const Question whole = question({static_cast<float>(box.x), static_cast<float>(box.y)});
    if (newest_query_->question == whole) return newest_query_->answer;
    std::swap(newest_query_, older_query_);
    if (newest_query_->question != whole) {
        newest_query_->question = whole;
        terrain_->query(box, body_.screen, {classic_slopes_ != 0, body_.upside_down, 0}, newest_query_->answer);
    }
    return newest_query_->answer;
}

inline float BodyComponent::map(const BlockHooks::Maps& hooks, float value) {
    for (const auto& hook : hooks) {
        const float mapped = hook.function(hook.self, &context_, value);
        if (std::isfinite(mapped)) [[likely]]
            value = mapped;
        else if (std::isfinite(value))
            store.fail(hook.handle, "it gave a move or a gravity that is not finite. Look for a division by zero.");
    }
    return value;
}

void BodyComponent::connect_context() {
    static constexpr auto host = [](steeple_context* context) { return static_cast<Context*>(context)->host; };
    context_.size = sizeof(steeple_context);
    context_.host = this;
    context_.body = &body_;
    context_.component = object.handle;
    context_.query = [](steeple_context* context) { return &host(context)->query(); };
    context_.stops = [](steeple_context* context, std::uint32_t axis, const Collision* collision) {
        if (collision->blocked || (collision->held.blocks | collision->collider.id) == 0) return collision->blocked;
        const Collision asked = *collision; // a hook's own queries may overwrite it
        for (const auto& hook : host(context)->blocks_.stops)
            if (hook.function(hook.self, context, axis, &asked)) return true;
        return false;
    };
    context_.x_move = [](steeple_context* context, float move) {
        return host(context)->map(host(context)->blocks_.x_move, move);
    };
    context_.y_move = [](steeple_context* context, float move) {
        return host(context)->map(host(context)->blocks_.y_move, move);
    };
    context_.gravity = [](steeple_context* context, float pull) {
        return host(context)->map(host(context)->blocks_.gravity, pull);
    };
    context_.after_move = [](steeple_context* context) {
        for (const auto& hook : host(context)->blocks_.after_move) {
            hook.function(hook.self, context);
            host(context)->check_motion(hook.handle);
        }
    };
    context_.run_replaced = [](steeple_context* context, Handle caller) -> std::uint32_t {
        const Step* step = host(context)->store.find<Step>(caller);
        const Object* replaced = step != nullptr ? step->replaced : nullptr;
        const auto execute = replaced != nullptr ? replaced->hooks<steeple_step_hooks>().execute : nullptr;
        return execute != nullptr && replaced->enabled ? execute(replaced->self, context) : 0;
    };
}

} // namespace steeple::host
