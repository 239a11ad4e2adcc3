/* The five number types that CLBlast computes in. */
#pragma once

#include <stddef.h>

typedef enum {
    PRECISION_S,
    PRECISION_D,
    PRECISION_C,
    PRECISION_Z,
    PRECISION_H,
    PRECISION_COUNT
} precision_id;

typedef struct {
    precision_id id;
    const char *letter;      /* as in CLBlastSgemm */
    const char *norm_prefix; /* as in CLBlastScnrm2 */
    const char *name;
    const char *c_type;
    const char *component_c_type;
    int code; /* its CLBlastPrecision, which the tuners' files use too */
    size_t components;
    size_t component_size;
    int mantissa_bits; /* with the hidden bit */
    int max_exponent;  /* 2^max_exponent overflows; 2^(2 - max_exponent) is the least normal */
} precision;

extern const precision precisions[PRECISION_COUNT];

/* NULL if no precision has that code. */
const precision *precision_with_code(long code);

/* 2 to this power is the least normal number. */
static inline int precision_min_exponent(const precision *type) {
    return 2 - type->max_exponent;
}

/* The nearest number of the type, which may be a denormal, 0 or an infinity. */
double precision_round(const precision *type, double value);
