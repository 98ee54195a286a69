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
    void copy_declarations(const Tunables& from);
    /// Makes the objects that a loaded state lacks.
    void complete();

    /// Where the value lives, for as long as the world does. Throws, with a suggestion, for an unknown name.
    [[nodiscard]] float* slot(const std::string& name);
    void set(const std::string& name, float value);
    /// The declarations, whose `value` is the default.
    [[nodiscard]] const std::vector<TunableInfo>& declared() const { return declared_; }

private:
    /// Snapshots copy pieces in multiples of 8 bytes.
    struct alignas(8) Slot {
        float value;
    };

    [[nodiscard]] std::size_t index_of(const std::string& name) const;
    void add(const TunableInfo& info, const std::string& owner);
    void complete(std::size_t index);

    Store& store_;
    std::vector<TunableInfo> declared_;
    std::vector<std::string> owners_;
    std::deque<Slot> slots_;
    std::map<std::string, std::size_t> indices_;
};

} // namespace steeple::host
