// The members through which a class reaches what the world owns: its state, tunables, flags and blocks.
#pragma once

#include <steeple/basics.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <vector>

namespace steeple {

class Event;
class Stateful;

/// What a field means to a route: whether two states that differ in it alone may be taken for one.
struct Meaning {
    std::uint32_t kind = STEEPLE_MATTERS;
    std::uint32_t period = 0;
};
inline constexpr Meaning incidental{STEEPLE_INCIDENTAL, 0};
constexpr Meaning periodic(std::uint32_t period) { return {STEEPLE_PERIODIC, period}; }

/// Collects the fields of a struct, which lists them in `void list_fields(steeple::FieldList& list) const`.
/// Members that it leaves out are rewound, but neither saved nor hashed.
class FieldList {
public:
    FieldList(const void* start, Meaning meaning) : start_{static_cast<const char*>(start)}, meaning_{meaning} {}

    /// `member` is a number, an enum, a handle, a struct that lists its fields, or a std::array of those.
    template <class T>
    void add(std::string_view name, const T& member) {
        if constexpr (type_of<T>() >= 0) {
            add_scalars(name, &member, type_of<T>(), 1);
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            if constexpr (type_of<typename T::value_type>() >= 0)
                add_scalars(name, member.data(), type_of<typename T::value_type>(), member.size());
            else
                for (std::size_t i = 0; i < member.size(); ++i)
                    add(std::string{name} + "." + std::to_string(i), member[i]);
        } else {
            constexpr bool has_member = requires { member.list_fields(*this); };
            constexpr bool has_function = requires { list_fields(*this, member); };
            static_assert(has_member || has_function,
                          "state must be a number, an enum, a Handle, a std::array or a struct that names its members. "
                          "Give the struct `void list_fields(steeple::FieldList& list) const`, and call "
                          "`list.add(\"name\", member)` there for each.");
            const std::string outer = std::exchange(prefix_, full_name(name));
            if constexpr (has_member)
                member.list_fields(*this);
            else if constexpr (has_function)
                list_fields(*this, member);
            prefix_ = outer;
        }
    }
    template <class T>
    void add(std::string_view name, const T& member, Meaning meaning) {
        const Meaning outer = std::exchange(meaning_, meaning);
        add(name, member);
        meaning_ = outer;
    }
    /// For members whose C++ type does not give their STEEPLE_FIELD_ type.
    void add_scalars(std::string_view name, const void* first, std::uint32_t type, std::size_t count) {
        const auto offset = static_cast<std::uint32_t>(static_cast<const char*>(first) - start_);
        const char* text = names_.emplace_back(full_name(name)).c_str();
        fields_.push_back({text, type, offset, static_cast<std::uint32_t>(count), meaning_.kind, meaning_.period});
    }

    [[nodiscard]] const std::vector<steeple_field>& fields() const { return fields_; }

    /// The STEEPLE_FIELD_ type of a scalar, or -1.
    template <class T>
    static constexpr int type_of() {
        if constexpr (std::is_enum_v<T>) return type_of<std::underlying_type_t<T>>();
        if (std::same_as<T, bool>) return STEEPLE_FIELD_BOOL;
        if (std::same_as<T, char>) return STEEPLE_FIELD_U8; // its sign differs between processors
        if (std::same_as<T, float>) return STEEPLE_FIELD_F32;
        if (std::same_as<T, double>) return STEEPLE_FIELD_F64;
        if (std::same_as<T, Handle>) return STEEPLE_FIELD_HANDLE;
        if (!std::is_integral_v<T>) return -1;
        return STEEPLE_FIELD_I8 + 2 * std::countr_zero(sizeof(T)) + (std::is_unsigned_v<T> ? 1 : 0);
    }

private:
    [[nodiscard]] std::string full_name(std::string_view name) const {
        return prefix_ + (prefix_.empty() || name.empty() ? "" : ".") + std::string{name};
    }

    const char* start_;
    Meaning meaning_;
    std::string prefix_;
    std::deque<std::string> names_;
    std::vector<steeple_field> fields_;
};

inline void list_fields(FieldList& list, const Vec2& vector) {
    list.add("x", vector.x);
    list.add("y", vector.y);
}

namespace detail {

/// A member that is connected to the world once its object has been constructed.
class Binding {
public:
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;

    virtual void bind(steeple_builder& builder) = 0;
    /// Its component has been enabled. `tag` brings events back to `hear`.
    virtual void subscribe(std::uint32_t /*tag*/) {}
    virtual void hear(const steeple_event& /*event*/) {}

    Binding* next = nullptr;

protected:
    explicit Binding(Stateful& owner);
    ~Binding() = default;
};

struct Access;

} // namespace detail

/// The base of every class that the world builds from a recipe. The world may throw an instance away and build
/// another at any restore, so whatever changes must be in a `State`; other members must be constant. Its constructor
/// cannot use the world yet.
class Stateful {
public:
    Stateful() = default;
    Stateful(const Stateful&) = delete;
    Stateful& operator=(const Stateful&) = delete;
    virtual ~Stateful() = default;

    /// Hears the events that this object listens to.
    virtual void on_event(const Event& /*event*/) {}

private:
    friend class detail::Binding;
    friend struct detail::Access;
    detail::Binding* bindings_ = nullptr;
};

inline detail::Binding::Binding(Stateful& owner) {
    Binding** end = &owner.bindings_;
    while (*end != nullptr) end = &(*end)->next;
    *end = this;
}

/// A named field that lives in the world: saved, rewound, forked and hashed. Use it like a pointer.
/// T is anything that `FieldList::add` takes.
template <class T>
class State final : detail::Binding {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>,
                  "state must be plain data: no pointers, strings or containers. Keep a Handle for an object, a "
                  "StateList<T> for a list, and a std::array<char, N> for text.");
    static_assert(alignof(T) <= 8);

public:
    State(Stateful& owner, const char* name, T initial = {}, Meaning meaning = {})
        : Binding{owner}, name_{name}, meaning_{meaning}, initial_{initial} {}

    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_; }
    const T* operator->() const { return value_; }

private:
    void bind(steeple_builder& builder) override {
        FieldList list{&initial_, meaning_};
        list.add(name_, initial_);
        const auto count = static_cast<std::uint32_t>(list.fields().size());
        value_ = static_cast<T*>(builder.state(&builder, &initial_, sizeof(T), list.fields().data(), count));
    }

    const char* name_;
    Meaning meaning_;
    T initial_;
    T* value_ = &initial_;
};

/// State that is a list of at most 1 MiB, empty at first. References into it last until its size changes.
template <class T>
class StateList final : detail::Binding {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && alignof(T) <= 8,
                  "the elements must be plain data, as for a State<T>");

public:
    StateList(Stateful& owner, const char* name, Meaning meaning = {})
        : Binding{owner}, name_{name}, meaning_{meaning} {}

    [[nodiscard]] std::span<T> operator*() const {
        std::uint32_t count = 0;
        void* first = detail::call(world_, world_->objects->elements, owner_, number_, &count);
        return {static_cast<T*>(first), count};
    }
    void push_back(T element) {
        resize((**this).size() + 1);
        (**this).back() = element;
    }
    /// New elements are zeros.
    void resize(std::size_t count) {
        detail::call(world_, world_->objects->resize, owner_, number_,
                     static_cast<std::uint32_t>(std::min<std::size_t>(count, UINT32_MAX)));
    }
    template <class Predicate>
    void erase_if(Predicate predicate) {
        const std::span<T> all = **this;
        resize(static_cast<std::size_t>(std::remove_if(all.begin(), all.end(), predicate) - all.begin()));
    }

private:
    void bind(steeple_builder& builder) override {
        const T element{};
        FieldList list{&element, meaning_};
        list.add(name_, element);
        world_ = builder.world;
        owner_ = builder.self;
        number_ =
            builder.list(&builder, sizeof(T), list.fields().data(), static_cast<std::uint32_t>(list.fields().size()));
    }

    const char* name_;
    Meaning meaning_;
    steeple_world* world_ = nullptr;
    Handle owner_{};
    std::uint32_t number_ = 0;
};

namespace detail {

/// Resolves a name once, with one of the builder's functions.
template <class Resolved, auto resolve>
class NamedBinding : Binding {
public:
    NamedBinding(Stateful& owner, const char* name) : Binding{owner}, name_{name} {}

protected:
    ~NamedBinding() = default;
    Resolved resolved_{};

private:
    void bind(steeple_builder& builder) override { resolved_ = (builder.*resolve)(&builder, name_); }
    const char* name_;
};

} // namespace detail

/// The live value of a declared tunable: `Tunable gravity_{*this, "gravity"}`.
class Tunable final : detail::NamedBinding<const float*, &steeple_builder::tunable> {
public:
    using NamedBinding::NamedBinding;
    float operator*() const { return *resolved_; }
    [[nodiscard]] bool is_on() const { return *resolved_ != 0; }
};

/// A named flag of a body's context. It lasts one tick.
class Flag final : detail::NamedBinding<std::uint32_t, &steeple_builder::flag> {
public:
    using NamedBinding::NamedBinding;
    [[nodiscard]] std::uint32_t index() const { return resolved_; }
};

/// A block by its id, to ask whether a collision holds it.
class BlockRef final : detail::NamedBinding<const std::uint64_t*, &steeple_builder::block> {
public:
    using NamedBinding::NamedBinding;
    [[nodiscard]] bool in(const steeple_touch& touch) const { return (touch.blocks & *resolved_) != 0; }
};

} // namespace steeple
