#include "script/arguments.hpp"
#include "script/bindings.hpp"
#include "state/store.hpp"

#include <steeple/player.hpp>
#include <steeple/strings.hpp>

#include <fmt/format.h>

#include <cstring>

namespace steeple::script {
namespace {

constexpr auto body_type = "body";

struct BodyField {
    enum class Type { place, speed, size, screen, flag };
    std::string_view name;
    Type type;
    std::size_t offset;
};
using Type = BodyField::Type;

constexpr auto body_fields = std::to_array<BodyField>({
    {"vy", Type::speed, offsetof(Body, velocity.y)},
    {"vx", Type::speed, offsetof(Body, velocity.x)},
    {"grounded", Type::flag, offsetof(Body, grounded)},
    {"x", Type::place, offsetof(Body, position.x)},
    {"y", Type::place, offsetof(Body, position.y)},
    {"width", Type::size, offsetof(Body, width)},
    {"height", Type::size, offsetof(Body, height)},
    {"screen", Type::screen, offsetof(Body, screen)},
    {"knocked", Type::flag, offsetof(Body, knocked)},
    {"on_ice", Type::flag, offsetof(Body, on_ice)},
    {"on_snow", Type::flag, offsetof(Body, on_snow)},
    {"in_sand", Type::flag, offsetof(Body, in_sand)},
    {"in_water", Type::flag, offsetof(Body, in_water)},
    {"in_wind", Type::flag, offsetof(Body, in_wind)},
    {"upside_down", Type::flag, offsetof(Body, upside_down)},
});

Body& body_of(lua_State* lua, const BodyView& view) {
    return view.context != nullptr ? *view.context->body : world_of(lua).player()->body();
}
const BodyView& view_at(lua_State* lua) { return *static_cast<BodyView*>(luaL_checkudata(lua, 1, body_type)); }

steeple_context& context_at(lua_State* lua) {
    if (view_at(lua).context == nullptr) throw Error{"that is only for the body that a step or a behaviour is given"};
    return *view_at(lua).context;
}

/// Null if the key names none.
const BodyField* field_at(lua_State* lua) {
    std::size_t length = 0;
    const char* text = luaL_checklstring(lua, 2, &length);
#pragma GCC unroll 32 // which makes each comparison one of constants
    for (const BodyField& field : body_fields)
        if (field.name.size() == length && std::memcmp(field.name.data(), text, field.name.size()) == 0) return &field;
    return nullptr;
}

template <class T>
T& member(lua_State* lua, const BodyField& field) {
    return *reinterpret_cast<T*>(
        reinterpret_cast<std::byte*>(&body_of(lua, *static_cast<BodyView*>(lua_touserdata(lua, 1)))) + field.offset);
}

[[noreturn]] void refuse_body_key(lua_State* lua) {
    std::vector<std::string> names;
    for (const BodyField& field : body_fields) names.emplace_back(field.name);
    throw Error{fmt::format("a body has no {}.{}", excerpt(text_at(lua, 2)), did_you_mean(text_at(lua, 2), names))};
}

int read_body(lua_State* lua) {
    const BodyField* field = field_at(lua);
    if (field == nullptr) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
        refuse_body_key(lua);
    }
    if (field->type == Type::flag) return push(lua, member<bool>(lua, *field));
    if (field->type == Type::size || field->type == Type::screen)
        lua_pushinteger(lua, member<std::int32_t>(lua, *field) + (field->type == Type::screen ? 1 : 0));
    else
        lua_pushnumber(lua, member<float>(lua, *field));
    return 1;
}

int write_body(lua_State* lua) {
    const BodyField* field = field_at(lua);
    if (field == nullptr) refuse_body_key(lua);
    if (field->type == Type::screen) throw Error{"a body's screen follows its position. Change that"};
    if (world_of(lua).c_world()->structure_version == nullptr)
        throw Error{"an observer cannot change a body. Declare another category"};
    if (field->type == Type::flag)
        member<bool>(lua, *field) = boolean_at(lua, 3);
    else if (field->type == Type::size)
        member<std::int32_t>(lua, *field) = std::max(to_pixel(number_at(lua, 3, screen_height)), 1);
    else
        member<float>(lua, *field) = number_at(lua, 3, field->type == Type::speed ? speed_limit : place_limit);
    return 0;
}

int touches(lua_State* lua) {
    const Body& body = body_of(lua, view_at(lua));
    const std::uint64_t bit = block_bit(world_of(lua), text_at(lua, 2));
    return push(lua, ((body.collisions.start.blocks | body.collisions.pre_resolution.blocks) & bit) != 0);
}

int stands_on(lua_State* lua) {
    const Body& body = body_of(lua, view_at(lua));
    const std::uint64_t bit = block_bit(world_of(lua), text_at(lua, 2));
    const Box box = hitbox(body);
    const Box soles{box.x, body.upside_down ? box.y - 1 : box.y + box.height, box.width, 1};
    return push(lua, body.grounded && bit != 0 &&
                         (world_of(lua).terrain().query(soles, body.screen).overlaps.blocks & bit) != 0);
}

int is_stopped(lua_State* lua) {
    steeple_context& context = context_at(lua);
    const Vec2 before = context.body->position, move = point_at(lua, 2);
    context.body->position = before + move;
    const bool stops = context.stops(&context, move.x != 0 ? STEEPLE_AXIS_X : STEEPLE_AXIS_Y, context.query(&context));
    context.body->position = before;
    return push(lua, stops);
}

int run_replaced(lua_State* lua) {
    steeple_context& context = context_at(lua);
    return push(lua, context.run_replaced(&context, view_at(lua).user) == STEEPLE_STOP ? "stop" : nullptr);
}

} // namespace

void define_body_type(lua_State* lua) {
    constexpr std::array<luaL_Reg, 5> methods{{{"touches", guarded<touches>},
                                               {"stands_on", guarded<stands_on>},
                                               {"is_stopped", guarded<is_stopped, 200>},
                                               {"run_replaced", guarded<run_replaced, 2000>},
                                               {nullptr, nullptr}}};
    luaL_newmetatable(lua, body_type);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods.data(), 0);
    lua_pushcclosure(lua, (guarded<read_body, 0>), 1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, (guarded<write_body, 0>));
    lua_setfield(lua, -2, "__newindex");
    lua_pop(lua, 1);
}

BodyView& push_body(lua_State* lua) {
    auto* view = new (lua_newuserdatauv(lua, sizeof(BodyView), 0)) BodyView{};
    luaL_setmetatable(lua, body_type);
    return *view;
}

std::uint64_t block_bit(const WorldView& world, const char* block) {
    const auto& bits = host::store_of(world).block_bits;
    if (const auto found = bits.find(block); found != bits.end()) return found->second;
    std::vector<std::string> known;
    for (const auto& entry : bits) known.push_back(entry.first);
    throw Error{fmt::format("there is no block {}.{}", excerpt(block), did_you_mean(block, known))};
}

} // namespace steeple::script
