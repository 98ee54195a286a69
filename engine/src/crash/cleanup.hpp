// Faults that come when there may be no game left to tell: in destructors, and as libraries are unloaded.
#pragma once

#include "crash/crash_guard.hpp"

namespace steeple::host {

/// The message of the exception that is being handled.
std::string describe_exception();

/// Runs code with which a library clears up, when there may be no game left to tell. If it fails, standard error gets
/// a line that begins with `subject`, and the result is false.
bool run_cleanup(const CodeRange& library, const std::string& subject, const std::function<void()>& work);
/// Each line is printed once, though every world that held a mod may meet its fault.
void print_late_fault(const std::string& message);

} // namespace steeple::host
