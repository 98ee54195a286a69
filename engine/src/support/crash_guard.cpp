#include "support/crash_guard.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include <unistd.h>

namespace steeple::host {
namespace {

using namespace std::chrono_literals;

/// What the watchdog sends to a thread that is overdue.
constexpr int nudge = SIGVTALRM;
constexpr std::array handled_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, nudge};

// A signal handler can be given nothing but through a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
struct {
    std::mutex mutex;
    int users = 0;
    std::array<struct sigaction, NSIG> earlier{};
    std::atomic<Witness*> witness = nullptr;
} process;
thread_local CrashGuard* innermost_guard = nullptr;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// Room for the handler to run in when the thread's own stack is full.
class SpareStack {
public:
    SpareStack() = default;
    SpareStack(const SpareStack&) = delete;
    ~SpareStack() {
        const stack_t none{nullptr, SS_DISABLE, 0};
        if (!memory_.empty() && present().ss_sp == memory_.data()) sigaltstack(&none, nullptr);
    }

    static void give_to_this_thread() {
        if ((present().ss_flags & SS_DISABLE) == 0) return;
        thread_local SpareStack spare;
        spare.memory_.resize(std::size_t{128} << 10U);
        const stack_t stack{spare.memory_.data(), 0, spare.memory_.size()};
        sigaltstack(&stack, nullptr);
    }

private:
    static stack_t present() {
        stack_t stack{};
        sigaltstack(nullptr, &stack);
        return stack;
    }

    std::vector<std::byte> memory_;
};

} // namespace

CrashHandler::CrashHandler(Witness* witness) : witness_{witness} {
    SpareStack::give_to_this_thread();
    innermost_caller(
        {}); // the unwinder prepares itself on first use, which a signal handler must not be the one to ask
    const std::scoped_lock lock{process.mutex};
    if (witness != nullptr) process.witness = witness;
    if (process.users++ > 0) return;
    for (const int signal : handled_signals) {
        struct sigaction action {};
        action.sa_sigaction = signal == nudge ? CrashGuard::on_nudge : CrashGuard::on_fatal_signal;
        // With nothing blocked in the handler, a jump out of it has no mask to restore, so a run has none to save.
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
        sigaction(signal, &action, &process.earlier[signal]);
    }
}

CrashHandler::~CrashHandler() {
    const std::scoped_lock lock{process.mutex};
    process.witness.compare_exchange_strong(witness_, nullptr);
    if (--process.users > 0) return;
    for (const int signal : handled_signals) sigaction(signal, &process.earlier[signal], nullptr);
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
        SpareStack::give_to_this_thread();
    }
    guard.run_number_.store(guard.run_number_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

CrashGuard::Watch::~Watch() {
    guard.run_number_.store(guard.run_number_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    innermost_guard = outer;
}

void CrashGuard::on_fatal_signal(int signal, siginfo_t* info, void* context) {
    abandon_stack_walk();
    const bool sent_from_outside = info->si_code <= 0 && info->si_pid != getpid();
    CrashGuard* guard = innermost_guard;
    if (!sent_from_outside && guard != nullptr && !guard->recovering_)
        guard->escape(signal, innermost_caller(guard->libraries_, context), context);
    if (Witness* witness = process.witness; witness != nullptr && !sent_from_outside)
        witness->may_die(Peril::crash, context);
    sigaction(signal, &process.earlier[signal], nullptr);
    // A faulting instruction runs again by itself, which keeps its address in a core dump.
    if (info->si_code <= 0 || signal == SIGTRAP) raise(signal);
}

void CrashGuard::on_nudge(int signal, siginfo_t* /*info*/, void* context) {
    CrashGuard* guard = innermost_guard;
    if (guard == nullptr || guard->recovering_ || guard->overdue_ != guard->run_number_) return;
    // Other code may hold the allocator's lock, so it is left only when the library itself is never seen to run.
    const auto library = guard->long_overdue_ == guard->run_number_
                             ? innermost_caller(guard->libraries_, context)
                             : range_holding(guard->libraries_, interrupted_instruction(context));
    if (library) guard->escape(signal, library, context);
}

void CrashGuard::escape(int signal, std::optional<std::size_t> library, const void* context) {
    recovering_ = true;
    signal_ = signal;
    culprit_ = library;
    if (Witness* witness = process.witness) witness->may_die(Peril::crash, context);
    siglongjmp(way_out_, 1);
}

void CrashGuard::recover() {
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
        if (stuck > 3s) raise(SIGKILL);
        if (waited < patience_) continue;
        overdue_ = run;
        if (waited >= patience_ * 3 / 2) long_overdue_ = run;
        pthread_kill(runner_, nudge);
    }
}

Crash CrashGuard::crash() const {
    const auto what = [&]() -> std::string {
        switch (signal_) {
        case nudge: return fmt::format("did not return within {} s", std::chrono::duration<double>{patience_}.count());
        case SIGABRT: return "crashed: it called abort, or failed an assertion";
        case SIGFPE: return "crashed: it divided an integer by zero";
        case SIGSEGV:
        case SIGBUS: return "crashed: it used a bad address, or overflowed the stack";
        default: return "crashed: it reached a trap or an illegal instruction";
        }
    };
    return {what(), culprit_};
}

} // namespace steeple::host
