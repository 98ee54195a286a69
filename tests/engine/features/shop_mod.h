/* A mod in plain C that uses the tables for settings, input, items and services. */
#ifndef STEEPLE_TESTS_SHOP_MOD_H
#define STEEPLE_TESTS_SHOP_MOD_H

#include <steeple/mod.h>

/** Version 1 of the service "shop.till". */
typedef struct shop_till {
    uint32_t size;
    bool (*buy)(void* self);
} shop_till;

STEEPLE_C_LINKAGE const steeple_mod* shop_mod(void);

#endif
