/* One argument of a call. C++ includes this file too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Options and sizes are `integer`. A buffer or device is `pointer` itself. Anything else, such as
   an array on the host, is at `pointer`, as C takes it, and is `count` numbers or strings long. */
typedef struct {
    size_t integer;
    void *pointer;
    size_t count;
    bool absent; /* a null pointer or reference */
} call_value;
