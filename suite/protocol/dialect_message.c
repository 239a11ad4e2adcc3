#include "dialect_message.h"

void dialect_into_message(const blas_dialect *self, json_t *message) {
    json_object_update_new(message, json_pack("{ss ss si sb sb}", "prefix", self->prefix, "suffix",
                                              self->suffix, "integer_bits", (int)self->integer_bits,
                                              "returns_doubles", self->returns_doubles,
                                              "result_comes_first", self->result_comes_first));
}

blas_dialect dialect_of_message(const json_t *message, bool fortran) {
    return (blas_dialect){.fortran = fortran,
                          .prefix = g_intern_string(channel_text(message, "prefix")),
                          .suffix = g_intern_string(channel_text(message, "suffix")),
                          .integer_bits = (unsigned)channel_count(message, "integer_bits"),
                          .returns_doubles = channel_flag(message, "returns_doubles"),
                          .result_comes_first = channel_flag(message, "result_comes_first")};
}
