/* Source code in the making, in C or in Java. */
#pragma once

#include "problem.h"

/* A multiple of every device's alignment for sub-buffers, and at least 1,024 elements. */
enum { SOURCE_GUARD_BYTES = 16384 };

typedef struct {
    bool java;
    const problem *problem;
    GString *code;
} source;

/* The C or the Java spelling. */
static inline const char *source_pick(const source *self, const char *c, const char *java) {
    return self->java ? java : c;
}

/* The bytes that the program watches on each side of a buffer. */
size_t source_guard_size(const blas_case *call);

/* Whether the program needs more than a bound for each result: see result_demand. */
bool source_has_demands(const problem *task);

/* Starts a line, `depth` levels inside the main function. */
void source_line(const source *self, int depth, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds an item to a list, after `separator` unless it is the first, on a new line if need be. */
void source_item(const source *self, const char *separator, const char *item);

/* An array of doubles with the digits that `type` needs. NaN is written as _. */
void source_numbers(const source *self, const precision *type, const double *numbers, size_t count);

/* A call of the case's function or of its size query, with every argument named. Only the former
   gets the broken argument. */
void source_call(const source *self, const function *called);

/* Statements that create the operands and apply the tuning; and those that check the operands. */
void source_setup(const source *self);
void source_checks(const source *self);
