#pragma once

#include "support/call_stack.hpp"

#include <string_view>

namespace steeple::host {

/// Makes a loaded library call `stand_in` wherever it would call a function of another library. False if it never does.
bool redirect_import(CodeRange library, std::string_view function, void* stand_in);

} // namespace steeple::host
