// Opens libraries in a child process, so that one that cannot even be loaded takes only that with it. The child is this
// program, started again: a fork would inherit the locks that other threads hold.
#pragma once

#include <steeple/mod_code.hpp>

namespace steeple::host {

struct TrialResult {
    /// What ended the child, to follow "it". Empty if nothing did.
    std::string failure = {};
    /// What the mod says of itself, as `stand_in_for` takes it. Empty if the library is no mod, or was not tried.
    std::string description = {};
};

/// A mod that can be listed, and has no code. Throws an Error if the description is damaged.
ModCode stand_in_for(std::string_view description);

class TrialChild;

/// One child serves for many libraries, and ends when this does.
class Trial {
public:
    Trial();
    ~Trial();
    TrialResult run(const std::filesystem::path& library);

private:
    std::unique_ptr<TrialChild> child_;
};

} // namespace steeple::host
