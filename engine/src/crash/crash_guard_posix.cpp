#include "crash/crash_guard_system.hpp"

#include <array>
#include <csignal>

#include <ucontext.h>
#include <unistd.h>

namespace steeple::host {
namespace {

/// What the watchdog sends to a thread that is overdue. Debuggers pass a timer's signal on without stopping, but the
/// thread sanitizer holds it back until the next library call, which a hung mod may never make.
#ifdef __SANITIZE_THREAD__
constexpr int nudge_signal = SIGSYS;
#else
constexpr int nudge_signal = SIGVTALRM;
#endif
constexpr std::array handled_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, nudge_signal};

/// A signal handler can be given nothing but through a global.
std::array<struct sigaction, NSIG> earlier_actions{}; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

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

struct CrashGuard::System::Handlers {
    static Cause cause_of(int signal) {
        switch (signal) {
        case SIGABRT: return Cause::abort;
        case SIGFPE: return Cause::division;
        case SIGSEGV:
        case SIGBUS: return Cause::bad_address;
        default: return Cause::trap;
        }
    }

    /// A jump out of a handler restores no mask, and whatever wraps the handler, such as a sanitizer, may have set one.
    static void restore_mask(const void* context) {
        pthread_sigmask(SIG_SETMASK, &static_cast<const ucontext_t*>(context)->uc_sigmask, nullptr);
    }

    static void on_fatal_signal(int signal, siginfo_t* info, void* context) {
        restore_mask(context);
        abandon_stack_walk();
        const bool sent_from_outside = info->si_code <= 0 && info->si_pid != getpid();
        if (CrashGuard* guard = on_duty(); guard != nullptr && !sent_from_outside)
            if (const auto culprit = innermost_caller(guard->libraries_, context))
                guard->escape(cause_of(signal), *culprit, context);
        if (ExitListener* exit_listener = CrashHandler::exit_listener();
            exit_listener != nullptr && !sent_from_outside) {
            exit_listener->may_exit(ExitCause::crash, context);
            exit_listener->will_exit();
        }
        sigaction(signal, &earlier_actions[signal], nullptr);
        // A faulting instruction runs again by itself, which keeps its address in a core dump.
        if (info->si_code <= 0 || signal == SIGTRAP) raise(signal);
    }

    static void on_nudge(int /*signal*/, siginfo_t* /*info*/, void* context) {
        CrashGuard* guard = on_duty();
        if (guard == nullptr) return;
        restore_mask(context);
        if (const auto library = guard->overdue_library(context)) guard->escape(Cause::hang, *library, context);
    }
};

void CrashGuard::System::take_faults() {
    for (const int signal : handled_signals) {
        struct sigaction action {};
        action.sa_sigaction = signal == nudge_signal ? Handlers::on_nudge : Handlers::on_fatal_signal;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
        sigaction(signal, &action, &earlier_actions[signal]);
    }
}

void CrashGuard::System::give_back_faults() {
    for (const int signal : handled_signals) sigaction(signal, &earlier_actions[signal], nullptr);
}

void CrashGuard::System::prepare_thread() { SpareStack::give_to_this_thread(); }
void CrashGuard::System::nudge(CrashGuard& guard) { pthread_kill(guard.runner_, nudge_signal); }
void CrashGuard::System::restore_thread(Cause /*cause*/) {}
void CrashGuard::System::end_process() { raise(SIGKILL); }

} // namespace steeple::host
