#include "frontend/input/pads.hpp"

#include "frontend/input/pad_names.hpp"
#include "frontend/sdl_subsystem.hpp"

#include <set>
#include <utility>

namespace steeple::host {
namespace {

/// The gap keeps a stick that trembles at the edge from pressing again and again.
constexpr int push_threshold = SDL_JOYSTICK_AXIS_MAX / 2, release_threshold = SDL_JOYSTICK_AXIS_MAX * 2 / 5;

constexpr auto hat_directions = std::to_array<std::pair<int, const char*>>(
    {{SDL_HAT_UP, "PadUp"}, {SDL_HAT_DOWN, "PadDown"}, {SDL_HAT_LEFT, "PadLeft"}, {SDL_HAT_RIGHT, "PadRight"}});

Uint32 configured_for_pads() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); // the window is not SDL's, so it never has the focus
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // or Nintendo's A, in the east, would be south
#ifdef __linux__
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0"); // buttons then have the kernel's numbers, which old settings hold
#endif
    return SDL_INIT_GAMECONTROLLER;
}

/// SDL knows other makers' pads for those consoles. It gives no type to a Joy-Con in some versions, or a virtual pad.
PadFamily family_of(SDL_GameController* controller) {
    constexpr Uint16 sony = 0x054C, nintendo = 0x057E;
    const SDL_GameControllerType type = SDL_GameControllerGetType(controller);
    const Uint16 maker = SDL_GameControllerGetVendor(controller);
    if (maker == sony || type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
        type == SDL_CONTROLLER_TYPE_PS5)
        return PadFamily::playstation;
    return maker == nintendo || type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ? PadFamily::nintendo : PadFamily::xbox;
}

DeviceLayout layout_of(SDL_GameController* controller) {
    if (controller == nullptr) return pad_layout(PadFamily::unknown);
    DeviceLayout layout = pad_layout(family_of(controller));
    layout.positions.clear();
    const auto note = [&](SDL_GameControllerButtonBind bind, const char* position) {
        if (bind.bindType == SDL_CONTROLLER_BINDTYPE_BUTTON)
            layout.positions[button_number(bind.value.button)] = position;
    };
    for (int i = 0; i < std::ssize(pad_buttons); ++i)
        note(SDL_GameControllerGetBindForButton(controller, static_cast<SDL_GameControllerButton>(i)), pad_buttons[i]);
    for (const SDL_GameControllerAxis trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
        note(SDL_GameControllerGetBindForAxis(controller, trigger), pad_axes[trigger][1]);
    return layout;
}

struct OpenPad {
    explicit OpenPad(int index)
        : joystick{SDL_JoystickOpen(index), SDL_JoystickClose}, controller{SDL_IsGameController(index) == SDL_TRUE
                                                                               ? SDL_GameControllerOpen(index)
                                                                               : nullptr,
                                                                           SDL_GameControllerClose} {}

    std::unique_ptr<SDL_Joystick, void (*)(SDL_Joystick*)> joystick;
    /// Null for a pad that SDL does not know.
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> controller;
    std::set<std::string> held;
    std::map<std::string, int> sources;
};

} // namespace

class Pads::Reader {
public:
    std::vector<WindowEvent> poll() {
        for (SDL_Event event; sdl_ && SDL_PollEvent(&event) != 0;) read(event);
        return std::exchange(events_, {});
    }

    [[nodiscard]] SDL_Joystick* in_use() const {
        return pads_.contains(in_use_) ? pads_.at(in_use_).joystick.get() : nullptr;
    }

private:
    void read(const SDL_Event& event) {
        switch (event.type) {
        case SDL_JOYDEVICEADDED: return plug_in(event.jdevice.which);
        case SDL_JOYDEVICEREMOVED: return unplug(event.jdevice.which);
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (const SDL_ControllerButtonEvent& it = event.cbutton; it.button < pad_buttons.size())
                set(it.which, pad_buttons[it.button], it.state == SDL_PRESSED);
            return;
        case SDL_CONTROLLERAXISMOTION:
            if (const SDL_ControllerAxisEvent& it = event.caxis; it.axis < pad_axes.size())
                move(it.which, pad_axes[it.axis], it.value);
            return;
        case SDL_JOYBUTTONDOWN:
        case SDL_JOYBUTTONUP:
            if (const SDL_JoyButtonEvent& it = event.jbutton; is_unknown(it.which) && it.button < numbered_button_limit)
                set(it.which, numbered_button(it.button), it.state == SDL_PRESSED);
            return;
        case SDL_JOYAXISMOTION:
            if (const SDL_JoyAxisEvent& it = event.jaxis; is_unknown(it.which) && it.axis < numbered_axes.size())
                move(it.which, ends_of_unknown(it), it.value);
            return;
        case SDL_JOYHATMOTION:
            if (const SDL_JoyHatEvent& it = event.jhat; is_unknown(it.which) && it.hat == 0)
                for (const auto& [bit, name] : hat_directions) set(it.which, name, (it.value & bit) != 0);
            return;
        default: return;
        }
    }

    void plug_in(int index) {
        OpenPad pad{index};
        if (!pad.joystick) return;
        const SDL_JoystickID id = SDL_JoystickInstanceID(pad.joystick.get());
        pads_.emplace(id, std::move(pad));
        if (!pads_.contains(in_use_)) use(id);
    }

    void unplug(SDL_JoystickID id) {
        if (pads_.erase(id) != 0) events_.emplace_back(PadUnplugged{});
    }

    void use(SDL_JoystickID id) {
        if (std::exchange(in_use_, id) != id) events_.emplace_back(layout_of(pads_.at(id).controller.get()));
    }

    /// A known pad's changes come twice: by number, and by position.
    [[nodiscard]] bool is_unknown(SDL_JoystickID id) const { return pads_.contains(id) && !pads_.at(id).controller; }

    /// Past the first stick, an axis may be a trigger or a pedal. The end at which it rests is no control.
    [[nodiscard]] AxisEnds ends_of_unknown(const SDL_JoyAxisEvent& motion) const {
        AxisEnds ends = numbered_axes[motion.axis];
        Sint16 rest = 0;
        SDL_JoystickGetAxisInitialState(pads_.at(motion.which).joystick.get(), motion.axis, &rest);
        if (motion.axis >= 2 && std::abs(rest) > push_threshold) ends[rest < 0 ? 0 : 1] = "";
        return ends;
    }

    void move(SDL_JoystickID id, AxisEnds ends, int value) {
        if (!pads_.contains(id)) return;
        // The end that the stick has left comes first.
        for (const int end : {value < 0 ? 1 : 0, value < 0 ? 0 : 1}) {
            const int threshold = pads_.at(id).held.contains(ends[end]) ? release_threshold : push_threshold;
            set(id, ends[end], (end == 0 ? -value : value) > threshold);
        }
    }

    void set(SDL_JoystickID id, const std::string& control, bool down) {
        if (!pads_.contains(id) || control.empty()) return;
        OpenPad& pad = pads_.at(id);
        if (down ? !pad.held.insert(control).second : pad.held.erase(control) == 0) return;
        if (down) use(id);
        if (pad.sources.emplace(control, next_source_).second) ++next_source_;
        events_.emplace_back(Press{Device::pad, control, down, pad.sources.at(control)});
    }

    SdlSubsystem sdl_{configured_for_pads()};
    std::map<SDL_JoystickID, OpenPad> pads_;
    /// The one whose layout was last reported.
    SDL_JoystickID in_use_ = -1;
    int next_source_ = first_pad_source;
    std::vector<WindowEvent> events_;
};

Pads::Pads() : reader_{std::make_unique<Reader>()} {}
Pads::~Pads() = default;

std::vector<WindowEvent> Pads::poll() { return reader_->poll(); }

void Pads::rumble(float strength, std::chrono::milliseconds length) {
    const auto power =
        static_cast<Uint16>(length.count() > 0 ? strength * UINT16_MAX : 0); // to SDL, no length is for ever
    if (SDL_Joystick* pad = reader_->in_use())
        SDL_JoystickRumble(pad, power, power, static_cast<Uint32>(length.count()));
}

} // namespace steeple::host
