/* What each routine is. Everything else that knows a routine's parameters reads its row. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct blas_case blas_case;

typedef enum {
    END_OF_PARAMETERS,
    /* Options and sizes, together the settings of a case. */
    LAYOUT,
    SIDE,
    TRIANGLE,
    A_TRANSPOSE,
    B_TRANSPOSE,
    DIAGONAL,
    KERNEL_MODE,
    SIZE_M,
    SIZE_N,
    SIZE_K,
    BAND_K,
    BAND_KL,
    BAND_KU,
    CHANNELS,
    HEIGHT,
    WIDTH,
    KERNEL_H,
    KERNEL_W,
    PAD_H,
    PAD_W,
    STRIDE_H,
    STRIDE_W,
    DILATION_H,
    DILATION_W,
    NUM_KERNELS,
    BATCH_COUNT,
    /* Scalars. */
    ALPHA,
    BETA,
    /* Operands, by storage. */
    VECTOR, /* offset and increment */
    MATRIX, /* offset and leading dimension */
    BANDED, /* offset and leading dimension */
    PACKED, /* offset */
    ARRAY,  /* offset; the elements are contiguous */
    INDEX,  /* offset; one unsigned 32-bit number, whatever the precision */
    SETTING_LIMIT = ALPHA,
} parameter_kind;

/* The values of the options, in the order of option_type.values. */
enum { COLUMN_MAJOR, ROW_MAJOR };
enum { LEFT, RIGHT };
enum { UPPER, LOWER };
enum { NOT_TRANSPOSED, TRANSPOSED, CONJUGATED };
enum { NON_UNIT, UNIT };
enum { CROSS_CORRELATION, CONVOLUTION };

typedef enum { IN = 1, OUT = 2, IN_OUT = IN | OUT } operand_role;
typedef enum { GENERAL, SYMMETRIC, HERMITIAN, TRIANGULAR } matrix_form;

typedef struct {
    size_t rows, columns;
} shape;

typedef struct {
    parameter_kind kind;
    const char *name; /* settings and scalars have a default */
    operand_role role;
    shape (*shape)(const blas_case *);
    matrix_form form;
    bool real;           /* a real scalar or result of a complex routine */
    const char *allowed; /* transpositions out of "NTC", where BLAS restricts them */
    /* Whose status codes refuse this operand: A, B, C, X, Y, Z, S for a one-element result, or
       '?' where CLBlast defines none. The default is the name's first letter. */
    char codes;
} parameter;

typedef enum { SINGLE_CALL, BATCH_LISTED, BATCH_STRIDED } batching;

/* Who has a routine. */
typedef enum { IN_BOTH, ONLY_IN_CLBLAST, ONLY_IN_BLAS } routine_scope;

enum { MAX_PARAMETERS = 18, MAX_OPERANDS = 5 };

typedef struct {
    /* The C name without "CLBlast": '?' stands for S, D, C, Z, H and '#' for S, D, Sc, Dz, H. */
    const char *pattern;
    const char *precisions;
    /* How many products one result element sums, which sets its rounding depth. */
    size_t (*terms)(const blas_case *);
    /* The tunable kernels that it runs, with spaces between them. */
    const char *kernels;
    parameter parameters[MAX_PARAMETERS];
    batching batching;
    const char *size_query;  /* the function that sizes its temporary buffer, if it takes one */
    const char *compiled_as; /* the routine whose compiled program it reuses */
    bool reads_despite_zero_alpha; /* no definition says that alpha 0 leaves its inputs unread */
    bool unimplemented;            /* CLBlastNotImplemented is a right answer */
    routine_scope scope;
    const char *family; /* where the pattern does not tell it */
    /* It sums its single-precision terms in double, and perhaps returns that. */
    bool sums_in_double, returns_double;
} routine;

extern const routine routines[];
extern const size_t routine_count;

typedef struct {
    const char *type;     /* as in clblast_c.h */
    const char *words[4]; /* in a case's text */
    const char *values[3];
    const char *cblas_values[3];
    unsigned numbers[3]; /* as applications pass them */
} option_type;

static inline bool parameter_is_option(parameter_kind kind) {
    return kind >= LAYOUT && kind <= KERNEL_MODE;
}

static inline bool parameter_is_dimension(parameter_kind kind) {
    return kind >= SIZE_M && kind <= SIZE_K;
}

static inline bool parameter_is_bandwidth(parameter_kind kind) {
    return kind >= BAND_K && kind <= BAND_KU;
}

static inline bool parameter_is_window(parameter_kind kind) {
    return kind >= KERNEL_H && kind <= DILATION_W;
}

static inline bool parameter_is_scalar(parameter_kind kind) {
    return kind == ALPHA || kind == BETA;
}

static inline bool parameter_is_operand(parameter_kind kind) {
    return kind >= VECTOR;
}

const char *parameter_name(const parameter *self);
const option_type *parameter_option_type(parameter_kind kind);

/* The least valid value of a setting. */
size_t parameter_minimum(parameter_kind kind);

/* NULL if the routine takes no such parameter. */
const parameter *routine_parameter(const routine *self, parameter_kind kind);
bool routine_runs_kernel(const routine *self, const char *kernel);
