/* Runs at build time. Writes a typed call for each function of the table, and makes the compiler
   check each signature against clblast_c.h. */
#include "c_header.h"
#include "function.h"
#include "text_file.h"

typedef struct {
    GString *code;
    const function *called;
    bool stacked; /* in the convention ON_STACK */
} writer;

static bool is_float2(const function *called, const argument *which) {
    return which->type == ARGUMENT_SCALAR &&
           g_str_equal(function_c_type(called, which), "cl_float2");
}

static bool takes_float2(const function *called) {
    for (size_t i = 0; i < called->argument_count; i++)
        if (is_float2(called, &called->arguments[i]))
            return true;
    return false;
}

static bool is_integer(const argument *which) {
    return which->type == ARGUMENT_OPTION || which->type == ARGUMENT_PRECISION ||
           which->type == ARGUMENT_SIZE;
}

static const char *type_of(const writer *self, const argument *which) {
    return self->stacked && is_float2(self->called, which) ? "stacked_float2"
                                                           : function_c_type(self->called, which);
}

static void append_parameters(const writer *self) {
    g_string_append(self->code, self->called->argument_count ? "(" : "(void");
    for (size_t i = 0; i < self->called->argument_count; i++) {
        const argument *which = &self->called->arguments[i];
        bool points_to_input = which->type == ARGUMENT_SCALARS || which->type == ARGUMENT_SIZES ||
                               which->type == ARGUMENT_STRING || which->type == ARGUMENT_STRINGS;
        g_string_append_printf(self->code, "%s%s%s p%zu", i ? ", " : "",
                               points_to_input ? "const " : "", type_of(self, which), i);
    }
    g_string_append_c(self->code, ')');
}

static void append_call(const writer *self) {
    const function *called = self->called;
    g_string_append_printf(
        self->code,
        "static int call_%s_%d(any_function *entry, G_GNUC_UNUSED const call_value *values) {\n"
        "    typedef CLBlastStatusCode (*signature)",
        called->name, self->stacked);
    append_parameters(self);
    if (!self->stacked)
        g_string_append_printf(self->code,
                               ";\n    _Static_assert(_Generic(&%s, signature: 1, default: 0),\n"
                               "                   \"the row of %s differs from clblast_c.h\")",
                               called->symbol, called->symbol);
    g_string_append(self->code, ";\n    return ((signature)entry)(");
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        g_string_append_printf(
            self->code,
            which->type == ARGUMENT_SCALAR ? "%s*(%s *)values[%zu].pointer"
            : is_integer(which)            ? "%s(%s)values[%zu].integer"
                                           : "%s(%s)values[%zu].pointer",
            i ? ", " : "",
            which->type == ARGUMENT_SCALAR || is_integer(which) ? type_of(self, which) : "void *",
            i);
    }
    g_string_append(self->code, ");\n}\n\n");
}

static void append_bridge(const writer *self) {
    g_string_append_printf(self->code, "static int bridge_%s_%d", self->called->name,
                           self->stacked);
    append_parameters(self);
    g_string_append_printf(self->code, " {\n    return direct_forward(%zu, (call_value[]){",
                           function_position(self->called));
    for (size_t i = 0; i < self->called->argument_count; i++) {
        const argument *which = &self->called->arguments[i];
        g_string_append_printf(self->code, "{%sp%zu}, ",
                               is_integer(which)                ? ""
                               : which->type == ARGUMENT_SCALAR ? ".pointer = &"
                                                                : ".pointer = ",
                               i);
    }
    g_string_append(self->code, "});\n}\n\n");
}

static void append_function(GString *code, GString *table, const function *called) {
    g_string_append(table, "    {");
    for (int stacked = 0; stacked < 2; stacked++) {
        writer one = {code, called, stacked};
        if (!takes_float2(called)) {
            g_string_append_printf(table, "{call_%s_0}, ", called->name);
        } else {
            append_bridge(&one);
            g_string_append_printf(table, "{call_%s_%d, (any_function *)bridge_%s_%d}, ",
                                   called->name, stacked, called->name, stacked);
        }
        if (!stacked || takes_float2(called))
            append_call(&one);
    }
    g_string_append(table, "},\n");
}

int main(int count, char **arguments) {
    g_autoptr(GString) code =
        g_string_new("#include \"direct_calls.h\"\n\n#include <clblast_c.h>\n\n");
    g_autoptr(GString) table =
        g_string_new("const direct_thunk direct_thunks[][CONVENTION_COUNT] = {\n");
    FOR_EACH (const function, called, function_table())
        append_function(code, table, called);
    g_string_append_printf(code, "%s};\n\nconst struct direct_constant direct_constants[] = {\n",
                           table->str);
    g_autoptr(GError) error = NULL;
    g_autoptr(c_header) header = count == 3 ? c_header_read(arguments[2], &error) : NULL;
    g_autoptr(GList) names = header ? names_sorted_keys(header->constants) : NULL;
    for (const GList *name = names; name; name = name->next)
        g_string_append_printf(code, "    {\"%s\", %s},\n", (char *)name->data, (char *)name->data);
    g_string_append(code, "    {NULL, 0}};\n");

    if (header && text_file_write(arguments[1], code->str, code->len, &error))
        return 0;
    g_printerr("%s\n", error ? error->message : "usage: generate_calls OUTPUT.c clblast_c.h");
    return 1;
}
