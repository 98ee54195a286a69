#include "crash/cleanup.hpp"
#include "base/terminal.hpp"

#include <mutex>
#include <set>

namespace steeple::host {

std::string describe_exception() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "it threw something that is not a std::exception";
    }
}

bool run_cleanup(const CodeRange& library, const std::string& subject, const std::function<void()>& work) {
    const auto marked = [&] {
        const RunningHook hook{library, subject};
        running_hook = &hook;
        work();
    };
    const RunningHook* const outer = running_hook;
    std::string failure;
    try {
        if (library.empty())
            work();
        else if (CrashGuard guard{{library}, setup_patience()}; !guard.run(marked))
            failure = guard.crash().what;
    } catch (...) {
        failure = "failed: " + describe_exception();
    }
    running_hook = outer;
    if (!failure.empty()) print_late_fault(subject + " " + failure);
    return failure.empty();
}

void print_late_fault(const std::string& message) {
    static auto* const printed = new std::set<std::string>; // it may be needed while the process exits
    static std::mutex mutex;
    const std::scoped_lock lock{mutex};
    if (printed->insert(message).second) print_message(message);
}

} // namespace steeple::host
