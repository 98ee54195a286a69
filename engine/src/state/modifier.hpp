// A change to a tunable that can be lifted again. It is a child of the object that holds the tunable's value.
#pragma once

#include "state/store.hpp"

#include <steeple/c/overrides.h>

namespace steeple::host {

/// Its argument is the operation.
class Modifier final : public Native {
public:
    static constexpr auto kind = "steeple.modifier";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a modifier";

    explicit Modifier(Builder& builder);
    static Modifier& create(Object& tunable, Owner& creator, std::uint32_t operation, float amount);

    void set_amount(float amount);
    [[nodiscard]] float apply(float value) const;

    void on_destroying() override { recompute(); }
    void on_enabled_changed() override { recompute(); }

private:
    void recompute();

    const std::uint32_t operation_;
    float& amount_;
};

} // namespace steeple::host
