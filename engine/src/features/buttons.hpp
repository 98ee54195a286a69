// The buttons that mods declare, and their keys. None of it is state.
#pragma once

#include "state/store.hpp"

#include <steeple/input.hpp>

namespace steeple::host {

class ModButtons final : public System {
public:
    struct Entry : ModButton {
        /// Of an observer's button.
        bool down = false;
    };

    explicit ModButtons(Store& store) : store_{store} {}

    void declare(ModButton button, const Owner& owner);
    void copy_declarations_to(Store& fork) override;
    /// Throws, with a suggestion, for an unknown name.
    Entry& find(steeple_name name);
    /// 0 for an unknown name.
    [[nodiscard]] std::uint32_t mask_if_known(const std::string& name) const;
    [[nodiscard]] const std::vector<Entry>& all() const { return entries_; }
    [[nodiscard]] std::uint32_t declared_bits() const { return bits_; }

    /// What the last listing returned.
    steeple_mod_button listed{};

private:
    Store& store_;
    std::vector<Entry> entries_;
    std::map<Id, std::size_t> indices_;
    std::uint32_t bits_ = 0;
};

} // namespace steeple::host
