/* Standalone programs in Java. */
#include "language.h"

#include "case_text.h"
#include "program_in_java.h"

#include <math.h>

static const char *function_name(const function *called) {
    return phrase("CLBlast.%s", called->symbol);
}

static const char *option(const option_type *type, size_t value) {
    return phrase("%s.%s", type->type, type->values[value]);
}

static const char *scalar_type(const function *called, G_GNUC_UNUSED const argument *which) {
    return called->precision->component_c_type;
}

static void append_real(GString *text, const precision *type, double value) {
    bool is_float = type->component_size == sizeof(float);
    if (isfinite(value)) {
        case_append_number(text, type, value);
        g_string_append(text, is_float ? "f" : fabs(value) > G_MAXINT32 ? "d" : "");
        return;
    }
    g_string_append(text, is_float ? "Float." : "Double.");
    g_string_append(text, isnan(value) ? "NaN"
                          : value > 0  ? "POSITIVE_INFINITY"
                                       : "NEGATIVE_INFINITY");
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
    bool wide = call->function->precision->component_size == sizeof(double);
    template_set(values, "Real", wide ? "Double" : "Float");
    template_set(values, "Bits", wide ? "Long" : "Int");
    template_set(values, "cast", wide ? "" : "(float) ");
    template_set(values, "after_poison", wide ? "L" : "");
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
    .parts = {program_java_in},
    .depth = 2,
    .declare = "Operand ",
    .address_of = "",
    .null = "null",
    .end_of_statement = ";",
    .comment = "// @items@",
    .after_long_number = "L",
    .camel_case = true,
    .syntax = {.function = function_name,
               .option = option,
               .scalar_type = scalar_type,
               .append_real = append_real,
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
