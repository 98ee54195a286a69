#pragma once

#include "crash/call_stack.hpp"

#include <string_view>
#include <vector>

namespace steeple::host {

/// Makes a loaded library call `stand_in` wherever it would call a function of another library.
void redirect_import(CodeRange library, std::string_view function, void* stand_in);
template <class Result, class... Arguments>
void redirect_import(CodeRange library, std::string_view function, Result (*stand_in)(Arguments...)) {
    redirect_import(library, function, reinterpret_cast<void*>(stand_in));
}

#ifndef _WIN32
/// Gives a loaded library's destructors in the order in which to run them. Unloading it then runs none.
std::vector<void (*)()> take_destructors(CodeRange library);
#endif

} // namespace steeple::host
