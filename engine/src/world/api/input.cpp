#include "features/buttons.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/input.h>

namespace steeple::host {
namespace {

ModButtons& buttons(Caller caller) { return caller.store.system<ModButtons>(); }
const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

void declare_button(Caller caller, const steeple_mod_button* given) {
    const steeple_mod_button plain = read_sized(given, "the button");
    buttons(caller).declare(
        {required(plain.name, "the button's name"), or_empty(plain.label), or_empty(plain.default_key)}, caller.owner);
}

const steeple_mod_button* button_at(Caller caller, std::uint32_t index) {
    ModButtons& declared = buttons(caller);
    if (index >= declared.all().size()) return nullptr;
    const ModButton& it = declared.all()[index];
    declared.listed = {sizeof declared.listed, it.name.c_str(), it.label.c_str(), it.default_key.c_str(),
                       it.owner.c_str(),       it.key.c_str(),  it.mask};
    return &declared.listed;
}

std::uint32_t mask(Caller caller, steeple_name name) { return buttons(caller).find(name).mask; }

bool held(Caller caller, steeple_name name) {
    const ModButtons::Entry& button = buttons(caller).find(name);
    if (button.mask != 0) return (caller.store.state().buttons.extra & button.mask) != 0;
    return button.down && caller.owner.presence != Presence::simulated;
}

void bind_key(Caller caller, steeple_name name, const char* key) {
    buttons(caller).find(name).key = spell_key(or_empty(key));
}

void hold(Caller caller, steeple_name name, bool down) {
    ModButtons::Entry& button = buttons(caller).find(name);
    if (button.mask != 0)
        throw Error{"button '" + button.name + "' is part of the simulation. Press it by its bit of a tick's buttons."};
    button.down = down;
}

Handle add_button_filter(Caller caller, Handle listener, std::int32_t priority) {
    caller.owner.require_writer("filter the buttons");
    return caller.engine().input.add_filter(caller.writable(listener), priority).handle;
}

/// Not `exported`, which writes to the world: this runs on any thread.
bool post(steeple_world* world, const char* name, double value, const char* text) noexcept {
    const auto& owner = *static_cast<const Owner*>(world);
    // Not its presence, which changes while the game's thread runs a layer.
    const bool may_post =
        owner.structure_version != nullptr && owner.store->showing_thread != std::this_thread::get_id();
    try {
        return may_post && static_cast<Engine*>(owner.store)->input.post({or_empty(name), value, or_empty(text)});
    } catch (const std::exception&) {
        return false;
    }
}

const char* event_text(Caller caller) { return caller.engine().input.event_text(); }

void use_pointer(Caller caller) {
    caller.owner.require_writer("have the pointer recorded");
    caller.engine().input.use_pointer(caller.owner);
}

steeple_pointer read_pointer(Caller caller) {
    const steeple_pointer* pointer = caller.engine().input.pointer();
    return pointer != nullptr ? *pointer : steeple_pointer{};
}

} // namespace

const steeple_input_table input_table{.size = sizeof input_table,
                                      .declare_button = exported<declare_button>,
                                      .button_at = exported<button_at>,
                                      .mask = exported<mask>,
                                      .held = exported<held>,
                                      .bind = exported<bind_key>,
                                      .hold = exported<hold>,
                                      .add_filter = exported<add_button_filter>,
                                      .post = post,
                                      .event_text = exported<event_text>,
                                      .use_pointer = exported<use_pointer>,
                                      .pointer = exported<read_pointer>};

} // namespace steeple::host
