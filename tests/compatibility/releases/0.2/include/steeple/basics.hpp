// The small value types that the rest of the C++ interface is written in.
#pragma once

#include <steeple/mod.h>

#include <bit>
#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

constexpr bool operator==(steeple_handle a, steeple_handle b) { return a.id == b.id; }
constexpr bool operator==(steeple_vec2 a, steeple_vec2 b) { return a.x == b.x && a.y == b.y; }
constexpr steeple_vec2 operator+(steeple_vec2 a, steeple_vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr steeple_vec2 operator-(steeple_vec2 a, steeple_vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr steeple_vec2 operator*(steeple_vec2 a, float scale) { return {a.x * scale, a.y * scale}; }

namespace steeple {

using Handle = steeple_handle;
using Vec2 = steeple_vec2;

/// Bad input or a misuse. The message names the culprit, the cause and, where there is one, the cure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The buttons held during one tick, as in `{.right = true, .jump = true}`.
struct Buttons {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool jump = false;
    /// One bit for each button that a mod has declared.
    std::uint32_t extra = 0;

    bool operator==(const Buttons&) const = default;
};

/// A name and its id. It borrows the text. Make it `constexpr` and a tick does no work on the string.
struct Name : steeple_name {
    constexpr Name(const char* name) : steeple_name{steeple_id_of(name), name} {}
    Name(const std::string& name) : Name{name.c_str()} {}
};

/// An argument or a blackboard entry: nothing, a boolean, a number, text, a handle or a vector.
/// Reading it as another type than it holds throws.
class Value {
public:
    Value() = default;
    template <class T>
    requires std::is_arithmetic_v<T> Value(T number) {
        plain_.type = std::same_as<T, bool> ? STEEPLE_VALUE_BOOLEAN : STEEPLE_VALUE_NUMBER;
        plain_.number = static_cast<double>(number);
    }
    Value(std::string text) : text_{std::move(text)} { plain_.type = STEEPLE_VALUE_TEXT; }
    Value(const char* text) : Value{std::string{text}} {}
    template <std::convertible_to<Handle> T>
    Value(const T& object) {
        plain_.type = STEEPLE_VALUE_HANDLE;
        plain_.handle = object;
    }
    Value(Vec2 vector) {
        plain_.type = STEEPLE_VALUE_VECTOR;
        plain_.vector = vector;
    }

    static Value from_c(const steeple_value& plain) {
        switch (plain.type) {
        case STEEPLE_VALUE_BOOLEAN: return plain.number != 0;
        case STEEPLE_VALUE_NUMBER: return plain.number;
        case STEEPLE_VALUE_TEXT: return plain.text != nullptr ? plain.text : "";
        case STEEPLE_VALUE_HANDLE: return plain.handle;
        case STEEPLE_VALUE_VECTOR: return plain.vector;
        default: return {};
        }
    }
    /// Borrows this value's text.
    [[nodiscard]] steeple_value to_c() const {
        steeple_value plain = plain_;
        plain.text = text_.c_str();
        return plain;
    }

    [[nodiscard]] std::uint32_t type() const { return plain_.type; }
    [[nodiscard]] bool empty() const { return type() == STEEPLE_VALUE_NONE; }
    [[nodiscard]] bool boolean() const { return as(STEEPLE_VALUE_BOOLEAN).plain_.number != 0; }
    [[nodiscard]] double number() const { return as(STEEPLE_VALUE_NUMBER).plain_.number; }
    [[nodiscard]] const std::string& text() const { return as(STEEPLE_VALUE_TEXT).text_; }
    [[nodiscard]] Handle handle() const { return as(STEEPLE_VALUE_HANDLE).plain_.handle; }
    [[nodiscard]] Vec2 vector() const { return as(STEEPLE_VALUE_VECTOR).plain_.vector; }

    bool operator==(const Value& other) const {
        return type() == other.type() && plain_.number == other.plain_.number && text_ == other.text_ &&
               plain_.handle == other.plain_.handle && plain_.vector == other.plain_.vector;
    }

    static const char* type_name(std::uint32_t type) {
        switch (type) {
        case STEEPLE_VALUE_BOOLEAN: return "true or false";
        case STEEPLE_VALUE_NUMBER: return "a number";
        case STEEPLE_VALUE_TEXT: return "text";
        case STEEPLE_VALUE_HANDLE: return "a handle";
        case STEEPLE_VALUE_VECTOR: return "a vector";
        default: return "nothing";
        }
    }

private:
    [[nodiscard]] const Value& as(std::uint32_t wanted) const {
        if (type() != wanted)
            throw Error{std::string{"expected "} + type_name(wanted) + " but found " + type_name(type())};
        return *this;
    }

    steeple_value plain_{};
    std::string text_;
};

namespace detail {

[[noreturn]] inline void throw_error(steeple_world* world) { throw Error{std::exchange(world->error, nullptr)}; }

/// Calls a function of a C table and turns its error into an exception.
template <class Result, class... Parameters, class... Arguments>
Result call(steeple_world* world, Result (*function)(steeple_world*, Parameters...), const Arguments&... arguments) {
    if constexpr (std::is_void_v<Result>) {
        function(world, arguments...);
        if (world->error != nullptr) [[unlikely]]
            throw_error(world);
    } else {
        Result result = function(world, arguments...);
        if (world->error != nullptr) [[unlikely]]
            throw_error(world);
        return result;
    }
}

template <class Enum>
constexpr std::uint32_t raw(Enum value) {
    return static_cast<std::uint32_t>(value);
}

} // namespace detail
} // namespace steeple
