/* Standalone programs in Java that call one implementation of dev.ludovic.netlib. */
#include "../jvm/java_source.h"

#include "arrays_in_java.h"
#include "implementations.h"
#include "methods.h"

/* Returns whether the value needs its name beside it. */
static bool append_value(const source *self, const argument *which, GString *text) {
    const blas_case *call = &self->problem->call;
    const char *operand = which->parameter->name;
    size_t offset = call->placement[which->operand].offset;
    switch (methods_passing(call->function, which)) {
    case PASS_LETTER:
        g_string_append_printf(text, "\"%s\"", methods_letter(call, which));
        return true;
    case PASS_REAL:
        source_append_scalars(self, which, text);
        return true;
    case PASS_ARRAY:
        g_string_append_printf(text, "%s.array", operand);
        return false;
    case PASS_ELEMENT:
        g_string_append_printf(text, "%s.array[%zu]", operand, offset);
        return false;
    case PASS_BOX:
        g_string_append_printf(text, "box(%s, %zu)", operand, offset);
        return false;
    default:
        g_string_append_printf(text, "%td", case_passed_broken(call, which));
        return true;
    }
}

static void append_argument(const source *self, const argument *which, bool first) {
    const blas_case *call = &self->problem->call;
    bool broken = call->breakage && call->broken == which,
         is_null = broken && call->breakage == BREAK_ABSENT;
    g_autoptr(GString) text = g_string_new(is_null ? "null" : "");
    if (is_null || append_value(self, which, text) || broken)
        g_string_append_printf(text, " /* %s%s */", which->name, broken ? ", INVALID" : "");
    source_item(self, first ? "" : ",", text->str);
}

static void write_call(const source *self, const function *called) {
    const blas_case *call = &self->problem->call;
    const parameter *result = case_single_result(called);
    for (size_t i = 0; i < called->operand_count; i++)
        if (called->operands[i] == result)
            g_string_append_printf(self->code, "store(%s, %zu, ", result->name,
                                   call->placement[i].offset);
    g_string_append_printf(self->code, "blas.%s(", called->name);
    source_line(self, 2, "%s", "");
    for (size_t i = 0, count = 0; i < called->argument_count; i++)
        if (methods_take(call, &called->arguments[i]))
            append_argument(self, &called->arguments[i], count++ == 0);
    g_string_append_c(self->code, ')');
    if (result && result->kind == INDEX && call->empty)
        g_string_append(self->code, " + 1 /* it is -1 for an empty vector */");
    g_string_append(self->code, result ? ")" : "");
}

static void describe(GHashTable *values, const source *from) {
    const blas_case *call = &from->problem->call;
    const char *module = channel_text(from->host, "module");
    const parameter *result = case_single_result(call->function);
    java_describe_numbers(values, call);
    template_set(values, "Library", "%s", channel_text(from->host, "class"));
    template_set(values, "classpath", "%s", source_quoted(channel_text(from->host, "classpath")));
    template_set(values, "module", "%s", module ? phrase("--add-modules %s ", module) : "");
    if (channel_flag(from->host, "native"))
        template_set(values, "property", LUDOVIC_LIBRARY_PROPERTY);
    if (call->breakage)
        template_set(values, "exception", "%s", methods_exception_for(call));
    if (result)
        template_set(values, result->kind == INDEX ? "position" : "number", "yes");
    for (size_t i = 0; i < call->function->argument_count; i++)
        if (methods_passing(call->function, &call->function->arguments[i]) == PASS_BOX)
            template_set(values, "boxes", "yes");
}

#define DEFINE_LANGUAGE(word, ...)                                                                 \
    const language word##_language = {                                                             \
        IN_JAVA(arrays_java_in),                                                                   \
        .syntax = {.scalar_type = source_blas_scalar_type, .append_real = java_append_real},       \
        .call = write_call, .describe = describe};

IMPLEMENTATIONS(DEFINE_LANGUAGE)
