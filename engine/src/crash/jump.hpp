// setjmp and longjmp at their cheapest: no signal mask is saved, and the stack is not unwound.
#pragma once

#include <csetjmp>

// A function that saved the place would have returned before the jump, so these are macros.
#ifdef _WIN32
#define STEEPLE_SET_JUMP(place) _setjmp(place, nullptr)
#define STEEPLE_JUMP(place) longjmp(place, 1)
#else
#define STEEPLE_SET_JUMP(place) sigsetjmp(place, 0)
#define STEEPLE_JUMP(place) siglongjmp(place, 1)
#endif

namespace steeple::host {

#ifdef _WIN32
using JumpPlace = jmp_buf;
#else
using JumpPlace = sigjmp_buf;
#endif

} // namespace steeple::host
