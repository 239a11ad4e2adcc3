/* Calls in C of functions that are named as in CBLAS or in Fortran. */
#include "language.h"
#include "template.h"

const char *source_blas_scalar_type(const function *called, G_GNUC_UNUSED const argument *which) {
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

static void append_option(const blas_case *call, const blas_dialect *dialect, const argument *which,
                          GString *text) {
    const option_type *type = parameter_option_type(which->parameter->kind);
    size_t value = case_value(call, which);
    if (dialect->fortran)
        g_string_append_printf(text, "\"%c\"", blas_api_letter(which->parameter->kind, value));
    else
        g_string_append(text, text_or(type->cblas_values[value], type->values[value]));
}

static void append_number(const source *self, const blas_dialect *dialect, const argument *which,
                          GString *text) {
    const blas_case *call = &self->problem->call;
    bool is_scalar = which->type == ARGUMENT_SCALAR,
         needs_address = dialect->fortran && blas_api_takes_by_value(call->function, which);
    if (needs_address)
        g_string_append_printf(text, "&(%s){", is_scalar ? "real" : "integer");
    if (is_scalar)
        source_append_scalars(self, which, text);
    else
        g_string_append_printf(text, "%td", case_passed_broken(call, which));
    g_string_append_printf(text, "%s /* %s%s */", needs_address ? "}" : "", which->name,
                           call->breakage && call->broken == which ? ", INVALID" : "");
}

static void append_argument(const source *self, const blas_dialect *dialect, const argument *which,
                            GString *text) {
    const blas_case *call = &self->problem->call;
    if (which->type == ARGUMENT_BUFFER)
        (blas_dialect_takes_by_value(dialect, call->function, which)
             ? append_element
             : append_place)(text, call, which);
    else if (which->type == ARGUMENT_OPTION && !(call->breakage && call->broken == which))
        append_option(call, dialect, which, text);
    else
        append_number(self, dialect, which, text);
}

static const char *complex_type(const function *called) {
    return phrase("%s _Complex", called->precision->component_c_type);
}

static const argument *single_result(const function *called) {
    for (const argument *each = called->arguments;
         each < called->arguments + called->argument_count; each++)
        if (each->type == ARGUMENT_BUFFER && each->parameter == case_single_result(called))
            return each;
    return NULL;
}

/* An array of argument, in the order of the call. NULL stands for the length of a Fortran text. */
static GPtrArray *passed_arguments(const blas_dialect *dialect, const function *called) {
    GPtrArray *all = g_ptr_array_new();
    for (size_t i = 0; i < called->argument_count; i++)
        if (blas_dialect_takes(dialect, called, &called->arguments[i]))
            g_ptr_array_add(all, (argument *)&called->arguments[i]);
    for (guint i = 0, count = all->len; dialect->fortran && i < count; i++)
        if (((const argument *)all->pdata[i])->type == ARGUMENT_OPTION)
            g_ptr_array_add(all, NULL);
    if (single_result(called) && !blas_dialect_returns_result(dialect, called))
        g_ptr_array_insert(all, dialect->fortran ? 0 : -1, (argument *)single_result(called));
    return all;
}

void source_blas_call(const source *self, const blas_dialect *dialect) {
    const blas_case *call = &self->problem->call;
    const function *called = call->function;
    const argument *result =
        blas_dialect_returns_result(dialect, called) ? single_result(called) : NULL;
    if (result) {
        g_string_append(self->code, blas_api_returns_result(called)
                                        ? "*("
                                        : phrase("*(%s *)(", complex_type(called)));
        append_place(self->code, call, result);
        g_string_append(self->code, ") = ");
    }
    g_string_append_printf(self->code, "%s(", blas_dialect_symbol(dialect, called));
    source_line(self, 2, "%s", "");
    g_autoptr(GPtrArray) passed = passed_arguments(dialect, called);
    for (guint i = 0; i < passed->len; i++) {
        g_autoptr(GString) text = g_string_new(passed->pdata[i] ? "" : "1");
        if (passed->pdata[i])
            append_argument(self, dialect, passed->pdata[i], text);
        source_item(self, i ? "," : "", text->str);
    }
    bool counts_from_one = dialect->fortran && result && result->parameter->kind == INDEX;
    g_string_append(self->code, counts_from_one && !call->empty ? ") - 1" : ")");
}

static const char *type_of(const blas_dialect *dialect, const function *called,
                           const argument *which) {
    if (!which)
        return "size_t";
    if (!blas_dialect_takes_by_value(dialect, called, which))
        return which->type == ARGUMENT_BUFFER && which->parameter->role & OUT ? "void *"
                                                                              : "const void *";
    return which->type == ARGUMENT_OPTION ? "int"
           : which->type == ARGUMENT_SIZE ? "integer"
                                          : "real";
}

void source_blas_prototype(const source *self, const blas_dialect *dialect, GString *text) {
    const function *called = self->problem->call.function;
    const char *returned = !blas_dialect_returns_result(dialect, called) ? "void"
                           : case_single_result(called)->kind == INDEX   ? "integer"
                           : !blas_api_returns_result(called)            ? complex_type(called)
                           : blas_dialect_widens_result(dialect, called) ? "double"
                                                                         : "real";
    source into = *self;
    into.code = text;
    g_string_append_printf(text, "%s %s(", returned, blas_dialect_symbol(dialect, called));
    g_autoptr(GPtrArray) passed = passed_arguments(dialect, called);
    for (guint i = 0; i < passed->len; i++)
        source_item(&into, i ? "," : "", type_of(dialect, called, passed->pdata[i]));
    g_string_append(text, ");");
}

void source_expect_xerbla(GHashTable *values, const source *self) {
    bool refuses = self->problem->call.breakage;
    template_set(values, "status_wanted", refuses ? "a call" : "no call");
    template_set(values, "status_test", refuses ? "refused" : "!refused");
}
