#include "features/input_stage.hpp"

#include "base/strings.hpp"
#include "entity/events.hpp"
#include "state/builder.hpp"
#include "state/hook_call.hpp"

#include <steeple/input.hpp>
#include <steeple/player.hpp>

#include <fmt/format.h>

namespace steeple::host {

/// A child of its listener. Its argument is its priority.
class InputStage::Filter final : public Native {
public:
    static constexpr auto kind = "steeple.input_filter";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit Filter(Builder& builder) : Native{builder, family_id}, stage_{store.system<InputStage>()} {}

    void link() override {
        const auto rank = [](const Object* it) {
            return std::tuple{it->argument(0).number(), std::string_view{it->name}, it->handle.id};
        };
        auto& all = stage_.filters_;
        all.insert(std::partition_point(all.begin(), all.end(), [&](auto* it) { return rank(it) < rank(&object); }),
                   &object);
        stage_.wanted_ = true;
    }
    void on_destroying() override { std::erase(stage_.filters_, &object); }

private:
    InputStage& stage_;
};

class InputStage::Pointer final : public Native {
public:
    static constexpr auto kind = "steeple.pointer";
    static constexpr Id family_id = steeple_id_of(kind);

    struct Data : steeple_pointer {
        void list_fields(FieldList& list) const {
            list.add("position", position);
            list.add("left", left);
            list.add("right", right);
        }
    };

    explicit Pointer(Builder& builder) : Native{builder, family_id}, data{builder.state("", Data{})} {}

    Data& data;
};

void InputStage::use_pointer(Owner& user) {
    store_.require_unstarted("using the pointer");
    if (pointer() == nullptr) store_.create(store_.kind(Pointer::kind), store_.section(Presence::simulated), user);
}

steeple_pointer* InputStage::pointer() const {
    for (const Object* child : store_.section(Presence::simulated).children)
        if (Pointer* found = child->as<Pointer>()) return &found->data;
    return nullptr;
}

OutsideEvent InputStage::pointer_event(const steeple_pointer& pointer) {
    return {Pointer::kind, (pointer.left ? 1.0 : 0.0) + (pointer.right ? 2.0 : 0.0),
            fmt::format("{} {}", pointer.position.x, pointer.position.y)};
}

void InputStage::move_pointer(const OutsideEvent& event) const {
    std::string_view text = event.text;
    const std::optional<float> x = parse_float(take_until(text, ' ')), y = parse_float(text);
    if (steeple_pointer* now = pointer(); now != nullptr && x && y)
        *now = {{*x, *y}, event.value == 1 || event.value == 3, event.value >= 2};
}

InputStage::InputStage(Store& store) : store_{store} {
    store.define(Pointer::kind, make_native<Pointer>);
    store.define(Filter::kind, make_native<Filter>);
}

Object& InputStage::add_filter(Object& listener, std::int32_t priority) {
    if (listener.kind.recipe->code.on_event == nullptr || !listener.hashed())
        throw Error{fmt::format("'{}' cannot filter the buttons: it has no on_event, or is no part of the simulation",
                                listener.name)};
    return store_.create<Filter>(listener, listener.name + " (filter)", {priority}).object;
}

bool InputStage::post(OutsideEvent event) {
    const bool taken = inbox_.post(std::move(event));
    wanted_ = true;
    return taken;
}

void InputStage::replace_supplied(std::span<const OutsideEvent> events) {
    if (events.size() > outside_event_limit)
        throw Error{fmt::format("a tick can be given at most {} outside events", outside_event_limit)};
    for (const OutsideEvent& event : events) check_outside_event(event);
    supplied_.assign(events.begin(), events.end());
    if (!events.empty()) wanted_ = true;
}

void InputStage::run_in_full(bool live) {
    // Cleared before the inbox is read, so that a post in between is never left unnoticed.
    wanted_ = false;
    delivered_.swap(supplied_);
    supplied_.clear();
    if (live)
        inbox_.move_to(delivered_);
    else
        inbox_.clear();
    if (!delivered_.empty() || !filters_.empty()) wanted_ = true;

    for (const OutsideEvent& event : delivered_) {
        if (event.name == Pointer::kind) move_pointer(event);
        if (event.name == event::restart.text) on_restart();
        text_ = event.text.c_str();
        store_.system<Events>().emit({Name{event.name}, {}, {}, event.value, 0, nullptr}, Presence::simulated);
    }
    text_ = "";

    running_ = filters_;
    for (const Object* filter : running_) {
        if (!filter->alive || !filter->active()) continue;
        const steeple_event event{event::filter_buttons, filter->handle, {}, 0, 0, nullptr};
        const Object& listener = *filter->parent;
        if (const auto on_event = listener.kind.recipe->code.on_event) call_hook(listener, on_event, &event, 0);
    }
}

} // namespace steeple::host
