// Named numbers. A declaration is code, copied to forks; a value is state, held by an object of its own.
#pragma once

#include "state/store.hpp"

#include <steeple/tunables.hpp>

namespace steeple::host {

class Tunables final : public System {
public:
    explicit Tunables(Store& store);

    /// Declaring the same again does nothing.
    void declare(const TunableInfo& info, Owner& owner);
    void copy_declarations_to(Store& fork) override;
    /// Makes the objects that a loaded state lacks, resets any NaN, and applies its modifiers.
    void complete();

    /// Where the value lives, with its modifiers applied, for as long as the world does. Throws, with a suggestion, for
    /// an unknown name.
    [[nodiscard]] float* slot(const std::string& name);
    /// These two are about the value before its modifiers.
    void set(const std::string& name, float value);
    [[nodiscard]] float base(const std::string& name) const { return slots_[index_of(name)].base; }
    /// The object that holds the value, and its modifiers.
    Object& holder(const std::string& name) { return complete(index_of(name)); }
    static void recompute(const Object& holder);
    /// Empty for an unknown name.
    [[nodiscard]] std::string owner_of(const std::string& name) const;
    /// The declarations, whose `value` is the default.
    [[nodiscard]] const std::vector<TunableInfo>& declared() const { return declared_; }

private:
    class Holder;
    /// Only `base` is a named field. Snapshots copy both, and a loaded state works the other out.
    struct alignas(8) Slot {
        float base;
        float value;
    };

    [[nodiscard]] std::size_t index_of(const std::string& name) const;
    void add(const TunableInfo& info, const std::string& owner);
    Object& complete(std::size_t index);

    Store& store_;
    std::vector<TunableInfo> declared_;
    std::vector<std::string> owners_;
    std::deque<Slot> slots_;
    std::map<std::string, std::size_t> indices_;
};

} // namespace steeple::host
