/* How the functions of clblast_netlib_c.h follow from the rows of the C API. */
#pragma once

#include "blas_case.h"

/* Whether the API is meant to have this function. */
bool netlib_offers(const function *called);

/* "cblas_sdot", "cblas_cdotu_sub"; interned. */
const char *netlib_symbol(const function *called);

/* Whether an argument of the C API has a counterpart, in the same order. Offsets, the queue, the
   event and a single result have none. */
bool netlib_takes(const function *called, const argument *which);

/* Whether that counterpart is a number. Otherwise it is a pointer. */
bool netlib_takes_by_value(const function *called, const argument *which);

/* Whether the single result is the function's value. Otherwise it goes through a last argument. */
bool netlib_returns_result(const function *called);
