#include "state/modifier.hpp"

#include "state/builder.hpp"
#include "state/tunables.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

void check_amount(const std::string& tunable, float amount) {
    if (!std::isfinite(amount))
        throw Error{fmt::format("a modifier of '{}' needs a finite amount, not {}", tunable, amount)};
}

} // namespace

Modifier::Modifier(Builder& builder)
    : Native{builder, family_id},
      operation_{static_cast<std::uint32_t>(object.argument(0).number())}, amount_{builder.state<float>("amount")} {}

Modifier& Modifier::create(Object& tunable, Owner& creator, std::uint32_t operation, float amount) {
    if (operation > STEEPLE_MODIFY_SET) throw Error{fmt::format("{} is not a way to modify a tunable", operation)};
    if (creator.presence != Presence::simulated) throw Error{"only the simulation can modify a tunable"};
    check_amount(tunable.name, amount);
    Store& store = tunable.store;
    Modifier& made =
        *store.create(store.kind(kind), tunable, creator, "modifier of " + tunable.name, {operation}).as<Modifier>();
    made.set_amount(amount);
    return made;
}

void Modifier::set_amount(float amount) {
    check_amount(object.parent->name, amount);
    amount_ = amount;
    recompute();
}

float Modifier::apply(float value) const {
    if (!object.enabled || object.dying) return value;
    if (operation_ == STEEPLE_MODIFY_SET) return amount_;
    return operation_ == STEEPLE_MODIFY_ADD ? value + amount_ : value * amount_;
}

void Modifier::recompute() { Tunables::recompute(*object.parent); }

} // namespace steeple::host
