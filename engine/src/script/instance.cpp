#include "script/instance.hpp"

#include "script/arguments.hpp"
#include "script/bindings.hpp"
#include "state/store.hpp"

#include <steeple/input.hpp>
#include <steeple/settings.hpp>
#include <steeple/steeple.hpp>
#include <steeple/strings.hpp>
#include <steeple/tick_events.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace steeple::script {
namespace {

constexpr auto self_type = "self";
constexpr int object_limit = 4096;
constexpr steeple_id scripted_entity = steeple_id_of("steeple.scripted_entity");
constexpr std::uint32_t refill_tag = UINT32_MAX;

struct Sandboxes final : host::System {
    explicit Sandboxes(host::Store& /*store*/) {}
    std::map<const Source*, Sandbox> by_source;
};

struct Instance {
    Instance(const Kind& its_kind, steeple_builder& builder)
        : kind{its_kind}, object{builder.world, builder.self}, sandbox{host::store_of(object)
                                                                           .system<Sandboxes>()
                                                                           .by_source
                                                                           .try_emplace(kind.source, *kind.source,
                                                                                        builder.world)
                                                                           .first->second} {
        std::vector<steeple_field> fields;
        for (const StateField& it : kind.fields)
            fields.push_back({it.name.c_str(), it.type, it.offset, it.type == STEEPLE_FIELD_U8 ? text_field_size : 1,
                              it.meaning.kind, it.meaning.period});
        if (!fields.empty())
            state = static_cast<std::byte*>(builder.state(&builder, kind.initial.data(),
                                                          static_cast<std::uint32_t>(kind.initial.size()),
                                                          fields.data(), static_cast<std::uint32_t>(fields.size())));
        for (const std::string& key : kind.hooks) functions.push_back(sandbox.function_of(kind.declaration, key));
        for (const std::string& event : kind.events)
            functions.push_back(sandbox.function_of(kind.declaration, "events." + event));

        const Sandbox::Unwatched unwatched{sandbox};
        if (lua_checkstack(lua, 4) == 0) throw Error{"the script's stack is full"};
        link = new (lua_newuserdatauv(lua, sizeof(void*), 0)) Instance* {this};
        luaL_setmetatable(lua, self_type);
        self = luaL_ref(lua, LUA_REGISTRYINDEX);
        view = &push_body(lua);
        view->user = object.handle();
        body = luaL_ref(lua, LUA_REGISTRYINDEX);
        ++sandbox.object_count;
    }
    Instance(const Instance&) = delete;
    ~Instance() {
        *link = nullptr;
        --sandbox.object_count;
        for (const int reference : {self, body}) luaL_unref(lua, LUA_REGISTRYINDEX, reference);
    }

    /// Calls a function of its with `self`, the body if there is a context, and what `more` pushes.
    template <class Result, class Read, class More = void (*)()>
    Result call(
        std::size_t function, steeple_context* context, Result fallback, const Read& read, const More& more = +[] {}) {
        if (functions[function] == LUA_NOREF) return fallback;
        steeple_context* const outer = std::exchange(view->context, context);
        const auto push_all = [&] {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, self);
            if (context != nullptr) lua_rawgeti(lua, LUA_REGISTRYINDEX, body);
            more();
        };
        fallback = sandbox.call(object.handle(), functions[function], fallback, push_all, read);
        view->context = outer;
        return fallback;
    }

    /// The index among `words` of the one that it returns. No word is the first.
    template <std::size_t count>
    std::uint32_t call_for_word(std::size_t function, steeple_context* context,
                                const std::array<const char*, count>& words) {
        return call(function, context, 0U, [&] {
            if (lua_isnil(lua, -1)) return 0U;
            const auto found = std::ranges::find(
                words, std::string_view{lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : ""});
            if (found == words.end())
                throw Error{fmt::format("{}.lua: its `{}` must return nothing, \"{}\"", kind.source->main,
                                        kind.hooks[function], fmt::join(words, "\" or \""))};
            return static_cast<std::uint32_t>(found - words.begin());
        });
    }

    void run(std::size_t function, steeple_context* context = nullptr) {
        call(function, context, 0, [] { return 0; });
    }

    const Kind& kind;
    const Object object;
    Sandbox& sandbox;
    lua_State* const lua = sandbox.lua();
    std::byte* state = nullptr;
    /// Its hooks, and then its events.
    std::vector<int> functions;
    /// The contents of the two userdata, and references to them.
    Instance** link;
    BodyView* view;
    int self, body;
};

Instance& instance_of(void* self) { return *static_cast<Instance*>(self); }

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

Instance& instance_at(lua_State* lua, bool is_checked = false) {
    Instance* instance =
        *static_cast<Instance**>(is_checked ? luaL_checkudata(lua, 1, self_type) : lua_touserdata(lua, 1));
    if (instance == nullptr) throw Error{"that object is gone"};
    return *instance;
}

Entity entity_at(lua_State* lua) {
    const Instance& it = instance_at(lua, true);
    if (it.kind.role != STEEPLE_ROLE_ENTITY) throw Error{fmt::format("'{}' is not an entity", it.kind.name)};
    return {it.object.c_world(), it.object.handle()};
}

const StateField* state_field_at(lua_State* lua, const Instance& it) {
    std::size_t length = 0;
    const char* text = luaL_checklstring(lua, 2, &length);
    for (const StateField& field : it.kind.fields)
        if (field.name == std::string_view{text, length}) return &field;
    return nullptr;
}

/// For a key that is not state: 0 for an entity's x, and 1 for its y.
int coordinate_at(lua_State* lua, const Instance& it) {
    const std::string_view key = text_at(lua, 2);
    if (it.kind.role == STEEPLE_ROLE_ENTITY && (key == "x" || key == "y")) return key == "y" ? 1 : 0;
    throw Error{fmt::format("'{}' has no state {}. Add it to its `state` table", it.kind.name, excerpt(key))};
}

int read_self(lua_State* lua) {
    const Instance& it = instance_at(lua);
    if (const StateField* field = state_field_at(lua, it)) {
        const std::byte* bytes = it.state + field->offset;
        if (field->type == STEEPLE_FIELD_F64) return push(lua, *reinterpret_cast<const double*>(bytes));
        if (field->type == STEEPLE_FIELD_BOOL) return push(lua, *bytes != std::byte{0});
        lua_pushlstring(lua, reinterpret_cast<const char*>(bytes),
                        static_cast<std::size_t>(std::find(bytes, bytes + text_field_size, std::byte{0}) - bytes));
        return 1;
    }
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    const bool is_y = coordinate_at(lua, it) == 1;
    const Vec2 position = entity_at(lua).position();
    return push(lua, is_y ? position.y : position.x);
}

int write_self(lua_State* lua) {
    const Instance& it = instance_at(lua);
    const StateField* field = state_field_at(lua, it);
    if (field == nullptr) {
        const bool is_y = coordinate_at(lua, it) == 1;
        const Entity entity = entity_at(lua);
        Vec2 position = entity.position();
        (is_y ? position.y : position.x) = number_at(lua, 3);
        it.sandbox.charge(100);
        entity.set_position(position);
        if (const auto collider = entity.get<Collider>()) collider->move_to(position);
    } else if (std::byte* bytes = it.state + field->offset; field->type == STEEPLE_FIELD_F64) {
        const lua_Number number = luaL_checknumber(lua, 3);
        if (std::isnan(number))
            throw Error{fmt::format("'{}' would not be a number. Look for a division by zero", field->name)};
        *reinterpret_cast<double*>(bytes) = number;
    } else if (field->type == STEEPLE_FIELD_BOOL) {
        *reinterpret_cast<bool*>(bytes) = boolean_at(lua, 3);
    } else {
        const std::string_view text = text_at(lua, 3);
        if (text.size() >= text_field_size)
            throw Error{fmt::format("'{}' holds at most {} bytes", field->name, text_field_size - 1)};
        std::fill_n(bytes, text_field_size, std::byte{0});
        std::memcpy(bytes, text.data(), text.size());
    }
    return 0;
}

int destroy_entity(lua_State* lua) {
    entity_at(lua).destroy();
    return 0;
}

int entity_property(lua_State* lua) {
    const Entity entity = entity_at(lua);
    const std::int32_t index = detail::call(entity.c_world(), entity.c_world()->settings->level_entry, entity.handle());
    return index < 0 ? 0 : push_level_data(lua, "entities", fmt::format("[{}].properties.{}", index, text_at(lua, 2)));
}

/// Throws unless it is an entity of this script's.
void push_entity(lua_State* lua, Handle handle) {
    const host::Object& object = host::store_of(world_of(lua)).at(handle);
    if (!object.kind.recipe->is_a(scripted_entity) || instance_of(object.self).lua != lua)
        throw Error{fmt::format("'{}' is not an entity of this script's", object.kind.recipe->kind)};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance_of(object.self).self);
}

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

void define_self_type(lua_State* lua) {
    constexpr std::array<luaL_Reg, 3> methods{
        {{"destroy", guarded<destroy_entity, 500>}, {"property", guarded<entity_property, 1000>}, {nullptr, nullptr}}};
    luaL_newmetatable(lua, self_type);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods.data(), 0);
    lua_pushcclosure(lua, (guarded<read_self, 0>), 1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, (guarded<write_self, 0>));
    lua_setfield(lua, -2, "__newindex");
    lua_pop(lua, 1);
}

int spawn_entity(lua_State* lua) {
    const WorldView world = world_of(lua);
    const host::Kind& kind = host::store_of(world).kind(text_at(lua, 1));
    if (!kind.recipe->is_a(scripted_entity) || kind.owner != world.c_world())
        throw Error{fmt::format("'{}' is not an entity of this script's", kind.recipe->kind)};
    if (Sandbox::of(lua).object_count >= object_limit)
        throw Error{fmt::format("a script can have {} objects. Destroy those that it has done with", object_limit)};
    const auto made = world.entities().spawn_kind(kind.recipe->kind, {point_at(lua, 2)});
    if (made) push_entity(lua, made);
    return made ? 1 : 0;
}

int all_entities(lua_State* lua) {
    const host::Store& store = host::store_of(world_of(lua));
    const std::string name = text_at(lua, 1);
    Sandbox::of(lua).charge(static_cast<double>(store.root().children.size()));
    lua_newtable(lua);
    int count = 0;
    for (const host::Object* object : store.root().children) {
        if (object->kind.recipe->kind != name) continue;
        push_entity(lua, object->handle);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

} // namespace steeple::script
