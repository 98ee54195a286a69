// Carries mods' state over a change of its layout.
#pragma once

#include "state/store.hpp"

#include <steeple/c/migration.h>
#include <steeple/mod_code.hpp>
#include <steeple/saved_state.hpp>

namespace steeple::host {

/// The arguments of a mod's own object, which is how its `state_version` gets into saves.
std::vector<Value> version_arguments(const ModCode& mod);

/// What `migrate` hooks read.
class OldState final : public System {
public:
    explicit OldState(Store& /*store*/) {}

    /// Null unless a hook is running.
    const Owner* reader = nullptr;
    std::vector<const SavedObject*> objects;
};

/// Puts a saved state in the store, and gives a line for each thing that it could not carry over.
using Importer = std::function<std::vector<std::string>(const SavedState&)>;

/// Imports `saved`, and migrates or resets the state of each mod whose version or fields have changed since.
std::vector<std::string> import_and_migrate(Store& store, const SavedState& saved, const Importer& import);

} // namespace steeple::host
