// What a script can call.
#pragma once

#include "script/sandbox.hpp"

#include <steeple/body.hpp>

namespace steeple::script {

/// Pushes the table `steeple`, and one of functions that only the prelude sees.
void push_bindings(lua_State* lua);

/// The userdata behind a `body`. Without a context it stands for the player's.
struct BodyView {
    steeple_context* context = nullptr;
    Handle user{};
};

void define_body_type(lua_State* lua);
BodyView& push_body(lua_State* lua);
/// Throws, with a suggestion, for a block that nobody has defined.
std::uint64_t block_bit(const WorldView& world, const char* block);
/// nil if it is absent, and the count for a list or an object.
int push_level_data(lua_State* lua, const char* mod, const std::string& path);

} // namespace steeple::script
