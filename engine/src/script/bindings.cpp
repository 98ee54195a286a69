// The functions of the table `steeple` that ask or tell the world something.
#include "script/bindings.hpp"

#include "script/arguments.hpp"
#include "script/instance.hpp"

#include <steeple/colliders.hpp>
#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/outside.hpp>
#include <steeple/overrides.hpp>
#include <steeple/settings.hpp>
#include <steeple/sound.hpp>
#include <steeple/steeple.hpp>
#include <steeple/text.hpp>

namespace steeple::script {
namespace {

int get_tunable(lua_State* lua) {
    steeple_world* world = world_of(lua).c_world();
    const char* name = text_at(lua, 1);
    const float setting = world->settings->value(world, Name{name});
    const bool is_setting = std::exchange(world->error, nullptr) == nullptr;
    return push(lua, is_setting ? setting : detail::call(world, world->rules->tunable, name));
}

int set_tunable(lua_State* lua) {
    world_of(lua).tunables().set(text_at(lua, 1), number_at(lua, 2));
    return 0;
}

bool is_among(lua_State* lua, Buttons buttons) {
    const std::string_view name = text_at(lua, 1);
    for (const auto& [stock, is_down] : {std::pair{"left", buttons.left},
                                         {"right", buttons.right},
                                         {"up", buttons.up},
                                         {"down", buttons.down},
                                         {"jump", buttons.jump}})
        if (name == stock) return is_down;
    const std::uint32_t mask = Input{world_of(lua)}.mask(name.data());
    return mask != 0 ? (buttons.extra & mask) != 0 : Input{world_of(lua)}.held(name.data());
}

int is_held(lua_State* lua) { return push(lua, is_among(lua, world_of(lua).buttons())); }

/// The input component latches after the body has moved, so in a step it still has the last tick's buttons.
int is_pressed(lua_State* lua) {
    const auto latched = std::bit_cast<Buttons>(world_of(lua).player()->get<InputComponent>()->data().held);
    return push(lua, is_among(lua, world_of(lua).buttons()) && !is_among(lua, latched));
}

Ref<AnyAct> act_at(lua_State* lua) { return world_of(lua).player()->get<Theater>()->find(text_at(lua, 1)); }
int perform_act(lua_State* lua) { return push(lua, act_at(lua)->perform() == Refusal::none); }
int is_performing(lua_State* lua) { return push(lua, act_at(lua)->ongoing()); }

int the_player(lua_State* lua) {
    if (!world_of(lua).player()) return 0;
    push_body(lua);
    return 1;
}

int count_item(lua_State* lua) { return push(lua, static_cast<double>(Items{world_of(lua)}.count(text_at(lua, 1)))); }
int give_item(lua_State* lua) {
    return push(lua, Items{world_of(lua)}.add(name_at(lua, 1), to_pixel(number_or(lua, 2, 1))));
}
int ticks_so_far(lua_State* lua) { return push(lua, static_cast<double>(world_of(lua).ticks())); }
int world_clock(lua_State* lua) { return push(lua, static_cast<double>(world_of(lua).clock())); }
int is_world_frozen(lua_State* lua) { return push(lua, Overrides{world_of(lua)}.is_frozen()); }
int random_below(lua_State* lua) {
    return push(lua, static_cast<double>(
                         world_of(lua).random(static_cast<std::uint32_t>(std::max(number_at(lua, 1, 1 << 24), 0.0F)))));
}
int level_value(lua_State* lua) { return push_level_data(lua, nullptr, text_at(lua, 1)); }

int block_at(lua_State* lua) {
    return push(lua, world_of(lua).terrain().tile(whole_at(lua, 1) >> 3, whole_at(lua, 2) >> 3).block);
}

int is_box_blocked(lua_State* lua) {
    const Box box = box_at(lua, 1);
    const Terrain terrain = world_of(lua).terrain();
    Sandbox::of(lua).charge(std::abs(static_cast<double>(box.width) * box.height) / (tile_size * tile_size));
    return push(lua, terrain.query(box, screen_at(box.y + box.height / 2, terrain.level().screen_count)).blocked);
}

int switch_a_block(lua_State* lua) {
    Colliders{world_of(lua)}.switch_block(name_at(lua, 1), boolean_at(lua, 2));
    return 0;
}

int switch_modifier(lua_State* lua) {
    modifier_named(world_of(lua), text_at(lua, 1))->set_enabled(boolean_at(lua, 2));
    return 0;
}

int emit_event(lua_State* lua) {
    // The engine's own events carry data that their listeners rely on.
    luaL_argcheck(lua, std::string_view{text_at(lua, 1)}.find('.') != std::string_view::npos, 1,
                  "its name needs a dot, as in \"my_mod.rang\"");
    world_of(lua).events().emit(name_at(lua, 1), {}, number_or(lua, 2, 0));
    return 0;
}

int give_cue(lua_State* lua) {
    const auto player = world_of(lua).player();
    world_of(lua).events().cue(name_at(lua, 1), player, player->body().position);
    return 0;
}

int respawn_player(lua_State* lua) {
    world_of(lua).player()->respawn(lua_isnone(lua, 1) ? world_of(lua).terrain().level().start : point_at(lua, 1));
    return 0;
}

int say_line(lua_State* lua) {
    Texts{world_of(lua)}.say({text_at(lua, 1), luaL_optstring(lua, 2, "")});
    return 0;
}

int play_sound(lua_State* lua) {
    const std::string name = name_at(lua, 1);
    Sounds{world_of(lua)}.play(
        {name, name.find('.') != std::string::npos ? name : "", number_or(lua, 2, 1), number_or(lua, 3, 1)});
    return 0;
}

int log_text(lua_State* lua) {
    if (const char* text = text_at(lua, 1); Sandbox::of(lua).has_world()) Outside{world_of(lua)}.log(text);
    return 0;
}

int shake_pad(lua_State* lua) {
    Outside{world_of(lua)}.rumble(number_at(lua, 1), static_cast<std::uint32_t>(whole_at(lua, 2)));
    return 0;
}

/// The host refuses these outside a layer.
Frame frame_of(lua_State* lua) { return Frame{Event{world_of(lua).c_world(), {}}}; }
std::uint32_t size_or(lua_State* lua, int index, float absent) {
    return static_cast<std::uint32_t>(to_pixel(number_or(lua, index, absent)));
}

/// For the painting, which goes by the pixels of a view that it covers.
void charge_area(lua_State* lua, double width, double height) {
    Sandbox::of(lua).charge(std::min(std::abs(width), 1920.0) * std::min(std::abs(height), 1080.0) / 32);
}

int draw_rectangle(lua_State* lua) {
    const Box box = box_at(lua, 1);
    charge_area(lua, box.width, box.height);
    frame_of(lua).rectangle(box, colour_at(lua, 5), size_or(lua, 6, 0));
    return 0;
}

int draw_line(lua_State* lua) {
    frame_of(lua).line(point_at(lua, 1), point_at(lua, 3), colour_at(lua, 5), size_or(lua, 6, 1));
    return 0;
}

int draw_circle(lua_State* lua) {
    const float radius = number_at(lua, 3);
    charge_area(lua, 2.0 * radius, 2.0 * radius);
    frame_of(lua).circle(point_at(lua, 1), radius, colour_at(lua, 4), size_or(lua, 5, 0));
    return 0;
}

int draw_text(lua_State* lua) {
    const std::string text = text_at(lua, 3);
    const std::uint32_t scale = size_or(lua, 5, 1);
    Sandbox::of(lua).charge(20.0 * static_cast<double>(text.size()) * scale);
    frame_of(lua).text(point_at(lua, 1), text, {.colour = colour_at(lua, 4), .scale = scale, .upright = true});
    return 0;
}

int draw_sprite(lua_State* lua) {
    frame_of(lua).sprite(point_at(lua, 1), name_at(lua, 3), {.part = lua_isnone(lua, 4) ? Box{} : box_at(lua, 4)});
    return 0;
}

void push_table(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    lua_newtable(lua);
    for (const auto& [name, function] : functions) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }
}

} // namespace

int push_level_data(lua_State* lua, const char* mod, const std::string& path) {
    steeple_world* world = world_of(lua).c_world();
    if (!detail::call(world, world->settings->level_has, mod, path.c_str()))
        return push(lua, static_cast<const char*>(nullptr));
    for (const std::uint32_t type : {STEEPLE_VALUE_BOOLEAN, STEEPLE_VALUE_NUMBER, STEEPLE_VALUE_TEXT}) {
        const steeple_value value = world->settings->level_value(world, mod, path.c_str(), type);
        if (std::exchange(world->error, nullptr) != nullptr) continue;
        return type == STEEPLE_VALUE_TEXT     ? push(lua, value.text)
               : type == STEEPLE_VALUE_NUMBER ? push(lua, value.number)
                                              : push(lua, value.number != 0);
    }
    return push(lua, static_cast<double>(detail::call(world, world->settings->level_count, mod, path.c_str())));
}

void push_bindings(lua_State* lua) {
    define_body_type(lua);
    define_self_type(lua);
    push_table(lua, {
                        {"get", guarded<get_tunable, 100>},
                        {"set", guarded<set_tunable, 100>},
                        {"held", guarded<is_held>},
                        {"pressed", guarded<is_pressed>},
                        {"perform", guarded<perform_act, 200>},
                        {"is_performing", guarded<is_performing>},
                        {"player", guarded<the_player>},
                        {"respawn", guarded<respawn_player, 2000>},
                        {"count", guarded<count_item>},
                        {"give", guarded<give_item, 200>},
                        {"ticks", guarded<ticks_so_far>},
                        {"clock", guarded<world_clock>},
                        {"is_frozen", guarded<is_world_frozen>},
                        {"level_data", guarded<level_value, 1000>},
                        {"block_at", guarded<block_at>},
                        {"is_blocked", guarded<is_box_blocked>},
                        {"switch_block", guarded<switch_a_block, 2000>},
                        {"spawn", guarded<spawn_entity, 1000>},
                        {"all", guarded<all_entities>},
                        {"emit", guarded<emit_event, 200>},
                        {"cue", guarded<give_cue, 200>},
                        {"say", guarded<say_line, 2000>},
                        {"play", guarded<play_sound, 2000>},
                        {"log", guarded<log_text, 2000>},
                        {"rumble", guarded<shake_pad>},
                    });
    push_table(lua, {{"rectangle", guarded<draw_rectangle>},
                     {"line", guarded<draw_line, 200>},
                     {"circle", guarded<draw_circle>},
                     {"text", guarded<draw_text>},
                     {"sprite", guarded<draw_sprite, 200>}});
    lua_setfield(lua, -2, "draw");
    push_table(lua, {{"random", guarded<random_below>}, {"switch", guarded<switch_modifier, 200>}});
}

} // namespace steeple::script
