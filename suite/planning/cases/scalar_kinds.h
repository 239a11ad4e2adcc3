/* The kinds of scalar for which a library may have a shortcut. */
#pragma once

#include "case_builder.h"

typedef enum { AS_DRAWN, FIXED, TINY, HUGE_SCALAR, NEARLY_ONE } scalar_form;

typedef struct {
    scalar_form form;
    double complex value; /* if it is fixed */
    bool paired;          /* a crossing gives it each other paired kind as the other scalar */
} scalar_kind;

enum { SCALAR_KIND_COUNT = 10 };
extern const scalar_kind scalar_kinds[SCALAR_KIND_COUNT];

#define FOR_EACH_SCALAR_KIND(kind)                                                                 \
    for (const scalar_kind *kind = scalar_kinds; kind < scalar_kinds + SCALAR_KIND_COUNT; kind++)

/* `which` is ALPHA or BETA. One that the routine lacks has only the first kind. */
bool scalar_can_be(const function *called, parameter_kind which, const scalar_kind *kind);

/* The call with scalars of these kinds. Where their magnitude needs it, its data is fractions. */
blas_case scalars_set(case_builder *self, blas_case call, const scalar_kind *alpha,
                      const scalar_kind *beta);
