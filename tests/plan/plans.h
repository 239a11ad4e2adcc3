/* Plans for tests. */
#pragma once

#include "device_parameters.h"
#include "plan.h"

#include "cases.h"

#define FOR_EACH_TEST(each, tests)                                                                 \
    for (const test *const *next = (const test *const *)(tests)->pdata, *each = NULL;              \
         next < (const test *const *)(tests)->pdata + (tests)->len && (each = *next); next++)

#define GLOBS(...) ((char *[]){__VA_ARGS__, NULL})

/* Fails the test unless the selection matches something. */
GPtrArray *plan_of(selection chosen);

/* A device of which only SGEMM's tiled kernel and its threshold are known. */
device_parameters *parameters_with_gemm(int gemmk, int mwg, int nwg, int threshold);

/* The ids in their order, a line each. */
char *ids_of(const GPtrArray *tests);
