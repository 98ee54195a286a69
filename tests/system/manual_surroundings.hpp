// What the manual's fragments take for granted. manual_test.cpp puts each inside a function of `Surroundings`.
#pragma once

#include <steeple/drawing.hpp>
#include <steeple/steeple.hpp>

#include <cstdio>
#include <iostream>

using namespace steeple;

// A whole mod is compiled in a namespace of its own, where it cannot have the one exported name.
#undef STEEPLE_MOD_ENTRY
#define STEEPLE_MOD_ENTRY inline const steeple_mod* entry()

struct Glide : BodyBehaviour {
    Flow execute(BehaviourContext& context) override;
};

struct Weather : Mod {
    void setup() override;
    [[nodiscard]] float wind() const;
};

struct Surroundings : Mod {
    /// A fragment for programs has this under the name `world`.
    World& owned_world;
    Session& session;
    const Frame& frame;
    Level level;
    Buttons buttons;
    bool running;

    void show(const std::string& line);
    void lean(float wind);
    void add_car(Vec2 from, double speed);
};
