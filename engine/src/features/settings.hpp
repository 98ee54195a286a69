// The settings that mods declare. A simulated one is a tunable. An observer's is kept here, so no restore undoes it.
#pragma once

#include "state/tunables.hpp"

#include <steeple/settings.hpp>

namespace steeple::host {

class DeclaredSettings final : public System {
public:
    explicit DeclaredSettings(Store& store) : store_{store}, tunables_{store.system<Tunables>()} {}

    void declare(SettingInfo info, Owner& owner);
    /// After the tunables' own.
    void copy_declarations_to(Store& fork) override;

    /// Both throw, with a suggestion, for an unknown name.
    [[nodiscard]] float value(steeple_name name);
    void set(steeple_name name, float value, const Owner& caller);
    /// Null past the last. Valid until the next call.
    const steeple_setting* at(std::size_t index);

private:
    struct Entry {
        SettingInfo info;
        /// Null for an observer's, whose value is in `info`.
        const float* tunable;
    };

    void add(const SettingInfo& info);
    Entry& find(steeple_name name);

    Store& store_;
    Tunables& tunables_;
    std::vector<Entry> entries_;
    std::map<Id, std::size_t> indices_;
    steeple_setting listed_{};
    std::vector<const char*> listed_choices_;
};

/// Throws unless the setting can have the value.
void check_setting(const SettingInfo& info, float value);

} // namespace steeple::host
