/* How the names and types of clblast.h follow from the rows of the C API. Strings are interned, and
   lack "clblast::". */
#pragma once

#include "function.h"

/* "Gemm<float>", "Her2k<std::complex<float>, float>", "ClearCache". */
const char *cxx_function_name(const function *called);

/* "_ZN7clblast4GemmIfEE": its symbol by the Itanium ABI, up to its parameters. */
const char *cxx_symbol_prefix(const function *called);

/* "float", or "std::complex<float>" for a complex type unless the number is `real`. */
const char *cxx_number_type(const precision *type, bool real);

/* "Layout", "size_t", "const float *". */
const char *cxx_type(const function *called, const argument *which);

/* "Layout::kRowMajor" for "CLBlastLayout" and "CLBlastLayoutRowMajor". */
const char *cxx_enumerator(const char *type, const char *name);
