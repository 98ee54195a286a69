// Components, and their three roles: input, logic and output behaviours.
#pragma once

#include <steeple/entity.hpp>

#include <functional>

namespace steeple {

namespace event {
/// About a logic behaviour; `data` is its data.
inline constexpr Name data_changed{"data_changed"};
} // namespace event

/// When a component updates. docs/architecture.md gives the whole order of a tick.
enum class Stage : std::uint32_t {
    input = STEEPLE_STAGE_INPUT,
    body = STEEPLE_STAGE_BODY,
    latch = STEEPLE_STAGE_LATCH,
    tree = STEEPLE_STAGE_TREE,
    theater = STEEPLE_STAGE_THEATER,
    logic = STEEPLE_STAGE_LOGIC,
    camera = STEEPLE_STAGE_CAMERA,
    verdict = STEEPLE_STAGE_VERDICT,
    output = STEEPLE_STAGE_OUTPUT,
};

/// The base of your own components. Declare another `stage` to update at another point of the tick.
class Component : public AnyComponent, public Stateful {
public:
    static constexpr Stage stage = Stage::logic;

    /// It has become both attached and enabled; look-ups already work. A restore does not run it. The subscriptions
    /// that it listens through end when it is disabled or detached, so make them here.
    virtual void on_enable() {}
    virtual void on_disable() {}
    /// `step` is the tunable "timer.step".
    virtual void update(float /*step*/) {}

    static constexpr std::uint32_t role = STEEPLE_ROLE_COMPONENT;
    template <class T>
    static steeple_component_hooks hooks() {
        steeple_component_hooks table{sizeof table, detail::raw(T::stage), nullptr, nullptr, nullptr};
        table.on_enable = [](void* self) {
            detail::run_hook<T, Component>(self, [](Component& it) {
                std::uint32_t tag = 0;
                for (auto* next = detail::Access::bindings(it); next != nullptr; next = next->next)
                    next->subscribe(++tag);
                it.on_enable();
            });
        };
        table.on_disable = [](void* self) { detail::run_hook<T, Component>(self, [](auto& it) { it.on_disable(); }); };
        if constexpr (!STEEPLE_INHERITS(T, Component, update))
            table.update = [](void* self, float step) {
                detail::run_hook<T, Component>(self, [=](auto& it) { STEEPLE_HOOK(T, Component, update)(it, step); });
            };
        return table;
    }
};

/// Turns the outside world into calls on logic behaviours. All inputs update before any logic.
class InputBehaviour : public Component {
public:
    static constexpr Stage stage = Stage::input;

    /// The first logic behaviour of a type on the same entity.
    template <class T>
    [[nodiscard]] Ref<T> logic() const {
        return entity()->template get<T>();
    }
    /// Changes the buttons that the rest of this tick sees.
    void set_buttons(Buttons buttons) const {
        detail::call(c_world(), c_world()->rules->set_buttons, std::bit_cast<steeple_buttons>(buttons));
    }
};

/// Owns the data of one rule of the game, as state.
template <class T>
class LogicBehaviour : public Component {
public:
    using Data = T;

    explicit LogicBehaviour(T initial = {}, Meaning meaning = {}) : data_{*this, "data", initial, meaning} {}

    [[nodiscard]] T& data() { return *data_; }
    [[nodiscard]] const T& data() const { return *data_; }
    /// Passes the data to each observer before it returns. Changing the data alone tells nobody.
    void notify_data_changed() const { ask(c_world()->events->notify); }

private:
    State<T> data_;
};

/// Shows the game. All outputs update last. They see logic through `Observer` members, and their state is not hashed.
class OutputBehaviour : public Component {
public:
    static constexpr Stage stage = Stage::output;

    [[nodiscard]] Transform transform() const { return Object::entity()->world_transform(); }

private:
    using Object::entity;
};

/// A member of an output that subscribes, whenever the output is enabled, to the first Logic on the same entity;
/// that there is none is an error. The callback gets no initial value, and one call after each restore.
template <class Logic>
class Observer final : detail::Binding {
public:
    Observer(OutputBehaviour& owner, std::function<void(const typename Logic::Data&)> callback)
        : Binding{owner}, owner_{owner}, callback_{std::move(callback)} {}

private:
    void bind(steeple_builder& /*builder*/) override {}
    void subscribe(std::uint32_t tag) override {
        const Handle logic = owner_.entity()->template get<Logic>();
        if (logic.id == 0)
            throw Error{"it observes '" + std::string{Logic::kind} + "', but entity '" + owner_.entity()->name() +
                        "' has none. Attach the logic behaviour first."};
        steeple_world* world = owner_.c_world();
        detail::call(world, world->events->listen, owner_.handle(), event::data_changed.id, logic, tag);
    }
    void hear(const steeple_event& event) override { callback_(*static_cast<const typename Logic::Data*>(event.data)); }

    Component& owner_;
    std::function<void(const typename Logic::Data&)> callback_;
};

/// A member that reaches the data of the first T on its owner's entity, without a search each tick:
/// `Sibling<BodyComp> body_{*this}`, then `body_->velocity`. Throws when used if there is none.
template <class T>
class Sibling final : detail::Binding {
public:
    using Data = typename T::Data;

    explicit Sibling(Stateful& owner) : Binding{owner} {}

    Data& operator*() const { return *operator->(); }
    Data* operator->() const {
        if (*version_ != found_at_) [[unlikely]]
            require();
        return data_;
    }
    /// Null if there is none.
    [[nodiscard]] Data* find() const {
        if (*version_ != searched_at_) [[unlikely]]
            search();
        return data_;
    }
    void notify_data_changed() const {
        if (find() != nullptr) detail::call(owner_.c_world(), owner_.c_world()->events->notify, found_);
    }

private:
    void bind(steeple_builder& builder) override {
        owner_ = Object{builder.world, builder.self};
        if (builder.world->structure_version != nullptr) version_ = builder.world->structure_version;
    }
    [[gnu::noinline]] void search() const {
        steeple_world* world = owner_.c_world();
        const auto entity = owner_.entity();
        found_ = entity ? entity->template get<T>().handle() : Handle{};
        data_ = found_.id != 0 ? static_cast<Data*>(detail::call(world, world->objects->data, found_)) : nullptr;
        if (version_ != &never_) searched_at_ = *version_;
    }
    [[gnu::noinline]] void require() const {
        if (find() == nullptr) throw Error{"it needs a '" + std::string{T::kind} + "' on its entity"};
        found_at_ = searched_at_;
    }

    Object owner_;
    std::uint64_t never_ = 1;
    const std::uint64_t* version_ = &never_;
    mutable std::uint64_t searched_at_ = 0;
    mutable std::uint64_t found_at_ = 0;
    mutable Handle found_{};
    mutable Data* data_ = nullptr;
};

} // namespace steeple
