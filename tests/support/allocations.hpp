#pragma once

#include <cstddef>

namespace steeple::test {

/// This thread's calls of operator new, in a program that has counting_new.cpp.
inline thread_local std::size_t allocations = 0;

} // namespace steeple::test
