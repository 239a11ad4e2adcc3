/* Standalone programs in C that call a host library. They declare the function themselves, since
   its header may be missing, or another library's. */
#include "language.h"

#include "dialect_message.h"
#include "parts_in_c.h"
#include "template.h"

static blas_dialect dialect_of(const source *self) {
    return dialect_of_message(self->host, self->in == &fortran_language);
}

static void call(const source *self, G_GNUC_UNUSED const function *called) {
    blas_dialect dialect = dialect_of(self);
    source_blas_call(self, &dialect);
}

static void describe(GHashTable *values, const source *from) {
    blas_dialect dialect = dialect_of(from);
    g_autoptr(GString) prototype = g_string_new(NULL);
    source_blas_prototype(from, &dialect, prototype);
    template_set(values, "prototype", "%s", prototype->str);
    template_set(values, "integer", dialect.integer_bits == 32 ? "int" : "int64_t");
    if (from->problem->call.buffers == BUFFERS_TIGHT && !from->guard_size)
        template_set(values, "guards_start", "yes");
    source_expect_xerbla(values, from);
}

const language cblas_language = {BLAS_IN_C, .call = call, .describe = describe},
               fortran_language = {BLAS_IN_C, .call = call, .describe = describe};
