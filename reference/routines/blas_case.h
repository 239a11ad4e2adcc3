/* A case: one call with all its arguments. It is a plain value, and may be copied. */
#pragma once

#include "function.h"

#include <complex.h>
#include <stdint.h>

typedef enum {
    DATA_EXACT,        /* small integers, whose sums are exact in any order */
    DATA_FRACTIONS,    /* every bit of the mantissa in use */
    DATA_PROPORTIONAL, /* exact, with imaginary parts as large as the real ones */
    DATA_UNREAD,       /* exact, with NaN in what a zero scalar tells BLAS not to read */
    DATA_HUGE,         /* results just below overflow */
    DATA_TINY,         /* results just above underflow */
    DATA_WIDE,         /* magnitudes that differ widely between elements */
    DATA_LARGE,        /* far above 1, a solve's triangle too, and yet no square overflows */
    DATA_SMALL,        /* as far below 1 */
    /* The special kinds, which `data_in` can confine to one operand. The rest is exact data. */
    DATA_ZERO,
    DATA_ZERO_ROWS,     /* every third row, or every third element of a vector */
    DATA_ZERO_COLUMNS,  /* every third column */
    DATA_SPARSE,        /* one element, and about one in eight of the others, is not 0 */
    DATA_NEGATIVE_ZERO, /* every other number */
    DATA_TIES,          /* several elements share the extreme that a search looks for */
    DATA_INFINITY,      /* one number */
    DATA_NEGATIVE_INFINITY,
    DATA_DENORMAL, /* fractions below the least normal number, among others that let them show */
    DATA_KIND_COUNT,
} data_kind;

static inline bool data_is_special(data_kind data) {
    return data >= DATA_ZERO;
}

static inline bool data_is_infinite(data_kind data) {
    return data == DATA_INFINITY || data == DATA_NEGATIVE_INFINITY;
}

/* Whether the data uses the whole mantissa. The other kinds are small integers. */
static inline bool data_has_fractions(data_kind data) {
    return data == DATA_FRACTIONS || (data >= DATA_HUGE && data <= DATA_SMALL) ||
           data == DATA_DENORMAL;
}

typedef enum {
    BUFFERS_GUARDED, /* a sub-buffer with room to spare, between guard regions */
    BUFFERS_TIGHT,   /* a sub-buffer of exactly the minimum size, between guard regions */
    BUFFERS_BARE,    /* a buffer of its own, of exactly the minimum size */
} buffer_kind;

typedef enum {
    EVENT_NULL,         /* no event is asked for */
    EVENT_HELD,         /* on a queue that a user event holds */
    EVENT_OUT_OF_ORDER, /* on an out-of-order queue */
    EVENT_PROFILED,     /* on a profiling queue */
} event_kind;

/* How one argument is made invalid. */
typedef enum {
    BREAK_NONE,
    BREAK_ZERO,
    BREAK_SHORT,    /* one less than the minimum: a leading dimension, a buffer, a list */
    BREAK_NULL,     /* a null handle */
    BREAK_ABSENT,   /* a null pointer to the queue, or any null reference */
    BREAK_WRAP,     /* an offset of 2^64 - 1, with which the end of the operand wraps around */
    BREAK_NEGATIVE, /* a size of -1 */
} break_kind;

/* How operands are given to a binding that takes array objects. */
typedef enum {
    ARRAYS_PLAIN,   /* whole arrays; offsets and increments are arguments */
    ARRAYS_VIEWS,   /* slices of those, which carry their own offsets and increments */
    ARRAYS_FORTRAN, /* matrices that say themselves that they are column-major */
    ARRAYS_FLAT,    /* single results and packed matrices have one dimension */
} array_kind;

extern const char *const array_words[];

/* The element types that the array for a single result can have; the first is the usual one. */
extern const char *const result_words[];

/* The words for the first four enumerations above. Each list ends in NULL. */
extern const char *const data_words[], *const buffer_words[], *const event_words[],
                                                                  *const break_words[];

/* Steps and strides are kept as their excess over the minimum, so that a case stays valid when
   its sizes change. */
typedef struct {
    size_t offset;
    size_t step_excess;
    size_t stride_excess; /* or STRIDE_SHARED */
    /* If not 0, the stride itself. The items of a batch then interleave, or as inputs overlap. */
    size_t short_stride;
} placement;

/* A stride of 0: every item of a batch reads the same input. */
#define STRIDE_SHARED SIZE_MAX

enum { CASE_DEFAULT_SEED = 1, CASE_MOST_THREADS = 64 };

/* More than any device holds, and few enough that no size in bytes overflows. */
#define CASE_MAX_ELEMENTS ((size_t)1 << 40)

struct blas_case {
    const function *function;
    size_t setting[SETTING_LIMIT];
    double complex alpha, beta;
    placement placement[MAX_OPERANDS];
    data_kind data;
    /* The operand that has the special data; NULL for all that can have it. */
    const parameter *data_in;
    /* Where special data lies or starts. docs/cases.md says what it counts for each kind. */
    size_t data_at;
    /* A bit for each operand that lies in the one shared buffer. */
    unsigned shared;
    /* A bit for each parameter_kind of a dimension that is passed as 0. Its setting stays 1. */
    unsigned empty;
    /* A bit for each vector whose increment is negative, so that it is stored backwards. */
    unsigned reversed;
    /* The result must be CBLAS's also where CLBlast promises less: the first of tied positions, and
       a Hermitian diagonal left alone by a call that has nothing to do. */
    bool strict;
    array_kind arrays;
    size_t result; /* a position in result_words */
    buffer_kind buffers;
    event_kind event;
    break_kind breakage;
    const argument *broken;
    bool throwing; /* the binding's exceptions are switched on */
    /* Parameters to override, as "Kernel:NAME=1,NAME=2;Kernel:...". Interned, or NULL. */
    const char *tuning;
    /* Macros, with commas, that are defined as 1 when the kernels are built. Interned, or NULL. */
    const char *define;
    /* How many of its own threads a host library gets; 0 is as many as it usually has. */
    size_t threads;
    uint32_t seed;
};

/* The smallest valid case: every size at its minimum, both scalars 1. */
blas_case case_smallest(const function *called);

/* Where a field that is not a scalar is kept. */
size_t *case_slot(blas_case *self, const argument *field);
double complex *case_scalar_slot(blas_case *self, const argument *field);

/* The value of a field that is not a scalar, by which the operands are stored. */
size_t case_value(const blas_case *self, const argument *field);

/* Sets a step or stride that is at its least, once the sizes and earlier steps are set. */
bool case_set_step(blas_case *self, const argument *field, size_t value, GError **error);

/* What the call passes for it, which differs for an empty dimension and a reversed vector. */
ptrdiff_t case_passed(const blas_case *self, const argument *field);

/* The same for a size, which the case may break. All but a zero and a short step are then -1. */
ptrdiff_t case_passed_broken(const blas_case *self, const argument *field);

/* Whether BLAS defines this field to be 0, or to be negative. */
bool case_can_be_empty(const argument *field);
bool case_can_be_reversed(const function *called, const argument *field);

/* Whether an empty dimension makes the call return at once, with nothing written. */
bool case_does_nothing(const blas_case *self);

/* A case without empty dimensions that has the same result, unless the case does nothing. */
blas_case case_without_empty(const blas_case *self);

/* The operand that is a single result, as of DOT or AMAX; or NULL. */
const parameter *case_single_result(const function *called);

/* Whether a binding may refuse the call though it is valid, as it may an unusual array. */
bool case_may_be_refused(const blas_case *self);

/* Stores a scalar as the function can take it: rounded, and real where it must be. */
void case_set_scalar(blas_case *self, const argument *field, double complex value);

/* The items that the call computes separately: 1 unless the routine is batched. */
size_t case_batches(const blas_case *self);

/* ALPHA or BETA of one item; in a listed batch they differ between items. */
double complex case_scalar(const blas_case *self, parameter_kind which, size_t item);

static inline bool case_shares(const blas_case *self, size_t operand) {
    return self->shared & 1U << operand;
}

/* Whether this operand gets the case's special data. */
bool case_has_special_data(const blas_case *self, size_t operand);

bool case_option_allowed(const function *called, const parameter *option, size_t value);

/* Whether this way of breaking that argument makes the call invalid. */
bool case_can_break(const blas_case *self, break_kind how, const argument *which);

/* Whether what is invalid is an operand's buffer or its offset. */
static inline bool case_breaks_operand(const blas_case *self) {
    return self->breakage &&
           (self->broken->part == PART_BUFFER || self->broken->part == PART_OFFSET);
}

/* Whether a language without pointers passes a list for this argument: offsets or scalars of a
   batch, or the two parts of a complex scalar. */
bool case_argument_is_list(const blas_case *self, const argument *which);

/* Whether the call, before any breakage, is valid and within the limit of size. */
bool case_check(const blas_case *self, GError **error);
