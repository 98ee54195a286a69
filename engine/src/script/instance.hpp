// The objects that a script's declarations give: their state, their hooks, and the `self` that those are given.
#pragma once

#include "script/sandbox.hpp"

#include <steeple/colliders.hpp>

#include <optional>

namespace steeple::script {

struct StateField {
    std::string name;
    /// STEEPLE_FIELD_BOOL, STEEPLE_FIELD_F64, or STEEPLE_FIELD_U8 for text.
    std::uint32_t type;
    std::uint32_t offset;
    Meaning meaning;
};

/// In bytes, with the 0 that ends it.
inline constexpr std::uint32_t text_field_size = 64;

/// A declaration that the world builds objects from. It is constant, and all worlds share it.
struct Kind {
    const Source* source;
    std::size_t declaration;
    std::string name;
    std::uint32_t role;
    /// The keys of its functions, in the order that its role's hooks know them by.
    std::vector<std::string> hooks;
    std::vector<std::string> events = {};
    std::vector<StateField> fields = {};
    std::vector<std::byte> initial = {};
    /// An entity's.
    std::optional<Shape> collider = {};
    /// A block behaviour's.
    std::int32_t priority = 0;
    bool is_layer = false;
};

/// With no hooks. It borrows from the kind.
steeple_recipe recipe_of(const Kind& kind);
/// The kind must last as long as the world.
void define(const WorldView& world, const Kind& kind);
/// Subscribes an object of the kind to its events.
void listen(const Object& object, const Kind& kind);

Object object_of(void* self);
const Kind& kind_of(void* self);
/// For the mod's own object. It calls the script's `setup`, and has its budget refilled after each tick.
void run_setup(void* self);

/// A script's modifier is the argument of a listener of that name.
Ref<Object> modifier_named(const WorldView& world, const char* name);

void define_self_type(lua_State* lua);
int spawn_entity(lua_State* lua);
int all_entities(lua_State* lua);

} // namespace steeple::script
