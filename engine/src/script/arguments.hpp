// Reading a binding's arguments. A bad one is an error of the script's.
#pragma once

#include "script/sandbox.hpp"

#include <steeple/drawing.hpp>

#include <array>
#include <cmath>

namespace steeple::script {

/// Far enough for the tallest level, and for a speed near enough that no sweep takes long.
inline constexpr float place_limit = 1000000, speed_limit = 1000;

inline float number_at(lua_State* lua, int index, float limit = place_limit) {
    const lua_Number number = luaL_checknumber(lua, index);
    if (!(std::abs(number) <= limit))
        luaL_argerror(lua, index, lua_pushfstring(lua, "it is not within %d of zero", static_cast<int>(limit)));
    return static_cast<float>(number);
}

inline float number_or(lua_State* lua, int index, float absent) {
    return lua_isnoneornil(lua, index) ? absent : number_at(lua, index);
}
inline std::int32_t whole_at(lua_State* lua, int index) {
    return static_cast<std::int32_t>(std::floor(number_at(lua, index)));
}
inline Vec2 point_at(lua_State* lua, int index) { return {number_at(lua, index), number_at(lua, index + 1)}; }
inline Box box_at(lua_State* lua, int index) {
    return {whole_at(lua, index), whole_at(lua, index + 1), whole_at(lua, index + 2), whole_at(lua, index + 3)};
}
inline const char* text_at(lua_State* lua, int index) { return luaL_checkstring(lua, index); }
/// For a name that the world will keep.
inline const char* name_at(lua_State* lua, int index) { return Sandbox::of(lua).keep_name(text_at(lua, index)); }

inline bool boolean_at(lua_State* lua, int index) {
    luaL_checktype(lua, index, LUA_TBOOLEAN);
    return lua_toboolean(lua, index) != 0;
}

/// Written {red, green, blue}, with an alpha if need be. It is white if it is absent.
inline Rgba colour_at(lua_State* lua, int index) {
    if (lua_isnoneornil(lua, index)) return {};
    luaL_checktype(lua, index, LUA_TTABLE);
    std::array<std::uint8_t, 4> channels{};
    for (int i = 0; i < 4; ++i, lua_pop(lua, 1)) {
        const lua_Number channel = lua_geti(lua, index, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1)
                                   : i == 3                                   ? 255
                                                                              : -1;
        luaL_argcheck(lua, channel >= 0 && channel <= 255, index, "a colour is three or four numbers from 0 to 255");
        channels[i] = static_cast<std::uint8_t>(channel);
    }
    return std::bit_cast<Rgba>(channels);
}

inline WorldView world_of(lua_State* lua) { return Sandbox::of(lua).world(); }

/// Each gives 1, the number of results.
inline int push(lua_State* lua, bool value) { return lua_pushboolean(lua, value ? 1 : 0), 1; }
inline int push(lua_State* lua, const char* text) { return lua_pushstring(lua, text), 1; }
/// A whole number becomes an integer, so that it prints as one.
inline int push(lua_State* lua, double number) {
    if (std::abs(number) < 1e15 && static_cast<double>(static_cast<lua_Integer>(number)) == number)
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    else
        lua_pushnumber(lua, number);
    return 1;
}

} // namespace steeple::script
