// Gets control back from libraries' code that crashes or never returns. docs/interface/reloading.md gives the limits.
#pragma once

#include "support/call_stack.hpp"
#include "support/jump.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <pthread.h>

namespace steeple::host {

enum class Peril { crash, exit, signal };

/// Is told when the process may be about to end. Both calls come from signal handlers.
class Witness {
public:
    /// `context` is a handler's, or null for a plain call.
    virtual void may_die(Peril peril, const void* context) noexcept = 0;
    virtual void survived() noexcept = 0;

protected:
    ~Witness() = default;
};

/// While any exists, the process's fatal signals come here first. Those that nothing contains go on to the handlers
/// that were there before.
class CrashHandler {
public:
    /// The process has one witness: the latest.
    explicit CrashHandler(Witness* witness = nullptr);
    CrashHandler(const CrashHandler&) = delete;
    CrashHandler& operator=(const CrashHandler&) = delete;
    ~CrashHandler();

    /// Null if there is none.
    static Witness* witness();

private:
    Witness* witness_;
};

struct Crash {
    /// To follow a subject: "called abort".
    std::string what;
    /// Which of the guard's libraries had the innermost call, if any.
    std::optional<std::size_t> library;
};

/// Use it from one thread at a time.
class CrashGuard {
public:
    /// Work that takes longer than `patience` is stopped, if it is inside one of the libraries.
    CrashGuard(std::vector<CodeRange> libraries, std::chrono::milliseconds patience);
    ~CrashGuard();

    /// False if `work` was cut short. No destructor of its has then run, and what it was changing must never be used
    /// or destroyed. Exceptions pass through.
    template <class Work>
    [[nodiscard]] bool run(const Work& work) {
        const Watch watch{*this};
        if (STEEPLE_SET_JUMP(way_out_) != 0) [[unlikely]] {
            recover();
            return false;
        }
        work();
        return true;
    }
    /// Why the last `run` that failed did.
    [[nodiscard]] Crash crash() const;

private:
    friend class CrashHandler;
    /// The operating system's half, which crash_guard_system.hpp declares.
    class System;
    enum class Cause { hang, abort, division, bad_address, trap };

    struct Watch {
        explicit Watch(CrashGuard& its_guard);
        Watch(const Watch&) = delete;
        ~Watch();
        CrashGuard& guard;
        CrashGuard* outer;
    };

    /// This thread's innermost guard, unless it has none or is recovering.
    static CrashGuard* on_duty();
    /// The library to blame for a hang, if the run is overdue and may be left at this place.
    [[nodiscard]] std::optional<std::size_t> overdue_library(const void* context) const;
    [[noreturn]] void escape(Cause cause, std::optional<std::size_t> library, const void* context);
    void recover();
    void keep_watch();

    CrashHandler handler_;
    std::vector<CodeRange> libraries_;
    std::chrono::milliseconds patience_;
    JumpPlace way_out_{};
    Cause cause_{};
    std::optional<std::size_t> culprit_;

    /// Odd during a run, and never the same for two.
    std::atomic<std::uint64_t> run_number_ = 0;
    std::atomic<pthread_t> runner_{};
    /// The run that the watchdog has lost patience with, and the one that it would stop even in a call out of a
    /// library.
    std::atomic<std::uint64_t> overdue_ = 0;
    std::atomic<std::uint64_t> long_overdue_ = 0;
    std::atomic<bool> recovering_ = false;
    /// Whether another guard is running inside this one.
    std::atomic<bool> has_inner_ = false;

    std::mutex mutex_;
    std::condition_variable woken_;
    bool closing_ = false;
    std::thread watchdog_;
};

} // namespace steeple::host
