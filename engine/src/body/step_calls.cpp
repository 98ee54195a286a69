#include "body/step_calls.hpp"

namespace steeple::host {

void StepCalls::rebuild(std::span<const Object* const> steps, std::span<const Fusion> fusions) {
    calls_.clear();
    stretches_.clear();
    while (!steps.empty()) {
        const auto fusion = std::ranges::find_if(fusions, [&](const Fusion& it) {
            const auto is_of = [&](Id type, const Object* step) {
                return step->kind.recipe->is_a(type) && step->kind.owner->id == it.owner && step->hashed();
            };
            return it.types.size() <= steps.size() &&
                   std::equal(it.types.begin(), it.types.end(), steps.begin(), is_of);
        });
        const std::size_t count = fusion != fusions.end() ? fusion->types.size() : 1;
        if (count > 1)
            add(steps.first(count), fusion->execute);
        else
            calls_.push_back({bind_hook<&steeple_step_hooks::execute>(*steps.front()), steps.front()});
        steps = steps.subspan(count);
    }
}

void StepCalls::add(std::span<const Object* const> steps, Execute execute) {
    Stretch& stretch = stretches_.emplace_front(Stretch{*steps.front(), execute, std::vector<void*>(steps.size())});
    std::ranges::transform(steps, stretch.selves.begin(), &Object::self);
    const Execute as_foreign = [](void* self, steeple_context* context) {
        Stretch& it = *static_cast<Stretch*>(self);
        std::uint32_t flow = STEEPLE_PROCEED;
        run_foreign(it.first, [&] { flow = it.execute(it.selves.data(), context); });
        return flow;
    };
    if (stretch.first.foreign)
        calls_.push_back({{as_foreign, &stretch}, &stretch.first});
    else
        calls_.push_back({{execute, stretch.selves.data()}, &stretch.first});
}

void StepCalls::cut_short() {
    for (Call& call : calls_)
        call.function = [](void* /*self*/, steeple_context* /*context*/) -> std::uint32_t { return STEEPLE_STOP; };
    for (Stretch& stretch : stretches_) stretch.selves.front() = nullptr;
}

} // namespace steeple::host
