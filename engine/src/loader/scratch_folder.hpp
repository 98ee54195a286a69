#pragma once

#include "base/durable_file.hpp"

#include <optional>

namespace steeple::host {

/// A folder of its own in the system's temporary one, which only this user can enter and which goes when this does.
/// Making one removes those that killed processes have left.
class ScratchFolder {
public:
    /// Throws an Error with the cause and the cure.
    ScratchFolder();
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    /// Tells other processes that the folder is in use.
    std::optional<FileLock> lock_;
};

} // namespace steeple::host
