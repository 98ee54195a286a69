#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace steeple::host {

/// The files of a level's named saves. Each is a whole save, with all its run's inputs.
struct NamedSlots {
    /// Throws for a name that is empty or too long, and if there is no folder.
    [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;
    [[nodiscard]] std::vector<std::string> names() const;

    std::filesystem::path folder;
};

} // namespace steeple::host
