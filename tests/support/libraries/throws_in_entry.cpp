#include <steeple/mod.h>

#include <stdexcept>

namespace {

/// Its code is in this library, so the loader must be done with it before it closes that.
struct Complaint : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "no licence file"; }
};

} // namespace

STEEPLE_MOD_ENTRY { throw Complaint{}; }
