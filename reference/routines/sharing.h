/* Operands that lie in one buffer. */
#pragma once

#include "blas_case.h"

/* The first operand that lies in the same buffer as this one; for most, the operand itself. */
size_t sharing_owner(const blas_case *call, size_t operand);

/* Whether no later operand lies in the same buffer. */
bool sharing_is_last(const blas_case *call, size_t operand);

/* The elements of the smallest buffer that holds this operand and all that share it. */
size_t sharing_length(const blas_case *call, size_t operand);

/* Whether the operand can lie in one buffer with others. An index has another type than they. */
bool sharing_allows(const function *called, size_t operand);

/* Whether BLAS allows the call: inputs may overlap, and an output overlaps nothing. */
bool sharing_check(const blas_case *call, GError **error);

/* Whether the items of a batch, where they interleave, have no element of an output in common. */
bool sharing_check_items(const blas_case *call, GError **error);
