/* Standalone programs in C that call the Netlib API. They use CBLAS's names wherever it has one, so
   that they can be tried with another BLAS too. */
#include "language.h"

#include "parts_in_c.h"

static void call(const source *self, G_GNUC_UNUSED const function *called) {
    source_blas_call(self, &(blas_dialect){0});
}

const language netlib_language = {BLAS_IN_C, .call = call, .describe = source_expect_xerbla};
