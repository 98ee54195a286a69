// Which mods can be together, and in what order. The loader and every new world apply the same rules.
#pragma once

#include "manifest/mod_manifest.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

/// By id.
using ModManifests = std::map<std::string, ModManifest>;

/// Finishes the sentence "it needs mod 'x', which ...", with the cure.
using ExplainAbsence = std::function<std::string(const std::string& id)>;
inline constexpr const char* broken_dependency = "could not be loaded. Fix that one first.";

/// Removes each mod that lacks a dependency, has one of the wrong version, is in a loop or declares a conflict with one
/// that stays. Gives them with their reasons, causes before their effects.
std::vector<ModFailure> remove_unusable(ModManifests& mods, const ExplainAbsence& explain_absence);

/// At each point, the lowest id whose dependencies have all gone before. There must be no loop.
std::vector<std::string> setup_order(const ModManifests& mods);

/// For a list whose order is given: moves to `failures` the mods that are unusable, badly described, listed before a
/// dependency, or second with their id.
void leave_out_misfits(std::vector<ModCode>& mods, std::vector<ModFailure>& failures);

} // namespace steeple::host
