// The `self` that a script's hooks are given, and the functions that make and find its entities.
#include "script/arguments.hpp"
#include "script/instance_state.hpp"

#include <steeple/settings.hpp>
#include <steeple/steeple.hpp>
#include <steeple/strings.hpp>

namespace steeple::script {
namespace {

constexpr int object_limit = 4096;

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
