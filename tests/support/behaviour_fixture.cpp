#include "support/behaviour_fixture.hpp"

#include <fmt/format.h>

namespace steeple::test {
namespace {

class Probe final : public Leaf {
public:
    explicit Probe(Log* log) : log_{log} {}

    Status enter() override { return answer(".start"); }
    Status tick() override { return answer(".run"); }
    void exit(Outcome outcome) override {
        if (outcome == Outcome::interrupted) log_->add(name() + ".halt");
    }
    void suspend() override { log_->add(name() + ".suspend"); }
    void resume() override { log_->add(name() + ".resume"); }

private:
    Status answer(const char* what) {
        const std::string results = argument(0).text();
        const char result = results[std::min<std::size_t>((*ticks_)++, results.size() - 1)];
        log_->add(name() + what);
        return static_cast<Status>(std::string_view{" RSFK"}.find(result));
    }

    Log* log_;
    State<std::uint32_t> ticks_{*this, "ticks"};
};

class ScriptedAct final : public Act {
public:
    explicit ScriptedAct(BehaviourFixture* bench) : bench_{bench} {}

    void setup() override {
        const Script& script = note("setup");
        configure(script.phases, script.reperforms);
    }
    bool can_perform() override { return note("can_perform").can_perform; }
    Prologues prologues() override { return note("prologues").prologues; }
    Outcome enter() override { return note("enter").enter; }
    Outcome physics_tick() override { return note("physics_tick").tick; }
    Outcome tick() override { return note("tick").tick; }
    Outcome late_tick() override { return note("late_tick").tick; }
    void exit() override { note("exit(" + name_of(outcome()) + ")"); }
    void cleanup() override { note("cleanup"); }

private:
    const Script& note(const std::string& what) {
        const std::string who = name();
        bench_->log.add(who + "." + what);
        return bench_->scripts[who];
    }

    BehaviourFixture* bench_;
};

std::string name_in(const WorldView& world, Handle handle) {
    const Ref<Object> object{world, handle};
    return object ? object->name() : "gone";
}

std::string priority_name(double priority) { return priority == no_priority ? "idle" : fmt::format("{}", priority); }

std::string details_of(const Event& event) {
    const std::string other = name_in(event.world(), event.other);
    const char* state = event.value != 0 ? "on" : "off";
    if (event.is(event::enable_changed)) return fmt::format("({})", state);
    if (event.is(event::prologue_complete))
        return fmt::format("({},{})", other, name_of(static_cast<Outcome>(event.value)));
    if (event.is(event::block_changed))
        return fmt::format("({},{})", other,
                           static_cast<BlockType>(event.detail) == BlockType::interrupt ? "interrupt" : state);
    if (event.is(event::priority_changed))
        return fmt::format("({}>{})", priority_name(event.detail), priority_name(event.value));
    return event.other.id != 0 ? "(" + other + ")" : "";
}

} // namespace

std::string name_of(Outcome outcome) {
    return std::array{"pending", "success", "failure", "interrupted", "retry"}.at(detail::raw(outcome));
}
std::string name_of(Status status) { return detail::status_name(status).text(); }
std::string name_of(ActStatus status) {
    return std::array{"none", "prologuing", "entering", "ticking", "exiting"}.at(detail::raw(status));
}
std::string name_of(RequestState state) {
    constexpr std::array names{"rejected", "pending", "current", "suspended", "completed", "cancelled", "forgotten"};
    return names.at(detail::raw(state));
}

Plan probe(const std::string& name, const std::string& results) { return leaf("probe", results).named(name); }
Plan say(const std::string& text) { return leaf("say", text); }

BehaviourFixture::BehaviourFixture() : entity{world.entities().spawn("hero")} {
    world.define_as<Probe>("probe", &log);
    world.define_as<ScriptedAct>("scripted", this);
    define_leaves(world, action("say", [this](Leaf& it) { log.add(it.argument(0).text()); }));
    theater = entity->add<Theater>();
    watch(theater);
}

void BehaviourFixture::watch(Handle subject) {
    world.events().on("watcher", any_event, subject, [this](const Event& event) {
        const std::string who = event.subject == theater.handle() ? "theater" : name_in(world, event.subject);
        log.add(who + "." + event.name.text + details_of(event));
    });
}

std::string BehaviourFixture::ticks(int count, const std::string& only) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        log.clear();
        world.tick();
        const std::string entries = log.take(only);
        text += (i == 0 ? "" : " | ") + (entries.empty() ? "-" : entries);
    }
    return text;
}

std::string BehaviourFixture::reports() {
    std::string text;
    for (const std::string& report : world.take_reports()) text += report + "\n";
    return text;
}

Ref<AnyAct> BehaviourFixture::uninitialised(const std::string& name, const Script& script) {
    scripts[name] = script;
    const auto made = detail::create<AnyAct>(world.c_world(), "scripted", {}, name.c_str());
    watch(made);
    return made;
}

Ref<AnyAct> BehaviourFixture::act(const std::string& name, const Script& script) {
    scripts[name] = script;
    const auto made = theater->add_kind(name, "scripted");
    watch(made);
    log.clear();
    return made;
}

std::string TreeFixture::run(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        const std::string entries = ticks(1);
        text += (i == 0 ? "" : " | ") + (entries == "-" ? "" : entries + " ") + "=";
        text += name_of(tree->root()->last_result());
    }
    return text;
}

std::string TreeFixture::run(const Plan& plan, int count) {
    tree->set_root(plan);
    return run(count);
}

} // namespace steeple::test
