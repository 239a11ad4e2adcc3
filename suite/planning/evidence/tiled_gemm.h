/* How CLBlast's tiled GEMM kernel takes its operands. */
#pragma once

#include "case_facts.h"

/* Whether GEMMSTRIDEDBATCHED gives the kernel A, B or C as it is, and not a padded copy. `call` may
   differ from that of the facts in its sizes and places. */
bool tiled_gemm_uses_in_place(case_facts *facts, const blas_case *call, size_t operand);
