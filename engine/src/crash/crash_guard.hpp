// Gets control back from libraries' code that crashes or never returns. docs/interface/reloading.md gives the limits.
#pragma once

#include "crash/call_stack.hpp"
#include "crash/jump.hpp"

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include <pthread.h>

namespace steeple::host {

/// How long a mod's code may run before it counts as hung. Tests shorten both with STEEPLE_TEST_PATIENCE_MS.
std::chrono::milliseconds tick_patience();
/// For all that is not a tick.
std::chrono::milliseconds setup_patience();

enum class ExitCause { crash, exit, signal };

/// Is told when the process may be about to end. The calls come from signal handlers.
class ExitListener {
public:
    /// `context` is a handler's, or null for a plain call.
    virtual void may_exit(ExitCause cause, const void* context) noexcept = 0;
    /// One of these two follows, unless the process ends first.
    virtual void exit_averted() noexcept = 0;
    virtual void will_exit() noexcept = 0;

protected:
    ~ExitListener() = default;
};

/// While any exists, the process's fatal signals come here first, and a thread watches for hangs. The signals that
/// nothing contains go on to the handlers that were there before.
class CrashHandler {
public:
    /// The process has one listener: the latest.
    explicit CrashHandler(ExitListener* exit_listener = nullptr);
    CrashHandler(const CrashHandler&) = delete;
    CrashHandler& operator=(const CrashHandler&) = delete;
    ~CrashHandler();

    /// Null if there is none.
    static ExitListener* exit_listener();

private:
    ExitListener* exit_listener_;
};

struct Crash {
    /// To follow a subject: "crashed: it called abort", and the place.
    std::string what;
    /// Which of the guard's libraries had the innermost call.
    std::size_t library = 0;
    /// The subject, for people: the running hook's object, or "a hook".
    std::string hook;
};

/// A crash in which none of its libraries has a part is not contained. Use it from one thread at a time.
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
    /// This thread's innermost guard, unless it has none or is recovering.
    static CrashGuard* on_duty();
    /// The process's one thread that looks for overdue runs.
    class Watchdog;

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

    /// The place to blame for a hang, if the run is overdue and may be left at this place.
    [[nodiscard]] std::optional<CodePlace> overdue_library(const void* context) const;
    [[noreturn]] void escape(Cause cause, CodePlace culprit, const void* context);
    void recover();

    CrashHandler handler_;
    std::vector<CodeRange> libraries_;
    std::chrono::milliseconds patience_;
    JumpPlace way_out_{};
    Cause cause_{};
    CodePlace culprit_;
    const std::string* hook_name_ = nullptr;
    bool is_own_hook_ = false;
    /// What `running_hook` was outside the run.
    const RunningHook* outer_hook_ = nullptr;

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
};

} // namespace steeple::host
