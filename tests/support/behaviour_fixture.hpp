// The fixture of the behaviour tests: a world without a level, and leaves and acts that log what is done to them.
#pragma once

#include "support/log.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>

namespace steeple::test {

using namespace nodes;
using Catch::Contains;

std::string name_of(Outcome outcome);
std::string name_of(Status status);
std::string name_of(ActStatus status);
std::string name_of(RequestState state);

template <class T>
std::string names_of(const std::vector<Ref<T>>& objects) {
    std::string text;
    for (const auto& object : objects) text += (text.empty() ? "" : " ") + object->name();
    return text;
}

/// A leaf that gives one of `results` per tick (Running, Success, Failure, sKipped) and then repeats the last.
/// It logs `name.start`, `name.run`, `name.halt`, `name.suspend` and `name.resume`.
Plan probe(const std::string& name, const std::string& results);
/// A leaf that logs the text and succeeds.
Plan say(const std::string& text);

/// What the hooks of a logging act answer. It is read after the hook has logged, so a reaction may change it.
struct Script {
    Phase phases = Phase::none;
    bool reperforms = false;
    bool can_perform = true;
    Outcome enter = Outcome::pending;
    Outcome tick = Outcome::pending;
    Prologues prologues = {};
};

struct BehaviourFixture {
    BehaviourFixture();
    BehaviourFixture(const BehaviourFixture&) = delete;

    /// Logs every event about an object.
    void watch(Handle subject);
    /// Each tick's log, separated by " | ". A tick that logs nothing reads "-".
    std::string ticks(int count, const std::string& only = "");
    /// The reports since the last call, one to a line.
    std::string reports();

    /// An act of the theater that logs its hooks and events. By default it stays entering until it is ended.
    Ref<AnyAct> act(const std::string& name, const Script& script = {});
    Ref<AnyAct> instant(const std::string& name) { return act(name, {.enter = Outcome::success}); }
    Ref<AnyAct> ticking(const std::string& name, Phase phases = Phase::tick) { return act(name, {.phases = phases}); }
    /// The same before `init`.
    Ref<AnyAct> uninitialised(const std::string& name, const Script& script = {});

    Log log;
    std::map<std::string, Script> scripts;
    World world;
    Ref<Entity> entity;
    Ref<Theater> theater;
};

/// A bench whose entity has a tree.
struct TreeFixture : BehaviourFixture {
    /// Like `ticks`, with the root's result after each tick's log: "a.start =running | a.run =success".
    std::string run(int count);
    /// Starts over with another root.
    std::string run(const Plan& plan, int count);

    Ref<BehaviourTreeComp> tree = entity->add<BehaviourTreeComp>();
};

} // namespace steeple::test

template <class Enum>
requires requires(Enum value) { steeple::test::name_of(value); }
struct Catch::StringMaker<Enum> {
    static std::string convert(Enum value) { return steeple::test::name_of(value); }
};
