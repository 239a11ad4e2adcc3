/* Standalone programs in Java that call JOCLBlast. */
#include "../jvm/java_source.h"
#include "program_in_java.h"

static const char *function_name(const function *called) {
    return phrase("CLBlast.%s", called->symbol);
}

static const char *option(const option_type *type, size_t value) {
    return phrase("%s.%s", type->type, type->values[value]);
}

static void override(const source *self, const case_override *one) {
    source_line(self, 0, "need(CLBlast.CLBlastOverrideParameters(device, \"%s\", %d, %u,",
                one->kernel, self->problem->precision->code, one->names->len);
    source_override_lists(self, one, "new String[] {", "new long[] {", "}");
    g_string_append(self->code, "), \"CLBlastOverrideParameters\");");
}

/* The exception with which JOCLBlast must answer, or NULL if it returns a status. */
static const char *exception_for(const blas_case *call) {
    if (call->breakage == BREAK_ABSENT)
        return "java.lang.NullPointerException";
    if (call->breakage == BREAK_SHORT && case_argument_is_list(call, call->broken))
        return "java.lang.";
    return call->breakage && call->throwing ? "org.jocl.CLException" : NULL;
}

static void describe(GHashTable *values, const source *from) {
    const blas_case *call = &from->problem->call;
    java_describe_numbers(values, call);
    if (call->throwing)
        template_set(values, "throwing", "yes");
    const char *exception = exception_for(call);
    if (!exception) {
        source_expect_status(values, call);
        return;
    }
    template_set(values, "exception", "%s", exception);
    template_set(values, "status_wanted", "%s%s", exception,
                 g_str_has_suffix(exception, ".") ? "*Exception" : "");
}

static const char *cannot_express(const blas_case *call) {
    return call->function->precision->id == PRECISION_H ? "JOCLBlast has no half-precision methods"
                                                        : NULL;
}

const language jni_language = {
    IN_JAVA(program_java_in),
    .syntax = {.function = function_name,
               .option = option,
               .scalar_type = source_blas_scalar_type,
               .append_real = java_append_real,
               .size_type = "long",
               .largest_size = "-1",
               .list = "new @type@[] {@items@}",
               .complex_alone = "new @type@[] {@items@}",
               .complex_in_list = "@items@",
               .null_queue = "new cl_command_queue()",
               .null_buffer = "new cl_mem()",
               .size_answer = "temp_size"},
    .can_spread = true,
    .call = source_call,
    .override = override,
    .declare_temp_size = "long[] temp_size = {0};",
    .length_type = "int",
    .describe = describe,
    .cannot_express = cannot_express,
};
