#include "entity/schedule.hpp"

#include "entity/entities.hpp"

namespace steeple::host {
namespace {

Pass pass_of(const Component& component) {
    switch (component.stage()) {
    case STEEPLE_STAGE_INPUT: return component.object.presence == Presence::local ? Pass::devices : Pass::input;
    case STEEPLE_STAGE_VERDICT: return Pass::verdict;
    case STEEPLE_STAGE_OUTPUT: return Pass::output;
    default: return Pass::logic;
    }
}

} // namespace

void Schedule::rebuild() {
    stale_ = false;
    for (auto& pass : passes_) pass.clear();
    for (Object* child : store_.root().children) add_entity(*child);
}

void Schedule::add_entity(Object& entity) {
    if (entity.as<Entity>() == nullptr || !entity.enabled) return;
    add(Pass::logic, entity, bind_hook<&steeple_entity_hooks::update>(entity));
    for (std::uint32_t stage = STEEPLE_STAGE_INPUT; stage <= STEEPLE_STAGE_OUTPUT; ++stage)
        for (Object* child : entity.children)
            if (Component* component = Component::of(*child);
                component && child->enabled && component->stage() == stage)
                add(pass_of(*component), *child, component->prepare());
    for (Object* child : entity.children) add_entity(*child);
}

void Schedule::add(Pass pass, Object& object, Update update) {
    if (update.function == nullptr) return;
    auto& entries = passes_[static_cast<std::size_t>(pass)];
    object.turn = static_cast<std::uint32_t>(entries.size());
    entries.push_back({&object, update});
}

void Schedule::drop(const Object& object) {
    invalidate();
    for (auto& entries : passes_)
        if (object.turn < entries.size() && entries[object.turn].object == &object)
            entries[object.turn].update.function = [](void* /*self*/, float /*step*/) {};
}

} // namespace steeple::host
