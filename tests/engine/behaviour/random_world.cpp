#include "random_world.hpp"

#include <algorithm>

namespace steeple::test {
namespace {

using namespace nodes;

std::string label(Handle handle) { return std::to_string(handle.id % 1000000000); }

/// Checks that an object's hooks come in pairs, and lets them make calls.
template <class Role>
class Wild : public Role {
public:
    explicit Wild(RandomWorld* chaos) : chaos_{chaos} {}

protected:
    void note(const char* hook) { chaos_->visit(*this, hook); }
    void note(const char* hook, bool before, bool after) {
        chaos_->require(*inside_ == before, *this, std::string{hook} + " came out of turn");
        if (after)
            chaos_->unfinished.insert(label(this->handle()));
        else
            chaos_->unfinished.erase(label(this->handle()));
        *inside_ = after;
        note(hook);
    }
    [[nodiscard]] bool inside() const { return *inside_; }

    RandomWorld* chaos_;

private:
    State<bool> inside_{*this, "inside"};
};

class WildLeaf final : public Wild<Leaf> {
public:
    using Wild::Wild;
    Status enter() override { return answer("enter", false); }
    Status tick() override { return answer("tick", true); }
    void exit(Outcome /*outcome*/) override { note("exit", true, false); }
    void suspend() override { note("suspend", true, true); }
    void resume() override { note("resume", true, true); }

private:
    Status answer(const char* hook, bool before) {
        note(hook, before, true);
        constexpr std::array results{Status::running, Status::running, Status::running, Status::success,
                                     Status::success, Status::success, Status::failure, Status::skipped};
        return results.at(chaos_->roll(results.size()));
    }
};

class WildAct final : public Wild<Act> {
public:
    using Wild::Wild;
    void setup() override {
        configure(Phase{chaos_->roll(8)}, chaos_->roll(2) == 0);
        note("setup");
    }
    bool can_perform() override {
        note("can_perform");
        return chaos_->roll(10) != 0;
    }
    Prologues prologues() override {
        note("prologues");
        Prologues list;
        if (chaos_->roll(4) == 0)
            for (auto left = 1 + chaos_->roll(3); left > 0; --left) {
                const Handle act = chaos_->any<AnyAct>();
                list.add(act, chaos_->roll(3));
            }
        return list;
    }
    Outcome enter() override { return answer("enter", false); }
    Outcome physics_tick() override { return answer("physics_tick", true); }
    Outcome tick() override { return answer("tick", true); }
    Outcome late_tick() override { return answer("late_tick", true); }
    // A listener of pre_enter can end the act, which then exits without `enter`.
    void exit() override { note("exit", inside(), false); }
    void cleanup() override { note("cleanup"); }

private:
    Outcome answer(const char* hook, bool before) {
        chaos_->require(!blocked(), *this, std::string{hook} + " ran while it was blocked");
        note(hook, before, true);
        const std::uint32_t roll = chaos_->roll(14);
        return roll <= detail::raw(Outcome::retry) ? Outcome{roll} : Outcome::pending;
    }
};

class WildComponent final : public Wild<Component> {
public:
    static constexpr auto kind = "wild_component";
    using Wild::Wild;
    void on_enable() override { note("on_enable", false, true); }
    void on_disable() override { note("on_disable", true, false); }
    void update(float /*step*/) override { note("update", true, true); }
};

template <class T>
bool holds(const std::vector<Ref<T>>& list, const Ref<T>& member) {
    return std::ranges::find(list, member.handle(), &Ref<T>::handle) != list.end();
}

} // namespace

RandomWorld::RandomWorld(std::uint32_t seed) : seed_{seed} {
    world.define_as<WildLeaf>("wild_leaf", this);
    world.define_as<WildAct>("wild_act", this);
    world.define<WildComponent>(this);
    const auto stand_in = world.entities().spawn();
    watch(stand_in); // defines the listener's kind
    stand_in->destroy();
}

void RandomWorld::watch(Handle subject) {
    world.events().on("wild_listener", any_event, subject, [this](const Event& event) {
        visit({event.world().c_world(), event.subject}, event.name.text);
    });
}

void RandomWorld::populate() {
    for (std::uint32_t i = 0; i < seed_; ++i) roll(2);
    for (auto left = 1 + roll(2); left > 0; --left) add_entity();
}

void RandomWorld::tear_down() {
    for (const auto& entity : world.entities().all()) entity->destroy();
    for (const auto& actor : world.entities().all<Actor>()) actor->destroy();
    for (const auto& component : world.entities().all<AnyComponent>()) component->destroy();
}

std::string RandomWorld::step() {
    trace_.clear();
    budget_ = 24;
    for (int i = 0; i < 3; ++i) {
        random_call();
        check_at_rest();
    }
    try {
        world.tick();
    } catch (const Fault& fault) {
        trace_ += std::string{"fault: "} + fault.what() + "\n";
    }
    check_at_rest();
    budget_ = 0;
    return trace_;
}

void RandomWorld::visit(const Object& who, const std::string& what) {
    trace_ += label(who.handle()) + "." + what + "\n";
    if (budget_ == 0 || roll(2 + seed_ % 5) != 0) return;
    --budget_;
    random_call();
}

void RandomWorld::require(bool holds, const Object& who, const std::string& rule) {
    if (holds) return;
    const std::string line = "BROKEN: " + label(who.handle()) + ": " + rule + "\n";
    violations += line;
    trace_ += line;
}

// The operands of a braced list are evaluated in order, and a function's arguments are not; hence the named values.

Plan RandomWorld::random_leaf() const {
    const Handle act = any<AnyAct>();
    const Handle actor = any<Actor>();
    const int number = small(3);
    const std::string action = roll(2) == 0 ? "x" : "y";
    const std::array choices{perform(act),
                             start(act),
                             wait_for(act),
                             is_ongoing(act),
                             request(actor, number, action),
                             await_start(actor, number, action),
                             await_completion(actor, number, action),
                             join(number, actor),
                             rollback(number),
                             wait(number + 1),
                             set(action, number),
                             equals(action, number)};
    const std::uint32_t choice = roll(choices.size() * 3);
    return choice < choices.size() ? choices.at(choice) : leaf("wild_leaf");
}

Plan RandomWorld::random_plan(int depth) const {
    if (depth == 0 || roll(4) == 0) return random_leaf();
    const Plan a = random_plan(depth - 1);
    const Plan b = random_plan(depth - 1);
    const int count = small(2);
    switch (roll(26)) {
    case 0: return sequence(a, b);
    case 1: return fallback(a, b);
    case 2: return reactive_sequence(a, b);
    case 3: return reactive_fallback(a, b);
    case 4: return sequence_with_memory(a, b);
    case 5: return parallel(1, 2, a, b);
    case 6: return parallel_all(a, b);
    case 7: return simultaneous(a, b);
    case 8: return random_selector(a, b);
    case 9: return if_then_else(a, b, random_leaf());
    case 10: return while_do_else(a, b, random_leaf());
    case 11: return switch_on("x", {{count, a}}, b);
    case 12: return inverter(a);
    case 13: return keep_running_until_failure(a);
    case 14: return repeat(count, a);
    case 15: return retry(count, a);
    case 16: return timeout(count + 1, a);
    case 17: return delay(count + 1, a);
    case 18: return run_once(a);
    case 19: return precondition(a, b);
    case 20: return static_result(Status::success, a);
    case 21: return subtree(a, {{"x", "y"}});
    case 22: return task_graph(random_graph(depth - 1));
    case 23: return fork(a, b);
    default: return seq(a, b);
    }
}

Plan RandomWorld::random_graph(int depth) const {
    if (depth == 0) return random_plan(1);
    Plan part = roll(2) == 0 ? seq() : nodes::fork();
    for (auto left = roll(4); left > 0; --left) part.add(random_graph(depth - 1));
    return part;
}

Action RandomWorld::random_action(const std::string& name) const {
    const auto handler = [&] { return roll(2) == 0 ? random_leaf() : Plan{}; };
    return {name, random_plan(2), handler(), handler(), handler()};
}

void RandomWorld::add_act(const Ref<Theater>& theater) {
    const auto act = theater->add_kind("act" + std::to_string(roll(1000000)), "wild_act");
    watch(act);
    for (auto left = roll(3); left > 0; --left) {
        const Handle target = any<AnyAct>();
        act->block(target, BlockType{roll(2)});
    }
}

void RandomWorld::add_entity() {
    const auto entity = world.entities().spawn();
    watch(entity);
    const auto theater = entity->add<Theater>();
    watch(theater);
    for (int i = 0; i < 5; ++i) add_act(theater);
    entity->add_kind(WildComponent::kind);
    watch(make_actor(world, "actor", {random_action("main"), random_action("x"), random_action("y")}, entity));
    add_tree(entity, random_plan(3));
}

void RandomWorld::random_call() {
    try {
        if (!any<Entity>()) return add_entity();
        constexpr std::array calls{&RandomWorld::call_act, &RandomWorld::call_actor, &RandomWorld::call_plan,
                                   &RandomWorld::call_act, &RandomWorld::call_entity};
        const std::uint32_t choice = roll(4) == 0 ? roll(calls.size()) : seed_ % 3;
        (this->*calls.at(choice))();
    } catch (const Error& error) {
        trace_ += std::string{"refused: "} + error.what() + "\n";
    }
}

void RandomWorld::call_act() {
    const auto act = any<AnyAct>();
    const auto other = any<AnyAct>();
    const auto theater = any<Theater>();
    const std::uint32_t choice = roll(24);
    trace_ += "act call " + std::to_string(choice) + " on " + label(act.handle()) + "\n";
    switch (choice) {
    case 0: return act->abort();
    case 1: return act->retry();
    case 2: return act->finish();
    case 3: return act->finish(Outcome{roll(5)});
    case 4: return act->block(other, BlockType{roll(2)});
    case 5: return act->unblock(other);
    case 6: return act->set_enabled(roll(3) != 0);
    case 7: return void(act->perform_deferred(Phase{roll(8)}));
    case 8: return act->configure(Phase{roll(8)}, true);
    case 9: return roll(2) == 0 ? act->deinit() : act->destroy();
    case 10: return act->init(act->name(), theater);
    case 11: return add_act(theater);
    case 12: return theater->abort_all();
    case 13: return theater->set_enabled(roll(4) != 0);
    case 14: return theater->set_physics_steps(roll(3));
    case 15: return void(act->add_condition(random_leaf()));
    default: act->perform();
    }
}

void RandomWorld::call_actor() {
    const auto actor = any<Actor>();
    const int priority = small(4);
    const std::uint32_t choice = roll(20);
    trace_ += "actor call " + std::to_string(choice) + "\n";
    switch (choice) {
    case 0: return actor->rollback(priority);
    case 1: return actor->halt();
    case 2:
    case 3: return actor->restart();
    case 4: return actor->refuse();
    case 5: return actor->comply();
    case 6: return actor->define(random_action("x"));
    case 7:
        actor->destroy();
        return watch(make_actor(world, "actor", {random_action("init"), random_action("x"), random_action("y")}));
    default: actor->request(priority, choice % 2 == 0 ? "x" : "y", any<Entity>());
    }
}

void RandomWorld::call_plan() {
    const auto node = any<Node>();
    const auto graph = any<TaskGraph>();
    const Plan plan = random_plan(1);
    const std::uint32_t choice = roll(13);
    trace_ += "plan call " + std::to_string(choice) + " on " + label(node.handle()) + "\n";
    switch (choice) {
    case 0: return node->halt();
    case 1: return node->reset();
    case 2: return node->cancel();
    case 3: return void(node->insert_child(roll(3), plan));
    case 4: return void(node->replace(plan));
    case 5: return void(node->wrap(seq(plan, wrapped())));
    case 6: return node->remove();
    case 7: return node->destroy();
    case 8: return void(any<BehaviourTreeComp>()->set_root(plan));
    case 9: return graph->cancel();
    case 10: return graph->destroy();
    default:
        const Plan tasks = random_graph(2);
        const Handle owner = any<Entity>();
        world.tasks().assemble(tasks, choice == 11 ? OnCompletion::keep : OnCompletion::destroy, owner);
    }
}

void RandomWorld::call_entity() {
    const auto entity = any<Entity>();
    const auto other = any<Entity>();
    const auto component = any<AnyComponent>();
    const std::uint32_t choice = roll(8);
    trace_ += "entity call " + std::to_string(choice) + "\n";
    switch (choice) {
    case 0: return entity->destroy();
    case 1: return entity->set_parent(other);
    case 2: return entity->set_enabled(roll(3) != 0);
    case 3: return entity->detach(component);
    case 4: return entity->attach(component);
    case 5: return component->set_enabled(roll(3) != 0);
    case 6: return component->destroy();
    default:
        if (world.entities().all().size() < 3) add_entity();
    }
}

void RandomWorld::check_at_rest() {
    for (const auto& act : world.entities().all<AnyAct>()) {
        const Object who{world.c_world(), act};
        require(!(act->blocked() && act->ongoing()), who, "it is both blocked and ongoing");
        require(act->enabled() || !act->ongoing(), who, "it is both disabled and ongoing");
        require(act->status() != ActStatus::exiting, who, "it was left exiting");
        require(act->blocked() == !act->blockers().empty(), who, "it is blocked by nobody");
        require((act->status() == ActStatus::prologuing) == !act->awaited().empty(), who, "it waits for nothing");
        require(act->ongoing() || act->waiters().empty(), who, "it is awaited and idle");
        for (const auto& blocker : act->blockers())
            require(blocker && blocker->ongoing(), who, "its blocker has ended");
        for (const auto& awaited : act->awaited())
            require(awaited && holds(awaited->waiters(), act), who, "its prologue has forgotten it");
    }
    for (const auto& theater : world.entities().all<Theater>()) {
        const bool some = std::ranges::any_of(theater->acts(), [](const auto& act) { return act->ongoing(); });
        require(theater->any_ongoing() == some, {world.c_world(), theater}, "it has miscounted its ongoing acts");
    }
    for (const auto& node : world.entities().all<Node>()) {
        const auto runs = [](const Ref<Node>& it) { return it->last_result() == Status::running; };
        require(!runs(node) || !node->parent() || runs(node->parent()), {world.c_world(), node},
                "it runs under a node that does not");
    }
    for (const auto& actor : world.entities().all<Actor>()) {
        const auto requests = actor->requests();
        const Object who{world.c_world(), actor};
        require(actor->priority() == (requests.empty() ? no_priority : requests[0].priority), who,
                "its priority is stale");
        for (std::size_t i = 0; i < requests.size(); ++i) {
            require((requests[i].state == RequestState::current) == (i == 0), who, "its highest is not the current");
            require(i == 0 || requests[i].priority < requests[i - 1].priority, who, "its requests are out of order");
        }
    }
}

} // namespace steeple::test
