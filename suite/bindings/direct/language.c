/* Standalone programs in C. */
#include "language.h"

#include "head_in_c.h"
#include "parts_in_c.h"

static const char *function_name(const function *called) {
    return called->symbol;
}

static const char *option(const option_type *type, size_t value) {
    return type->values[value];
}

static const char *scalar_type(const function *called, G_GNUC_UNUSED const argument *which) {
    return called->precision->c_type;
}

static void override(const source *self, const case_override *one) {
    source_line(self, 0, "need(CLBlastOverrideParameters(device, \"%s\", (CLBlastPrecision)%d, %u,",
                one->kernel, self->problem->precision->code, one->names->len);
    source_override_lists(self, one, "(const char *[]){", "(size_t[]){", "}");
    g_string_append(self->code, "), \"CLBlastOverrideParameters\");");
}

static void describe(GHashTable *values, const source *from) {
    const blas_case *call = &from->problem->call;
    template_set(values, "status_prefix", "CLBlast");
    source_expect_status(values, call);
}

const language direct_language = {
    .parts = {head_c_in, buffers_c_in, checks_c_in, main_c_in},
    STATEMENTS_IN_C,
    .syntax = {.function = function_name,
               .option = option,
               .scalar_type = scalar_type,
               .append_real = source_append_real_in_c,
               .size_type = "size_t",
               .largest_size = "SIZE_MAX",
               .list = "(@type@[]){@items@}",
               .complex_alone = "(@type@){{@items@}}",
               .complex_in_list = "{{@items@}}",
               .null_queue = "&(cl_command_queue){NULL}",
               .null_buffer = "NULL",
               .size_answer = "temp_size"},
    .can_spread = true,
    .call = source_call,
    .override = override,
    .declare_temp_size = "size_t temp_size[1] = {0};",
    .length_type = "long",
    .describe = describe,
};
