// Recipes: the code of a world, which it shares with its forks.
#pragma once

#include "crash/call_stack.hpp"

#include <steeple/basics.hpp>

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace steeple::host {

using Id = steeple_id;

class Builder;
class Native;

/// Makes the engine's part of an object: all of a container such as a body, or the machinery around a user's hooks.
using NativeFactory = std::unique_ptr<Native> (*)(Builder&);

template <class T>
std::unique_ptr<Native> make_native(Builder& builder) {
    return std::make_unique<T>(builder);
}

/// Copies a struct that starts with its size, from a caller whose version of it may be shorter or longer.
void copy_sized(void* to, std::size_t size, const void* from);

template <class T>
T read_sized(const T* from, const char* what) {
    if (from == nullptr) throw Error{std::string{what} + " is null"};
    T copy{};
    copy_sized(&copy, sizeof copy, from);
    return copy;
}

class Recipe {
public:
    /// Takes over `plain.data`. `library` keeps the code loaded.
    Recipe(const steeple_recipe& plain, std::string defined_by, NativeFactory factory,
           std::shared_ptr<const void> library, CodeRange its_code = {});
    Recipe(const Recipe&) = delete;
    Recipe& operator=(const Recipe&) = delete;
    ~Recipe();

    template <class Hooks>
    [[nodiscard]] const Hooks& hooks() const {
        static_assert(sizeof(Hooks) <= sizeof hooks_);
        return *reinterpret_cast<const Hooks*>(hooks_.data());
    }
    [[nodiscard]] bool is_a(Id type) const;
    [[nodiscard]] bool same_as(const Recipe& other) const;

    std::string kind;
    std::string owner;
    std::vector<Id> types;
    /// Its `kind`, `types` and `hooks` are not to be used.
    steeple_recipe code;
    NativeFactory native;

private:
    alignas(void*) std::array<std::byte, 128> hooks_{};
    std::shared_ptr<const void> library_;
    CodeRange library_code_;
};

/// Only grows. Safe to use from many threads.
class Registry {
public:
    /// Throws if the name already means another recipe.
    void add(std::unique_ptr<Recipe> recipe);
    /// Null if there is none. The recipe lasts as long as the registry.
    [[nodiscard]] const Recipe* find(std::string_view kind) const;
    [[nodiscard]] std::vector<std::string> kinds() const;

private:
    mutable std::mutex mutex_;
    std::map<std::string, std::unique_ptr<Recipe>, std::less<>> recipes_;
};

} // namespace steeple::host
