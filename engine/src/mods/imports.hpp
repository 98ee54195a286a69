#pragma once

#include "support/call_stack.hpp"

#include <string_view>

namespace steeple::host {

/// Makes a loaded library call `stand_in` wherever it would call a function of another library. False if it never does.
bool redirect_import(CodeRange library, std::string_view function, void* stand_in);
template <class Result, class... Arguments>
bool redirect_import(CodeRange library, std::string_view function, Result (*stand_in)(Arguments...)) {
    return redirect_import(library, function, reinterpret_cast<void*>(stand_in));
}

} // namespace steeple::host
