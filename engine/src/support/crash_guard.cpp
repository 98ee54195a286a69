#include "support/crash_guard_system.hpp"

#include <fmt/format.h>

#include <utility>

namespace steeple::host {
namespace {

using namespace std::chrono_literals;

// A signal handler can be given nothing but through a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
struct {
    std::mutex mutex;
    int users = 0;
    std::atomic<Witness*> witness = nullptr;
} process;
thread_local CrashGuard* innermost_guard = nullptr;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace

CrashHandler::CrashHandler(Witness* witness) : witness_{witness} {
    CrashGuard::System::prepare_thread();
    // The unwinder prepares itself on first use, which a signal handler must not be the one to ask.
    innermost_caller({});
    const std::scoped_lock lock{process.mutex};
    if (witness != nullptr) process.witness = witness;
    if (process.users++ == 0) CrashGuard::System::take_faults();
}

CrashHandler::~CrashHandler() {
    const std::scoped_lock lock{process.mutex};
    process.witness.compare_exchange_strong(witness_, nullptr);
    if (--process.users == 0) CrashGuard::System::give_back_faults();
}

Witness* CrashHandler::witness() { return process.witness; }

CrashGuard::CrashGuard(std::vector<CodeRange> libraries, std::chrono::milliseconds patience)
    : libraries_{std::move(libraries)}, patience_{patience}, watchdog_{[this] { keep_watch(); }} {}

CrashGuard::~CrashGuard() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
    }
    woken_.notify_one();
    watchdog_.join();
}

CrashGuard::Watch::Watch(CrashGuard& its_guard) : guard{its_guard}, outer{std::exchange(innermost_guard, &guard)} {
    if (guard.runner_.load(std::memory_order_relaxed) != pthread_self()) [[unlikely]] {
        guard.runner_ = pthread_self();
        System::prepare_thread();
    }
    if (outer != nullptr) outer->has_inner_ = true;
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

std::optional<std::size_t> CrashGuard::overdue_library(const void* context) const {
    if (recovering_ || has_inner_ || overdue_ != run_number_) return std::nullopt;
    // Other code may hold the allocator's lock, so it is left only when the library itself is never seen to run.
    return long_overdue_ == run_number_ ? innermost_caller(libraries_, context)
                                        : range_holding(libraries_, interrupted_instruction(context));
}

void CrashGuard::escape(Cause cause, std::optional<std::size_t> library, const void* context) {
    recovering_ = true;
    cause_ = cause;
    culprit_ = library;
    if (Witness* witness = process.witness) witness->may_die(Peril::crash, context);
    STEEPLE_JUMP(way_out_);
}

void CrashGuard::recover() {
    System::mend_thread(cause_);
    // If the jump was out of the allocator, this never returns, and the watchdog ends the process.
    constexpr std::size_t too_large_for_a_cache = 16384;
    void* volatile probe = ::operator new(too_large_for_a_cache);
    ::operator delete(probe);
    if (Witness* witness = process.witness) witness->survived();
    recovering_ = false;
}

void CrashGuard::keep_watch() {
    // Time is counted in naps, so that what passes while a debugger or the system has stopped the process is not.
    std::chrono::milliseconds waited{};
    std::chrono::milliseconds stuck{};
    std::uint64_t watched = 0;
    std::unique_lock lock{mutex_};
    while (true) {
        const std::chrono::milliseconds nap = waited < patience_ ? 50ms : 2ms;
        if (woken_.wait_for(lock, nap, [this] { return closing_; })) return;
        const std::uint64_t run = run_number_;
        waited = std::exchange(watched, run) == run && run % 2 == 1 ? waited + nap : 0ms;
        stuck = recovering_ ? stuck + nap : 0ms;
        if (stuck > 3s) System::end_process();
        if (waited < patience_) continue;
        overdue_ = run;
        if (waited >= patience_ * 3 / 2) long_overdue_ = run;
        System::nudge(*this);
    }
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
    return {what(), culprit_};
}

} // namespace steeple::host
