/* Standalone programs in C++. All but their head and their calls is that of the programs in C. */
#include "language.h"

#include "head_in_cxx.h"
#include "parts_in_c.h"
#include "spelling.h"

static const char *function_name(const function *called) {
    return phrase("clblast::%s", cxx_function_name(called));
}

static const char *option(const option_type *type, size_t value) {
    return phrase("clblast::%s", cxx_enumerator(type->type, type->values[value]));
}

static const char *scalar_type(const function *called, const argument *which) {
    return cxx_number_type(called->precision, which->parameter->real);
}

/* A status is no int in C++, and the template's helpers take one. */
static void call(const source *self, const function *called) {
    g_string_append(self->code, "(int)");
    source_call(self, called);
}

static void override(const source *self, const case_override *one) {
    source_line(self, 0,
                "need((int)clblast::OverrideParameters(device, \"%s\", clblast::Precision(%d), {",
                one->kernel, self->problem->precision->code);
    for (guint i = 0; i < one->names->len; i++)
        source_item(self, i ? "," : "",
                    phrase("{\"%s\", %zu}", (char *)one->names->pdata[i],
                           g_array_index(one->values, size_t, i)));
    g_string_append(self->code, "}), \"OverrideParameters\");");
}

static void describe(GHashTable *values, const source *from) {
    const blas_case *made = &from->problem->call;
    template_set(values, "status_prefix", "(int)clblast::StatusCode::k");
    source_expect_status(values, made);
}

const language cxx_language = {
    .parts = {head_cpp_in, buffers_c_in, checks_c_in, main_c_in},
    .depth = 1,
    .declare = "operand ",
    .address_of = "&",
    .null = "nullptr",
    .end_of_statement = ";",
    .comment = "// @items@",
    .after_long_number = "L",
    .open_numbers = "list<double>({",
    .close_numbers = "})",
    .syntax = {.function = function_name,
               .option = option,
               .scalar_type = scalar_type,
               .append_real = source_append_real_in_c,
               .size_type = "size_t",
               .largest_size = "SIZE_MAX",
               .list = "list<@type@>({@items@})",
               .complex_alone = "@type@(@items@)",
               .complex_in_list = "@type@(@items@)",
               .null_queue = "new cl_command_queue(nullptr)",
               .null_buffer = "nullptr",
               .size_answer = "temp_size[0]"},
    .can_spread = true,
    .call = call,
    .override = override,
    .declare_temp_size = "size_t temp_size[1] = {0};",
    .length_type = "long",
    .describe = describe,
};
