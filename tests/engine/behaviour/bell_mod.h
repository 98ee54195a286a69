#ifndef STEEPLE_TESTS_BELL_MOD_H
#define STEEPLE_TESTS_BELL_MOD_H

#include <steeple/mod.h>

STEEPLE_C_LINKAGE const steeple_mod* bell_mod(void);

#endif
