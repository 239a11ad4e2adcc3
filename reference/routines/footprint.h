/* The memory that a case needs, estimated before anything is allocated. */
#pragma once

#include "blas_case.h"

/* In bytes. */
typedef struct {
    /* The largest single buffer: an operand's, or one that CLBlast allocates for its copies. */
    double largest_buffer;
    double device;
    double host;
} footprint;

/* A device that `uses_host_memory`, as a CPU does, adds the pages that it touches to `host`. */
footprint footprint_of(const blas_case *call, bool uses_host_memory);

/* Whether CLBlast copies this operand's buffer from its start, gaps and all. The triangular
   routines do that to the operand that they overwrite. */
bool footprint_copies_whole(const function *called, size_t operand);
