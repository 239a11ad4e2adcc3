/* Standalone programs in C that call the Netlib API. They use CBLAS's names wherever it has one, so
   that they can be tried with another BLAS too. */
#include "language.h"

#include "functions.h"
#include "parts_in_c.h"
#include "program_for_netlib.h"

static const char *scalar_type(const function *called, G_GNUC_UNUSED const argument *which) {
    return called->precision->component_c_type;
}

/* A pointer to the operand's first element. */
static void append_place(GString *text, const blas_case *call, const argument *which) {
    size_t offset = storage_of(call, which->operand).offset;
    if (which->parameter->kind == INDEX)
        g_string_append(text, "(int *)");
    else
        offset *= call->function->precision->components;
    g_string_append_printf(text, "%s.array", which->parameter->name);
    if (offset)
        g_string_append_printf(text, " + %zu", offset);
}

static void append_element(GString *text, const blas_case *call, const argument *which) {
    append_place(g_string_append(text, "*("), call, which);
    g_string_append_c(text, ')');
}

static void append_argument(const source *self, const argument *which, GString *text) {
    const blas_case *call = &self->problem->call;
    bool is_broken = call->breakage && call->broken == which;
    if (which->type == ARGUMENT_BUFFER && netlib_takes_by_value(call->function, which)) {
        append_element(text, call, which);
    } else if (which->type == ARGUMENT_BUFFER) {
        append_place(text, call, which);
    } else if (which->type == ARGUMENT_OPTION && !is_broken) {
        const option_type *type = parameter_option_type(which->parameter->kind);
        size_t value = case_value(call, which);
        g_string_append(text, type->cblas_values[value] ? type->cblas_values[value]
                                                        : type->values[value]);
    } else {
        if (which->type == ARGUMENT_SCALAR)
            source_append_scalars(self, which, text);
        else
            g_string_append_printf(text, "%td", case_passed_broken(call, which));
        g_string_append_printf(text, " /* %s%s */", which->name, is_broken ? ", INVALID" : "");
    }
}

static void call(const source *self, const function *called) {
    const argument *result = NULL;
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->arguments[i].type == ARGUMENT_BUFFER &&
            !netlib_takes(called, &called->arguments[i]))
            result = &called->arguments[i];
    if (result && netlib_returns_result(called)) {
        append_element(self->code, &self->problem->call, result);
        g_string_append(self->code, " = ");
    }
    g_string_append_printf(self->code, "%s(", netlib_symbol(called));
    source_line(self, 2, "%s", "");
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < called->argument_count; i++)
        if (netlib_takes(called, &called->arguments[i])) {
            const char *separator = text->len ? "," : "";
            append_argument(self, &called->arguments[i], g_string_truncate(text, 0));
            source_item(self, separator, text->str);
        }
    if (result && !netlib_returns_result(called)) {
        append_place(g_string_truncate(text, 0), &self->problem->call, result);
        source_item(self, ",", text->str);
    }
    g_string_append_c(self->code, ')');
}

static void describe(GHashTable *values, const blas_case *made) {
    template_set(values, "status_wanted", made->breakage ? "a call" : "no call");
    template_set(values, "status_test", made->breakage ? "refused" : "!refused");
}

const language netlib_language = {
    .parts = {arrays_c_in, checks_c_in, run_c_in},
    STATEMENTS_IN_C,
    .syntax = {.scalar_type = scalar_type,
               .append_real = source_append_real_in_c,
               .complex_alone = "(const @type@[]){@items@}"},
    .call = call,
    .describe = describe,
};
