/* How the functions of CBLAS, of CLBlast's Netlib API and of Fortran's BLAS follow from the rows.
 */
#pragma once

#include "blas_case.h"

/* Whether CLBlast's Netlib API is meant to have this function. */
bool blas_api_in_netlib(const function *called);

/* "cblas_sdot", "cblas_cdotu_sub"; interned. */
const char *blas_api_c_name(const function *called);

/* Whether an argument of the C API has a counterpart, in the same order. Offsets, the queue, the
   event and a single result have none. */
bool blas_api_takes(const function *called, const argument *which);

/* Whether that counterpart is a number. Otherwise it is a pointer. */
bool blas_api_takes_by_value(const function *called, const argument *which);

/* Whether the single result is the function's value. Otherwise it goes through a last argument. */
bool blas_api_returns_result(const function *called);

/* For a binding with CAN_CBLAS: the end of a sentence on why it cannot make the call, or NULL. */
const char *blas_api_cannot_express(const blas_case *call);

/* The same for one that has no choice of layout, and how that adapts a case. */
const char *blas_api_cannot_express_by_columns(const blas_case *call);
void blas_api_store_by_columns(blas_case *call);

/* How one library spells and passes all this. With all members 0 it is plain CBLAS. */
typedef struct {
    /* Arguments go by address, options are letters, and positions count from 1. */
    bool fortran;
    /* Around each name. A Fortran name has no underscore but that of its suffix. */
    const char *prefix, *suffix;
    unsigned integer_bits; /* 0 if that is not known */
    /* As f2c has it: a float is returned as a double; a complex result goes through a first
       argument. */
    bool returns_doubles, result_comes_first;
} blas_dialect;

/* Interned. */
const char *blas_dialect_symbol(const blas_dialect *self, const function *called);

/* As the three above, in that dialect. */
bool blas_dialect_takes(const blas_dialect *self, const function *called, const argument *which);
bool blas_dialect_takes_by_value(const blas_dialect *self, const function *called,
                                 const argument *which);
bool blas_dialect_returns_result(const blas_dialect *self, const function *called);

/* Whether the single result is returned as a double, though its precision is single. */
bool blas_dialect_widens_result(const blas_dialect *self, const function *called);

/* The letter that Fortran takes for a value of an option. */
char blas_api_letter(parameter_kind kind, size_t value);
