#include "support/behaviour_fixture.hpp"

namespace steeple::test::component_test {
namespace {

/// Logs its hooks under the name that it is given as its argument.
template <class Role>
class Logging : public Role {
public:
    explicit Logging(Log* log) : log_{log} {}
    void on_enable() override { note("enable"); }
    void on_disable() override { note("disable"); }
    void update(float step) override { note(step > 0 ? "update" : "update_without_time"); }

protected:
    void note(const std::string& what) const { log_->add(this->argument(0).text() + "." + what); }

private:
    Log* log_;
};

struct Plain : Logging<Component> {
    static constexpr auto kind = "plain";
    using Logging::Logging;
};

struct Counter : Logging<LogicBehaviour<int>> {
    static constexpr auto kind = "counter";
    using Logging::Logging;
    void add(int amount) {
        data() += amount;
        notify_data_changed();
    }
};

struct FancyCounter final : Counter {
    static constexpr auto kind = "fancy_counter";
    using Base = Counter;
    using Counter::Counter;
};

struct Keys final : Logging<InputBehaviour> {
    static constexpr auto kind = "keys";
    using Logging::Logging;
};

struct Display final : Logging<OutputBehaviour> {
    static constexpr auto kind = "display";
    using Logging::Logging;
    Observer<Counter> counter{*this, [this](int value) { note("saw(" + std::to_string(value) + ")"); }};
};

template <class T>
concept reaches_entity = requires(T& behaviour) {
    behaviour.entity();
};
template <class T>
concept finds_logic = requires(T& behaviour) {
    behaviour.template logic<Counter>();
};

struct Objects : BehaviourFixture {
    Objects() {
        world.define<Plain>(&log);
        world.define<Counter>(&log);
        world.define<FancyCounter>(&log);
        world.define<Keys>(&log);
        world.define<Display>(&log);
    }
    template <class T>
    Ref<T> add(const std::string& name, const Ref<Entity>& to) {
        return to->add_kind(T::kind, {name}).template as<T>();
    }
    template <class T>
    Ref<T> add(const std::string& name) {
        return add<T>(name, box);
    }

    Ref<Entity> box = world.entities().spawn("box");
};

TEST_CASE_METHOD(Objects, "attaching appends, enables and then announces", "[B1]") {
    add<Counter>("first");
    watch(box);
    log.clear();
    log.once("a.enable", [&] { log.add(names_of(box->get_all())); });
    const auto a = add<Plain>("a");
    CHECK(log.take() == "a.enable counter plain box.components_changed(plain) box.component_added(plain)");
    box->attach(a);
    CHECK_THROWS_WITH(entity->attach(a), Contains("plain") && Contains("box") && Contains("hero"));
    CHECK(log.take().empty());
    CHECK((a->entity() == box && !entity->get<Plain>()));
}

TEST_CASE_METHOD(Objects, "detaching removes, disables and then announces", "[B2]") {
    const auto a = add<Plain>("a");
    watch(box);
    log.clear();
    entity->detach(a);
    CHECK(log.take().empty());
    log.once("a.disable", [&] { CHECK_FALSE(box->get<Plain>()); });
    box->detach(a);
    box->detach(a);
    CHECK(log.take() == "a.disable box.components_changed(plain) box.component_removed(plain)");
    CHECK(ticks(1) == "-");
    entity->attach(a);
    CHECK(log.take() == "a.enable");
    CHECK(ticks(1) == "a.update");
}

TEST_CASE_METHOD(Objects, "destroying detaches behaviours, destroys children and then leaves the parent", "[B3]") {
    const auto doomed = box->children().spawn("doomed");
    const auto first = doomed->children().spawn("first");
    add<Plain>("second", doomed->children().spawn("second"));
    add<Plain>("grandchild", first->children().spawn("grandchild"));
    add<Plain>("first", first);
    add<Counter>("a", doomed);
    add<Keys>("b", doomed);
    log.clear();
    log.once("second.disable", [&] { CHECK(box->children().find("doomed") == doomed); });
    log.once("a.disable", [&] { doomed->destroy(); });
    doomed->destroy();
    doomed->destroy();
    CHECK(log.take() == "a.disable b.disable first.disable grandchild.disable second.disable");
    CHECK((!doomed && !first && box->children().all().empty()));
}

TEST_CASE_METHOD(Objects, "a look-up gives the first match on the same entity, subtypes included", "[B4]") {
    const auto child = box->children().spawn();
    add<Counter>("below", child);
    CHECK_FALSE(box->get<Counter>());
    add<Plain>("plain");
    const auto fancy = add<FancyCounter>("fancy");
    add<Counter>("counter");
    CHECK(box->get<Counter>() == fancy);
    CHECK(names_of(box->get_all<Counter>()) == "fancy_counter counter");
    CHECK(names_of(box->get_all<FancyCounter>()) == "fancy_counter");
    CHECK_FALSE(child->get<Plain>());
}

TEST_CASE_METHOD(Objects, "input calls logic, logic owns the data, and output only observes", "[B5]") {
    STATIC_REQUIRE((finds_logic<Keys> && reaches_entity<Counter>));
    STATIC_REQUIRE((!finds_logic<Display> && !reaches_entity<Display>));
    const auto counter = add<Counter>("logic");
    const auto keys = add<Keys>("input");
    const auto display = add<Display>("output");
    log.once("input.update", [&] { keys->logic<Counter>()->add(5); });
    CHECK(ticks(1) == "input.update output.saw(5) logic.update output.update");
    counter->entity()->set_position({3, 4});
    CHECK(display->transform().position == Vec2{3, 4});
}

TEST_CASE_METHOD(Objects, "observers hear each notification at once, in order, and nothing else", "[B6]") {
    const auto counter = add<FancyCounter>("first");
    const auto second = add<Counter>("second");
    counter->data() = 7;
    add<Display>("x");
    add<Display>("y");
    counter->data() = 8;
    second->add(1);
    CHECK(log.take("saw").empty());
    counter->notify_data_changed();
    counter->notify_data_changed();
    CHECK(log.take() == "x.saw(8) y.saw(8) x.saw(8) y.saw(8)");
}

TEST_CASE_METHOD(Objects, "observing a logic behaviour that is not there is an error", "[B6][G3]") {
    CHECK_THROWS_WITH(add<Display>("x"), Contains("display") && Contains("counter") && Contains("box"));
    CHECK_NOTHROW(world.tick());
}

TEST_CASE_METHOD(Objects, "a subscription ends when either side detaches", "[B7]") {
    const auto counter = add<Counter>("logic");
    const auto x = add<Display>("x");
    const auto y = add<Display>("y");
    add<Display>("z");
    const auto notify = [&] {
        counter->add(1);
        return log.take("saw");
    };
    SECTION("the observer, during a notification") {
        log.once("x.saw", [&] { box->detach(y); });
        CHECK(notify() == "x.saw(1) z.saw(1)");
        box->attach(y);
        CHECK(notify() == "x.saw(2) z.saw(2) y.saw(2)");
    }
    SECTION("the logic, during a notification") {
        log.once("x.saw", [&] { box->detach(counter); });
        CHECK(notify() == "x.saw(1)");
        box->attach(counter);
        CHECK(notify().empty());
    }
    SECTION("a new one waits for the next notification") {
        log.once("x.saw", [&] { add<Display>("new"); });
        CHECK(notify() == "x.saw(1) y.saw(1) z.saw(1)");
        CHECK(notify() == "x.saw(2) y.saw(2) z.saw(2) new.saw(2)");
    }
    SECTION("disabling and enabling does not subscribe twice") {
        x->set_enabled(false);
        x->set_enabled(true);
        CHECK(notify() == "y.saw(1) z.saw(1) x.saw(1)");
    }
    SECTION("a restore notifies each observer once") {
        notify();
        const Snapshot one = world.snapshot();
        y->destroy();
        notify();
        world.restore(one);
        CHECK(log.take() == "x.saw(1) y.saw(1) z.saw(1)");
    }
}

TEST_CASE_METHOD(Objects, "a frame updates inputs, then logic, then outputs, parents first", "[B8]") {
    const auto child = box->children().spawn();
    add<Counter>("child_logic", child);
    add<Display>("child_out", child);
    add<Keys>("child_in", child);
    add<Plain>("plain");
    const auto logic = add<Counter>("logic");
    const auto out = add<Display>("out");
    add<Keys>("in");
    CHECK(ticks(1) ==
          "in.update child_in.update plain.update logic.update child_logic.update out.update child_out.update");
    log.once("in.update", [&] {
        add<Plain>("new");
        child->destroy();
    });
    log.once("plain.update", [&] {
        box->detach(out);
        box->detach(logic);
        box->attach(logic);
    });
    CHECK(ticks(2, "update") == "in.update plain.update | in.update plain.update new.update logic.update");
}

} // namespace
} // namespace steeple::test::component_test
