// What a mod says about itself and about other mods, checked and parsed.
#pragma once

#include "manifest/version.hpp"

#include <steeple/mod.h>

namespace steeple::host {

/// An entry in one of a mod's lists, such as "core >=1.2 <2".
struct ModReference {
    std::string id;
    VersionRange range;
    /// The range as it was written. It may be empty.
    std::string range_text;
};

struct ModManifest {
    std::string id;
    /// 0.0.0 for a mod that gives none.
    std::string version_text;
    Version version;
    std::vector<ModReference> required;
    std::vector<ModReference> optional;
    std::vector<ModReference> conflicts;
};

/// Throws an Error with the cause and the cure if any part of the description is unusable. The caller names the mod.
ModManifest read_manifest(const steeple_mod& description);

} // namespace steeple::host
