/* The functions of clblast_c.h: each row in each precision, and the few that compute nothing. */
#pragma once

#include "precision.h"
#include "routine.h"
#include "support.h"

typedef enum {
    ARGUMENT_OPTION,
    ARGUMENT_SIZE,
    ARGUMENT_SCALAR,
    ARGUMENT_SCALARS,
    ARGUMENT_BUFFER,
    ARGUMENT_SIZES,
    ARGUMENT_SIZE_OUT,
    ARGUMENT_QUEUE,
    ARGUMENT_EVENT,
    ARGUMENT_DEVICE,
    ARGUMENT_PRECISION,
    ARGUMENT_STRING,
    ARGUMENT_STRINGS,
} argument_type;

/* Which part of a case a value is. A step is an increment or a leading dimension. */
typedef enum {
    PART_NONE,
    PART_SETTING,
    PART_SCALAR,
    PART_BUFFER,
    PART_OFFSET,
    PART_STEP,
    PART_STRIDE,
    PART_TEMPORARY,
} case_part;

typedef struct {
    const char *name;
    argument_type type;
    case_part part;
    const parameter *parameter; /* NULL for an argument that no row lists, such as the queue */
    size_t operand;
} argument;

enum { MAX_ARGUMENTS = 26 };

typedef struct function {
    const char *symbol; /* CLBlastiSamax */
    const char *name;   /* isamax */
    const char *family; /* amax */
    const precision *precision;
    const routine *routine; /* NULL unless it computes */
    const struct function *size_query;
    /* The C parameter list. */
    argument arguments[MAX_ARGUMENTS];
    size_t argument_count;
    /* The numbers that a case chooses: no handles, and a stride in place of a list of offsets. */
    argument fields[MAX_ARGUMENTS];
    size_t field_count;
    const parameter *operands[MAX_OPERANDS];
    size_t operand_count;
} function;

/* An array of function: CLBlast's. */
const GArray *function_table(void);
size_t function_count(void);

/* Those, at the same positions, and then the ones that only a host library has. */
const GArray *function_whole_table(void);

/* Whether a host library, or else CLBlast, is meant to have it. */
bool function_is_in(const function *self, bool host_library);

const function *function_at(size_t position);
size_t function_position(const function *self);

/* By name or symbol, in any letter case; NULL if there is none. */
const function *function_find(const char *name);

/* Whether a glob matches the function's symbol, name or family ("amax" and "iamax" both do). */
bool function_matches(const function *self, const char *pattern);

/* Fails, suggesting the nearest name, unless each glob matches some function. */
bool function_check_patterns(const char *const *patterns, GError **error);

/* Every name and family, for suggestions. */
const char *const *function_names(void);

/* NULL if there is none of that name. */
const argument *function_argument(const function *self, const char *name);

/* The argument's type as clblast_c.h spells it, without const; the string is interned. */
const char *function_c_type(const function *self, const argument *which);

/* Its parameter list, spelt as host/formats/c_header.h spells one. */
char *function_signature(const function *self);

/* Whether a row gives a function with exactly this C name. */
bool function_has_row(const char *symbol);

/* The real numbers in one scalar of this argument: 1 or 2. */
size_t function_scalar_components(const function *self, const argument *which);
