#include "script/instance.hpp"

#include "script/arguments.hpp"
#include "script/instance_state.hpp"

#include <steeple/input.hpp>
#include <steeple/settings.hpp>
#include <steeple/steeple.hpp>
#include <steeple/tick_events.hpp>

namespace steeple::script {
namespace {

constexpr std::uint32_t refill_tag = UINT32_MAX;

/// No exception may leave a hook.
template <class Work>
void reporting(const Object& object, const Work& work) noexcept {
    try {
        work();
    } catch (...) {
        detail::report_exception(object.c_world(), object.handle());
    }
}

void hear(void* self, const steeple_event* event, std::uint32_t tag) {
    Instance& it = instance_of(self);
    if (tag == refill_tag) return it.sandbox.refill();
    if (it.kind.is_layer) { // frames are no part of any tick's budget
        it.sandbox.refill();
        it.run(0);
        return it.sandbox.refill();
    }
    const auto describe = [&] {
        const auto set = [&](const char* key, auto value) {
            push(it.lua, value);
            lua_setfield(it.lua, -2, key);
        };
        lua_newtable(it.lua);
        set("name", event->name.text);
        set("value", event->value);
        set("of_player", event->subject.id != 0 && event->subject == it.object.world().player().handle());
        set("text", it.object.c_world()->input->event_text(it.object.c_world()));
    };
    if (tag < it.kind.events.size())
        it.call(
            it.kind.hooks.size() + tag, nullptr, 0, [] { return 0; }, describe);
}

template <std::size_t function>
float map_move(void* self, steeple_context* context, float value) {
    Instance& it = instance_of(self);
    const auto read = [&] {
        const lua_Number result = lua_type(it.lua, -1) == LUA_TNUMBER ? lua_tonumber(it.lua, -1)
                                  : lua_isnil(it.lua, -1)             ? value
                                                                      : INFINITY;
        if (!(std::abs(result) <= speed_limit) && result != value)
            throw Error{fmt::format("{}.lua: its `{}` must return nothing, or a number within {} of zero",
                                    it.kind.source->main, it.kind.hooks[function], speed_limit)};
        return static_cast<float>(result);
    };
    return it.call(function, context, value, read, [&] { lua_pushnumber(it.lua, value); });
}

steeple_block_hooks block_hooks(const Kind& kind, const Sandbox& sandbox) {
    const auto given = [&](std::size_t function, auto hook) {
        return sandbox.function_of(kind.declaration, kind.hooks[function]) != LUA_NOREF ? hook : nullptr;
    };
    const auto stops = +[](void* self, steeple_context* context, std::uint32_t axis, const Collision* /*met*/) {
        Instance& it = instance_of(self);
        return it.call(
            3, context, false, [&] { return lua_toboolean(it.lua, -1) != 0; },
            [&] { push(it.lua, axis == STEEPLE_AXIS_X ? "x" : "y"); });
    };
    const auto after_move = +[](void* self, steeple_context* context) { instance_of(self).run(4, context); };
    return {sizeof(steeple_block_hooks), kind.priority,   given(0, &map_move<0>), given(1, &map_move<1>),
            given(2, &map_move<2>),      given(3, stops), given(4, after_move),   0};
}

constexpr steeple_step_hooks step_hooks{
    sizeof step_hooks, [](void* self, steeple_context* context) {
        return instance_of(self).call_for_word(0, context, std::array{"proceed", "stop"});
    }};

template <std::size_t function>
std::uint32_t act_outcome(void* self) {
    return instance_of(self).call_for_word(function, nullptr, std::array{"running", "success", "failure"});
}

constexpr steeple_act_hooks act_hooks{sizeof act_hooks,
                                      STEEPLE_PHASE_TICK,
                                      nullptr,
                                      [](void* self) {
                                          Instance& it = instance_of(self);
                                          return it.call(0, nullptr, true,
                                                         [&] { return lua_toboolean(it.lua, -1) != 0; });
                                      },
                                      nullptr,
                                      act_outcome<1>,
                                      [](void* self, std::uint32_t /*phase*/) { return act_outcome<2>(self); },
                                      [](void* self) { instance_of(self).run(3); },
                                      nullptr};

constexpr steeple_leaf_hooks leaf_hooks{
    sizeof leaf_hooks,
    nullptr,
    [](void* self) -> std::uint32_t {
        return std::array{
            STEEPLE_FAILURE, STEEPLE_SUCCESS,
            STEEPLE_RUNNING}[instance_of(self).call_for_word(0, nullptr, std::array{"failure", "success", "running"})];
    },
    nullptr,
    nullptr,
    nullptr,
    0,
    0};

/// A spawned entity's argument is its place.
void set_up_entity(void* self) {
    Instance& it = instance_of(self);
    reporting(it.object, [&] {
        const Entity entity{it.object.c_world(), it.object.handle()};
        if (const Value place = entity.argument(0); !place.empty()) entity.set_position(place.vector());
        if (it.kind.collider) Colliders{entity.world()}.create(*it.kind.collider, entity.position(), entity.handle());
        listen(entity, it.kind);
    });
    it.run(0);
}

constexpr steeple_entity_hooks entity_hooks{sizeof entity_hooks, set_up_entity,
                                            [](void* self, float /*step*/) { instance_of(self).run(1); }};

} // namespace

steeple_recipe recipe_of(const Kind& kind) {
    steeple_recipe recipe{};
    recipe.size = sizeof recipe;
    recipe.role = kind.role;
    recipe.kind = kind.name.c_str();
    recipe.data = const_cast<Kind*>(&kind);
    recipe.create = [](const void* data, steeple_builder* builder) {
        void* made = nullptr;
        reporting({builder->world, builder->self}, [&] {
            made = new Instance{*static_cast<const Kind*>(data), *builder};
        });
        return made;
    };
    recipe.destroy = [](void* self) { delete &instance_of(self); };
    recipe.on_event = hear;
    return recipe;
}

void define(const WorldView& world, const Kind& kind) {
    steeple_recipe recipe = recipe_of(kind);
    steeple_block_hooks block{};
    switch (kind.role) {
    case STEEPLE_ROLE_STEP: recipe.hooks = &step_hooks; break;
    case STEEPLE_ROLE_BLOCK:
        recipe.hooks =
            &(block = block_hooks(kind, host::store_of(world).system<Sandboxes>().by_source.at(kind.source)));
        break;
    case STEEPLE_ROLE_ACT: recipe.hooks = &act_hooks; break;
    case STEEPLE_ROLE_LEAF: recipe.hooks = &leaf_hooks; break;
    case STEEPLE_ROLE_ENTITY:
        recipe.hooks = &entity_hooks;
        recipe.types = &scripted_entity;
        recipe.type_count = 1;
        break;
    default: break;
    }
    detail::call(world.c_world(), world.c_world()->objects->define, &recipe);
}

void listen(const Object& object, const Kind& kind) {
    for (std::uint32_t tag = 0; tag < kind.events.size(); ++tag)
        detail::call(object.c_world(), object.c_world()->events->listen, object.handle(),
                     steeple_id_of(kind.events[tag].c_str()), Handle{}, tag);
}

Object object_of(void* self) { return instance_of(self).object; }
const Kind& kind_of(void* self) { return instance_of(self).kind; }

void run_setup(void* self) {
    const Object& object = instance_of(self).object;
    detail::call(object.c_world(), object.c_world()->events->listen, object.handle(), event::tick_end.id, Handle{},
                 refill_tag);
    listen(object, kind_of(self));
    instance_of(self).run(0);
}

Ref<Object> modifier_named(const WorldView& world, const char* name) {
    return {world, detail::find<Object>(world.c_world(), {}, false, steeple_id_of(name))->argument(0).handle()};
}

} // namespace steeple::script
