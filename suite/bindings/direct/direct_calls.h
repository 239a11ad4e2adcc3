/* What generate_calls.c writes from the rows. */
#pragma once

#include "convention.h"

typedef struct {
    /* Calls `entry` with the function's C types. */
    int (*call)(any_function *entry, const call_value *values);
    /* Has the function's C types, and calls direct_forward; NULL unless it takes a cl_float2. */
    any_function *bridge;
} direct_thunk;

/* For each function, in the table's order. */
extern const direct_thunk direct_thunks[][CONVENTION_COUNT];

/* The enumerators, with their values in the header of the build. The last has no name. */
extern const struct direct_constant {
    const char *name;
    int value;
} direct_constants[];
bool direct_constant_named(const char *type, const char *name, int *value);

/* Calls the library's function at that position in the table. */
int direct_forward(size_t position, const call_value *values);
