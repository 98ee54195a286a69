#pragma once

#include <steeple/recipe.hpp>

namespace steeple::test {

/// As std::function, which compiles six times as many functions for each lambda. Copies share the lambda.
template <class Result, class... Arguments>
class Callback {
public:
    Callback() = default;
    template <std::invocable<Arguments...> Function>
    Callback(Function function) : function_{detail::share(new Function(std::move(function)))}, call_{call<Function>} {}

    Result operator()(Arguments... arguments) const { return call_(function_.get(), arguments...); }

private:
    template <class Function>
    static Result call(const void* function, Arguments... arguments) {
        return static_cast<Result>((*static_cast<const Function*>(function))(arguments...));
    }

    std::shared_ptr<const void> function_;
    Result (*call_)(const void*, Arguments...) = nullptr;
};

} // namespace steeple::test
