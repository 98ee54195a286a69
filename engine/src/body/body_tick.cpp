// What a body does during a tick. Nothing here allocates or compares strings, unless it is traced or a step fails.
#include "body/body.hpp"

#include <chrono>
#include <cmath>
#include <cstring>

namespace steeple::host {
namespace {

Motion motion_of(const Body& body) {
    static_assert(offsetof(Body, position) == 0 && offsetof(Body, velocity) == sizeof(Vec2));
    Motion motion;
    std::memcpy(motion.data(), &body, sizeof motion);
    return motion;
}

BlockHooks::Flags flags_of(const Body& body) {
    static_assert(offsetof(Body, upside_down) == offsetof(Body, grounded) + sizeof(BlockHooks::Flags) - 1);
    BlockHooks::Flags flags = 0;
    std::memcpy(&flags, reinterpret_cast<const char*>(&body) + offsetof(Body, grounded), sizeof flags);
    return flags;
}

} // namespace

inline void BodyComponent::check_motion(const Handle& culprit) {
    if (non_finite(motion_of(body_)) != 0) [[unlikely]]
        undo_motion(culprit);
}

void BodyComponent::undo_motion(Handle culprit) {
    if (culprit == object.handle) {
        store.fail(object, "its position or velocity was made infinite or NaN outside its steps", object.creator);
        repair();
    } else {
        store.fail(culprit, "it left a position or velocity that is not finite. Look for a division by zero.");
        std::memcpy(&body_, good_motion_.data(), sizeof(Motion));
    }
}

bool BodyComponent::repair() {
    Motion motion = motion_of(body_);
    if (non_finite(motion) == 0) return false;
    const Vec2 start = terrains_.terrain().level().start;
    const Motion at_rest{start.x, start.y, 0, 0};
    for (std::size_t i = 0; i < motion.size(); ++i)
        if (!std::isfinite(motion[i])) motion[i] = at_rest[i];
    std::memcpy(&body_, motion.data(), sizeof motion);
    return true;
}

void BodyComponent::run() {
    body_.last_collisions = std::exchange(body_.collisions, {});
    std::fill(std::begin(context_.flags), std::end(context_.flags), 0);
    check_motion(object.handle);
    good_motion_ = motion_of(body_);
    context_.queries.use_classic_slopes(classic_slopes_);
    if (bodies_.tracer) [[unlikely]]
        return run_traced();
    for (const StepCalls::Call& call : calls_.all()) {
        const std::uint32_t flow = call(&context_);
        if ((flow | non_finite(motion_of(body_))) == STEEPLE_PROCEED) [[likely]]
            continue;
        check_motion(call.step->handle);
        if (flow != STEEPLE_PROCEED) return;
    }
}

void BodyComponent::run_traced() {
    for (const Object* step : steps_) {
        const std::uint32_t flow = run_traced(*step);
        check_motion(step->handle);
        if (flow != STEEPLE_PROCEED || object.dying) return;
    }
}

std::uint32_t BodyComponent::run_traced(const Object& step) {
    StepReport report{object.handle, step.handle, body_, {}, {}, {}, 0};
    const auto began = std::chrono::steady_clock::now();
    const std::uint32_t flow = call_hook(step, step.hooks<steeple_step_hooks>().execute, &context_);
    report.nanoseconds = std::chrono::nanoseconds{std::chrono::steady_clock::now() - began}.count();
    report.after = body_;
    report.flow = flow == STEEPLE_PROCEED ? Flow::proceed : Flow::stop;
    for (std::size_t word = 0; word < std::size(context_.flags); ++word)
        for (std::uint64_t rest = context_.flags[word]; rest != 0; rest &= rest - 1)
            if (const std::size_t flag = word * 64 + std::countr_zero(rest); flag < store.flag_names().size())
                report.flags.push_back(store.flag_names()[flag]);
    if (bodies_.tracer) bodies_.tracer(report);
    return flow;
}

inline float BodyComponent::map(const BlockHooks::Maps& hooks, float value) {
    return ((flags_of(body_) & hooks.wanted) | hooks.always) == 0 ? value : run_maps(hooks, value);
}

float BodyComponent::run_maps(const BlockHooks::Maps& hooks, float value) {
    for (const auto& hook : hooks.calls) {
        if ((flags_of(body_) & hook.only_while) != hook.only_while) continue;
        const float mapped = hook(&context_, value);
        if (std::isfinite(mapped)) [[likely]]
            value = mapped;
        else if (std::isfinite(value))
            store.fail(*hook.behaviour, "it gave a move or a gravity that is not finite. Look for a division by zero.");
    }
    return value;
}

void BodyComponent::connect_context() {
    static constexpr auto host = [](steeple_context* context) { return static_cast<Context*>(context)->host; };
    context_.size = sizeof(steeple_context);
    context_.body = &body_;
    context_.component = object.handle;
    context_.query = [](steeple_context* context) {
        return &static_cast<Context*>(context)->queries.query(*context->body);
    };
    context_.stops = [](steeple_context* context, std::uint32_t axis, const Collision* collision) {
        if (collision->blocked || (collision->held.blocks | collision->collider.id) == 0) return collision->blocked;
        const Collision asked = *collision; // a hook's own queries may overwrite it
        for (const auto& hook : host(context)->blocks_.stops)
            if (hook(context, axis, &asked)) return true;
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
            hook(context);
            if (hook.behaviour->foreign) host(context)->check_motion(hook.behaviour->handle);
        }
    };
    context_.run_replaced = [](steeple_context* context, Handle caller) -> std::uint32_t {
        const Step* step = host(context)->store.find<Step>(caller);
        const Object* replaced = step != nullptr ? step->replaced : nullptr;
        const auto execute = replaced != nullptr ? replaced->hooks<steeple_step_hooks>().execute : nullptr;
        return execute != nullptr && replaced->enabled ? call_hook(*replaced, execute, context) : 0;
    };
}

} // namespace steeple::host
