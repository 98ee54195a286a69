#include "base/windows.hpp"
#include "crash/crash_guard_system.hpp"

#include <csignal>

#include <malloc.h>

namespace steeple::host {
namespace {

/// A handler can be given nothing but through a global.
struct {
    LPTOP_LEVEL_EXCEPTION_FILTER filter = nullptr;
    void (*on_abort)(int) = nullptr;
} earlier;

/// What a handler has left when the stack overflows.
constexpr ULONG spare_stack = 64U << 10U;

/// Wine keeps the spare room only if the guard page starts above it. Windows refuses this for a page not yet in use.
void raise_guard_page() {
    MEMORY_BASIC_INFORMATION stack{};
    VirtualQuery(&stack, &stack, sizeof stack);
    char* const page = static_cast<char*>(stack.AllocationBase) + 2 * spare_stack;
    DWORD protection = 0;
    if (page + spare_stack < stack.BaseAddress) VirtualProtect(page, 1, PAGE_READWRITE | PAGE_GUARD, &protection);
}

void tell_exit_listener(const CONTEXT* context) {
    ExitListener* exit_listener = CrashHandler::exit_listener();
    if (exit_listener == nullptr) return;
    exit_listener->may_exit(ExitCause::crash, context);
    exit_listener->will_exit();
}

} // namespace

struct CrashGuard::System::Handlers {
    /// None for the exceptions that are no fault, such as those of C++.
    static std::optional<Cause> cause_of(DWORD code) {
        switch (code) {
        case EXCEPTION_ACCESS_VIOLATION:
        case EXCEPTION_IN_PAGE_ERROR:
        case EXCEPTION_STACK_OVERFLOW: return Cause::bad_address;
        case EXCEPTION_INT_DIVIDE_BY_ZERO:
        case EXCEPTION_INT_OVERFLOW: return Cause::division;
        case EXCEPTION_BREAKPOINT:
        case EXCEPTION_ILLEGAL_INSTRUCTION:
        case EXCEPTION_PRIV_INSTRUCTION: return Cause::trap;
        default: return std::nullopt;
        }
    }

    static void escape_if_guarded(Cause cause, const CONTEXT* context) {
        if (CrashGuard* guard = on_duty())
            if (const auto culprit = innermost_caller(guard->libraries_, context))
                guard->escape(cause, *culprit, context);
    }

    /// It comes before the handlers on the stack, and so needs no sound stack.
    static LONG CALLBACK on_first_chance(EXCEPTION_POINTERS* exception) {
        if (const auto cause = cause_of(exception->ExceptionRecord->ExceptionCode)) {
            abandon_stack_walk();
            escape_if_guarded(*cause, exception->ContextRecord);
        }
        return EXCEPTION_CONTINUE_SEARCH;
    }

    static LONG CALLBACK on_last_chance(EXCEPTION_POINTERS* exception) {
        tell_exit_listener(exception->ContextRecord);
        return earlier.filter != nullptr ? earlier.filter(exception) : EXCEPTION_CONTINUE_SEARCH;
    }

    static void on_abort(int signal) {
        std::signal(signal, on_abort); // a handler is taken away as it is called
        escape_if_guarded(Cause::abort, nullptr);
        tell_exit_listener(nullptr);
        std::signal(signal, earlier.on_abort);
        std::raise(signal);
    }

    /// What the watchdog hands to a thread that it has stopped.
    struct Diversion {
        CrashGuard& guard;
        CONTEXT interrupted = {};
        std::optional<CodePlace> library = {};
        std::atomic<bool> taken = false;
    };

    [[noreturn]] static void on_diverted(Diversion* diversion) {
        CrashGuard& guard = diversion->guard;
        const CONTEXT interrupted = diversion->interrupted;
        const CodePlace library = *diversion->library;
        diversion->taken = true;
        guard.escape(Cause::hang, library, &interrupted);
    }

    /// Makes a suspended thread go on as if it had called `on_diverted`.
    static bool divert(HANDLE thread, Diversion& diversion) {
        diversion.interrupted.ContextFlags = CONTEXT_FULL;
        if (GetThreadContext(thread, &diversion.interrupted) == 0) return false;
        diversion.library = diversion.guard.overdue_library(&diversion.interrupted);
        if (!diversion.library) return false;
        // Above its return address a function has four slots of its own, on a boundary of 16 bytes.
        CONTEXT call = diversion.interrupted;
        call.Rsp = (call.Rsp & ~DWORD64{15}) - 5 * sizeof(DWORD64);
        call.Rip = reinterpret_cast<DWORD64>(&on_diverted);
        call.Rcx = reinterpret_cast<DWORD64>(&diversion);
        return SetThreadContext(thread, &call) != 0;
    }
};

void CrashGuard::System::take_faults() {
    // One that has been jumped out of cannot be removed. With no guard on duty it does nothing.
    [[maybe_unused]] static const void* const added = AddVectoredExceptionHandler(1, Handlers::on_first_chance);
    earlier = {SetUnhandledExceptionFilter(Handlers::on_last_chance), std::signal(SIGABRT, Handlers::on_abort)};
}

void CrashGuard::System::give_back_faults() {
    SetUnhandledExceptionFilter(earlier.filter);
    std::signal(SIGABRT, earlier.on_abort);
}

void CrashGuard::System::prepare_thread() {
    ULONG room = spare_stack;
    SetThreadStackGuarantee(&room);
    raise_guard_page();
}

void CrashGuard::System::nudge(CrashGuard& guard) {
    // MinGW allocates a thread's variables on first use, and the suspended thread may hold the allocator's lock.
    on_duty();
    innermost_caller({});

    const HANDLE thread = pthread_gethandle(guard.runner_);
    if (SuspendThread(thread) == static_cast<DWORD>(-1)) return;
    Handlers::Diversion diversion{guard};
    const bool is_diverted = Handlers::divert(thread, diversion);
    ResumeThread(thread);
    if (!is_diverted) return;
    for (int naps = 0; naps < 300 && !diversion.taken; ++naps) Sleep(10);
    if (diversion.taken) return;
    // It is waiting in the system, from where nothing can call it back.
    tell_exit_listener(&diversion.interrupted);
    end_process();
}

void CrashGuard::System::restore_thread(Cause cause) {
    // An overflow uses up the page that detects it.
    if (cause != Cause::bad_address) return;
    _resetstkoflw();
    raise_guard_page();
}

void CrashGuard::System::end_process() { TerminateProcess(GetCurrentProcess(), 3); }

} // namespace steeple::host
