/* The bindings that a worker has opened. */
#pragma once

#include "caller.h"

typedef struct {
    binding_caller opened[BINDING_COUNT]; /* one that is not open has no `about` */
} callers;

/* Loads the library and opens the binding, each only once. `setup` is the worker's. */
const binding_caller *callers_open(callers *self, const json_t *setup, binding_id which,
                                   GError **error);
void callers_close(const callers *self);
