/* Cases for tests. */
#pragma once

#include "case_text.h"

#include "harness.h"

#define FOR_EACH_COMPUTING(called)                                                                 \
    for (const function *called = function_at(0); called <= function_at(function_count() - 1);     \
         called++)                                                                                 \
        if (called->routine)

/* Fails the test unless the text is a valid case. */
G_GNUC_PRINTF(1, 2) blas_case case_of(const char *format, ...);

/* A valid call with small sizes, and any options, offsets, steps and whole scalars. */
blas_case random_case(GRand *random, const function *called);

/* Fails unless the case's text reads back as the same case. */
void assert_round_trip(const blas_case *call);

/* Interned. */
const char *text_of(const blas_case *call);
