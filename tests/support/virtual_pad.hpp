// A pad of SDL's own making, which reaches the game as a real one does. SDL's joysticks must be running.
#pragma once

#include "frontend/sdl_subsystem.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace steeple::test {

struct PadModel {
    Uint16 vendor = 0, product = 0;
    /// Where its numbered parts are, as SDL's database has it. Empty for a pad that SDL does not know.
    std::string mapping = {};
};

/// These have the numbers that Linux gives them.
inline const std::string two_sticks_and_hat =
    "leftx:a0,lefty:a1,rightx:a3,righty:a4,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,";
inline const PadModel xbox_pad{0x045E, 0x028E,
                               two_sticks_and_hat + "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,"
                                                    "start:b7,lefttrigger:a2,righttrigger:a5,"};
inline const PadModel playstation_pad{0x054C, 0x09CC,
                                      two_sticks_and_hat + "a:b0,b:b1,y:b2,x:b3,leftshoulder:b4,rightshoulder:b5,"
                                                           "lefttrigger:b6,righttrigger:b7,back:b8,start:b9,"};
inline const PadModel switch_pad{0x057E, 0x2009,
                                 two_sticks_and_hat + "a:b0,b:b1,y:b2,x:b3,leftshoulder:b5,rightshoulder:b6,"
                                                      "lefttrigger:b7,righttrigger:b8,back:b9,start:b10,"};
inline const PadModel unknown_pad{0x1209, 0x0001};

/// It is plugged in while it lives. Its parts count from 0, and axes 2 and 5 rest at their low ends, as triggers do.
class VirtualPad {
public:
    explicit VirtualPad(const PadModel& model) {
        SDL_VirtualJoystickDesc description{};
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        description.naxes = 8;
        description.nbuttons = 16;
        description.nhats = 1;
        description.vendor_id = model.vendor;
        description.product_id = model.product;
        description.name = "Virtual pad";
        description.userdata = this;
        description.Rumble = [](void* self, Uint16 low, Uint16 /*high*/) {
            static_cast<VirtualPad*>(self)->strongest_rumble =
                std::max(static_cast<VirtualPad*>(self)->strongest_rumble, low);
            return 0;
        };
        const int index = SDL_JoystickAttachVirtualEx(&description);
        if (index < 0) throw std::runtime_error{SDL_GetError()};
        std::string guid(33, '\0');
        SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), guid.data(), static_cast<int>(guid.size()));
        guid.pop_back();
        if (!model.mapping.empty()) SDL_GameControllerAddMapping((guid + ",Virtual pad," + model.mapping).c_str());
        joystick_ = SDL_JoystickOpen(index);
        for (const int trigger : {2, 5}) push(trigger, -100);
    }
    VirtualPad(const VirtualPad&) = delete;
    ~VirtualPad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index)
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_))
                SDL_JoystickDetachVirtual(index);
        SDL_JoystickClose(joystick_);
    }

    void press(int button, bool down) const { SDL_JoystickSetVirtualButton(joystick_, button, down ? 1 : 0); }
    void push(int axis, int percent) const {
        SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(percent * SDL_JOYSTICK_AXIS_MAX / 100));
    }
    /// SDL_HAT_UP and the like.
    void tilt_hat(Uint8 directions) const { SDL_JoystickSetVirtualHat(joystick_, 0, directions); }

    Uint16 strongest_rumble = 0;

private:
    SDL_Joystick* joystick_;
};

} // namespace steeple::test
