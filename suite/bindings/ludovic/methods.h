/* How the methods of dev.ludovic.netlib.blas.BLAS follow from the rows. Each has the name that
   Fortran gives it, and its arguments in the same order. */
#pragma once

#include "blas_case.h"

typedef enum {
    PASS_NOTHING,
    PASS_LETTER, /* a String */
    PASS_INT,
    PASS_REAL,
    PASS_ARRAY,
    PASS_OFFSET,  /* into an array; one of the two overloads has these */
    PASS_ELEMENT, /* an operand of one number, by value */
    PASS_BOX,     /* the same in a doubleW or floatW, since the method changes it */
    PASS_RESULT,  /* an operand that gets the method's value */
} passing;

bool methods_include(const function *called);
passing methods_passing(const function *called, const argument *which);

/* Whether the case goes to the overload with offsets. It does unless all are 0. */
bool methods_need_offsets(const blas_case *call);

/* Whether that overload has a parameter for the argument. */
bool methods_take(const blas_case *call, const argument *which);

/* The text for an option of the case, which may be the invalid one. Interned. */
const char *methods_letter(const blas_case *call, const argument *which);

/* `cannot_express` and `exception_for` of binding.h. */
const char *methods_cannot_express(const blas_case *call);
const char *methods_exception_for(const blas_case *call);
