#include "base/strings.hpp"
#include "crash/crash_guard_system.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace steeple::host {

using namespace std::chrono_literals;

class CrashGuard::Watchdog {
public:
    ~Watchdog() {
        {
            const std::scoped_lock lock{mutex_};
            closing_ = true;
        }
        woken_.notify_one();
        thread_.join();
    }
    void add(CrashGuard& guard) {
        const std::scoped_lock lock{mutex_};
        guards_[&guard];
    }
    void remove(CrashGuard& guard) {
        const std::scoped_lock lock{mutex_};
        guards_.erase(&guard);
    }

private:
    /// Time is counted in naps, so that what passes while a debugger or the system has stopped the process is not.
    struct Timing {
        std::uint64_t run = 0;
        std::chrono::milliseconds waited{};
        std::chrono::milliseconds stuck{};
    };

    void keep_watch() {
        std::unique_lock lock{mutex_};
        for (std::chrono::milliseconds nap = 50ms; !woken_.wait_for(lock, nap, [this] { return closing_; });) {
            bool any_overdue = false;
            for (auto& [guard, timing] : guards_) any_overdue |= look_at(*guard, timing, nap);
            nap = any_overdue ? 2ms : 50ms;
        }
    }

    /// True if it is overdue.
    static bool look_at(CrashGuard& guard, Timing& timing, std::chrono::milliseconds nap) {
        const std::uint64_t run = guard.run_number_;
        timing.waited = std::exchange(timing.run, run) == run && run % 2 == 1 ? timing.waited + nap : 0ms;
        timing.stuck = guard.recovering_ ? timing.stuck + nap : 0ms;
        if (timing.stuck > 3s) {
            if (ExitListener* exit_listener = CrashHandler::exit_listener()) exit_listener->will_exit();
            System::end_process();
        }
        if (timing.waited < guard.patience_) return false;
        guard.overdue_ = run;
        if (timing.waited >= guard.patience_ * 3 / 2) guard.long_overdue_ = run;
        System::nudge(guard);
        return true;
    }

    std::mutex mutex_;
    std::condition_variable woken_;
    std::map<CrashGuard*, Timing> guards_;
    bool closing_ = false;
    std::thread thread_{[this] { keep_watch(); }};
};

namespace {

// A signal handler can be given nothing but through a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
struct {
    std::mutex mutex;
    int users = 0;
    std::atomic<ExitListener*> exit_listener = nullptr;
    /// No destructor ends it, since a mod may call `exit` while it has users.
    CrashGuard::Watchdog* watchdog = nullptr;
} process;
thread_local CrashGuard* innermost_guard = nullptr;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

std::chrono::milliseconds unless_shortened(std::chrono::milliseconds patience) {
    const char* given = std::getenv("STEEPLE_TEST_PATIENCE_MS");
    const std::int64_t shorter = given != nullptr ? parse_integer(given).value_or(0) : 0;
    return shorter > 0 ? std::min(patience, std::chrono::milliseconds{shorter}) : patience;
}

} // namespace

std::chrono::milliseconds tick_patience() { return unless_shortened(2s); }
std::chrono::milliseconds setup_patience() { return unless_shortened(5s); }

CrashHandler::CrashHandler(ExitListener* exit_listener) : exit_listener_{exit_listener} {
    CrashGuard::System::prepare_thread();
    // The unwinder prepares itself on first use, which a signal handler must not be the one to ask.
    innermost_caller({});
    const std::scoped_lock lock{process.mutex};
    if (exit_listener != nullptr) process.exit_listener = exit_listener;
    if (process.users == 0) {
        process.watchdog = new CrashGuard::Watchdog;
        CrashGuard::System::take_faults();
    }
    ++process.users;
}

CrashHandler::~CrashHandler() {
    const std::scoped_lock lock{process.mutex};
    process.exit_listener.compare_exchange_strong(exit_listener_, nullptr);
    if (--process.users > 0) return;
    delete process.watchdog;
    CrashGuard::System::give_back_faults();
}

ExitListener* CrashHandler::exit_listener() { return process.exit_listener; }

CrashGuard::CrashGuard(std::vector<CodeRange> libraries, std::chrono::milliseconds patience)
    : libraries_{std::move(libraries)}, patience_{patience} {
    process.watchdog->add(*this);
}

CrashGuard::~CrashGuard() { process.watchdog->remove(*this); }

CrashGuard::Watch::Watch(CrashGuard& its_guard) : guard{its_guard}, outer{std::exchange(innermost_guard, &guard)} {
    if (guard.runner_.load(std::memory_order_relaxed) != pthread_self()) [[unlikely]] {
        guard.runner_ = pthread_self();
        System::prepare_thread();
    }
    if (outer != nullptr) outer->has_inner_ = true;
    guard.outer_hook_ = running_hook;
    guard.run_number_.store(guard.run_number_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

CrashGuard::Watch::~Watch() {
    guard.run_number_.store(guard.run_number_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    innermost_guard = outer;
    if (outer != nullptr) outer->has_inner_ = false;
}

CrashGuard* CrashGuard::on_duty() {
    return innermost_guard != nullptr && !innermost_guard->recovering_ ? innermost_guard : nullptr;
}

std::optional<CodePlace> CrashGuard::overdue_library(const void* context) const {
    if (recovering_ || has_inner_ || overdue_ != run_number_) return std::nullopt;
    // Other code may hold the allocator's lock, so it is left only when the library itself is never seen to run.
    return long_overdue_ == run_number_ ? innermost_caller(libraries_, context)
                                        : place_among(libraries_, interrupted_instruction(context));
}

void CrashGuard::escape(Cause cause, CodePlace culprit, const void* context) {
    recovering_ = true;
    cause_ = cause;
    culprit_ = culprit;
    hook_name_ = running_hook != outer_hook_ ? &running_hook->name : nullptr;
    is_own_hook_ = hook_name_ != nullptr && running_hook->library.begin == libraries_[culprit.library].begin;
    if (ExitListener* exit_listener = process.exit_listener) exit_listener->may_exit(ExitCause::crash, context);
    STEEPLE_JUMP(way_out_);
}

void CrashGuard::recover() {
    running_hook = outer_hook_;
    System::restore_thread(cause_);
    // If the jump was out of the allocator, this never returns, and the watchdog ends the process.
    constexpr std::size_t too_large_for_a_cache = 16384;
    void* volatile probe = ::operator new(too_large_for_a_cache);
    ::operator delete(probe);
    if (ExitListener* exit_listener = process.exit_listener) exit_listener->exit_averted();
    recovering_ = false;
}

Crash CrashGuard::crash() const {
    const auto what = [&]() -> std::string {
        switch (cause_) {
        case Cause::hang:
            return fmt::format("did not return within {} s", std::chrono::duration<double>{patience_}.count());
        case Cause::abort: return "crashed: it called abort, or failed an assertion";
        case Cause::division: return "crashed: it divided an integer by zero";
        case Cause::bad_address: return "crashed: it used a bad address, or overflowed the stack";
        default: return "crashed: it reached a trap or an illegal instruction";
        }
    };
    std::string place;
    if (culprit_.address != 0) {
        const std::string function = function_around(culprit_.address);
        place = fmt::format(" ({}at offset {:#x} of its library)", function.empty() ? "" : "in " + function + ", ",
                            culprit_.address - libraries_[culprit_.library].base);
    }
    return {what() + place, culprit_.library,
            hook_name_ == nullptr ? "a hook"
                                  : fmt::format("{}'{}'", is_own_hook_ ? "" : "a hook called from ", *hook_name_)};
}

} // namespace steeple::host
