#pragma once

#include <steeple/steeple.hpp>

#include <set>

namespace steeple::test {

/// A world of random acts, trees, actors, task graphs and components whose hooks and listeners make random calls.
/// Every choice comes from the world's own random stream, so its future depends on its state alone.
class RandomWorld {
public:
    /// Defines the kinds, and leaves the world empty. The seed also picks which system gets most of the calls, and how
    /// often a hook makes one.
    explicit RandomWorld(std::uint32_t seed);
    RandomWorld(const RandomWorld&) = delete;

    void populate();
    /// Destroys everything, which must leave nothing `unfinished`.
    void tear_down();
    /// Makes a few random calls and ticks. Gives every hook, event, report and refusal, in order.
    std::string step();

    /// For hooks: logs, and sometimes makes a random call.
    void visit(const Object& who, const std::string& what);
    void require(bool holds, const Object& who, const std::string& rule);
    std::uint32_t roll(std::uint32_t bound) const { return world.random(bound); }
    /// A random object of a type; empty if there is none.
    template <class T>
    Ref<T> any() const {
        const auto all = world.entities().all<T>();
        return all.empty() ? Ref<T>{} : all[roll(static_cast<std::uint32_t>(all.size()))];
    }

    World world;
    /// The rules that were seen broken, one to a line.
    std::string violations;
    /// What has entered and not exited, or been enabled and not disabled, by its label in the trace.
    std::set<std::string> unfinished;

private:
    /// From -1 to `highest`.
    int small(int highest) const { return static_cast<int>(roll(static_cast<std::uint32_t>(highest) + 2)) - 1; }
    Plan random_leaf() const;
    Plan random_plan(int depth) const;
    Plan random_graph(int depth) const;
    Action random_action(const std::string& name) const;

    void add_entity();
    void add_act(const Ref<Theater>& theater);
    void watch(Handle subject);
    void random_call();
    void call_act();
    void call_actor();
    void call_plan();
    void call_entity();
    void check_at_rest();

    const std::uint32_t seed_;
    std::string trace_;
    /// How many more calls hooks may make during this step.
    int budget_ = 0;
};

} // namespace steeple::test
