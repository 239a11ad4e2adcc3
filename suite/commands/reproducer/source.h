/* Source code in the making. */
#pragma once

#include "binding.h"
#include "blas_api.h"
#include "case_text.h"
#include "channel.h"
#include "problem.h"
#include "template.h"

/* A multiple of every device's alignment for sub-buffers, and at least 1,024 elements. */
enum { SOURCE_GUARD_BYTES = 16384 };

typedef struct language language;

typedef struct {
    const language *in;
    const problem *problem;
    /* The bytes that the program watches on each side of a buffer. */
    size_t guard_size;
    GString *code;
    /* For a host library: its dialect, its "library", and the "variable" that chooses its kernels,
       with all that the binding's set-up found. NULL for CLBlast. */
    const json_t *host;
} source;

/* Whether the program needs more than a bound for each result: see result_demand. */
bool source_has_demands(const problem *task);

/* Starts a line, `depth` levels inside the main function. */
void source_line(const source *self, int depth, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds an item to a list, after `separator` unless it is the first, on a new line if need be. */
void source_item(const source *self, const char *separator, const char *item);

/* An array of doubles with the digits that `type` needs. NaN is written as _. */
void source_numbers(const source *self, const precision *type, const double *numbers, size_t count);

/* Appends `pattern` with @type@ and @items@ filled in. */
void source_append_pattern(GString *text, const char *pattern, const char *type, const char *items);

/* A path as a word for the shell, inside a comment. Interned. */
const char *source_quoted(const char *path);

/* A real number as C writes it. */
void source_append_real_in_c(GString *text, const precision *type, double value);

/* The scalar, or the list of scalars, that is this argument. */
void source_append_scalars(const source *self, const argument *which, GString *text);

/* A call of the case's function or of its size query, for a language with the C API's arguments.
   Every argument is named. Only the former gets the broken argument. */
void source_call(const source *self, const function *called);

/* The names of an override's parameters and then their values, as two arguments. The first list
   begins with `open_names`, the second with `open_values`, and both end in `close`. */
void source_override_lists(const source *self, const case_override *one, const char *open_names,
                           const char *open_values, const char *close);

/* A call of a function of BLAS, for a program in C with the parts arrays.c.in and run.c.in; and the
   function's prototype. */
void source_blas_call(const source *self, const blas_dialect *dialect);
void source_blas_prototype(const source *self, const blas_dialect *dialect, GString *text);

/* The same as the next, for one that has a handler in place of xerbla. */
void source_expect_xerbla(GHashTable *values, const source *self);

/* Sets status_wanted and status_test for a program that has the call's `status` as a number. */
void source_expect_status(GHashTable *values, const blas_case *call);

/* Statements that create the operands and apply the tuning; and those that check the operands. */
void source_setup(const source *self);
void source_checks(const source *self);

/* A standalone program that makes one call and judges it. Everything comes from the routine's row
   and the oracle, so a new routine needs nothing here. */
enum { PROGRAM_MOST_ELEMENTS = 200000 };

/* `device` is the P:D that the program uses unless it is given another. If `preprocessed`, a
   program in C or C++ has CLBlast run its kernel preprocessor, as for Arm's GPUs. Fails for a case
   that is too large, or that the language cannot express. */
char *program_for(const blas_case *call, binding_id through, const char *device, bool preprocessed,
                  GError **error);
