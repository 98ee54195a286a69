#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace steeple::host {

/// Puts the thread's rounding and flushing of floats back as they were. Movement depends on both, and a library can
/// change them: one linked with -ffast-math does so as it is loaded.
class KeptFloatMode {
public:
    KeptFloatMode(const KeptFloatMode&) = delete;
#ifdef __SSE2__
    // It surrounds each hook of a mod's, for which fesetenv would be too slow.
    KeptFloatMode() : mode_{_mm_getcsr()} {}
    ~KeptFloatMode() {
        if (_mm_getcsr() != mode_) _mm_setcsr(mode_);
    }

private:
    unsigned mode_;
#else
    KeptFloatMode() { std::fegetenv(&mode_); }
    ~KeptFloatMode() { std::fesetenv(&mode_); }

private:
    std::fenv_t mode_{};
#endif
};

} // namespace steeple::host
