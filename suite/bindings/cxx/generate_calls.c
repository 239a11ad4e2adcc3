/* Runs at build time. Writes a call of clblast.h for each function of the table. Each is declared
   again from its row, as a weak symbol: the compiler then checks the row against the header, and
   the module loads with a library that lacks some. */
#include "spelling.h"
#include "text_file.h"

/* One template serves GEMM with and without a temporary buffer. */
static bool omits_temporary(const function *called) {
    return g_str_equal(called->family, "gemm");
}

static void append_declaration(GString *code, const function *called) {
    g_string_append_printf(code, "%s[[gnu::weak]] StatusCode %s(",
                           called->precision ? "template <> " : "", cxx_function_name(called));
    for (size_t i = 0; i < called->argument_count; i++)
        g_string_append_printf(code, "%s%s", i ? ", " : "",
                               cxx_type(called, &called->arguments[i]));
    g_string_append(code, omits_temporary(called) ? ", cl_mem);\n" : ");\n");
}

static void append_argument(GString *code, const function *called, size_t position) {
    const argument *which = &called->arguments[position];
    const char *type = cxx_type(called, which);
    if (which->type == ARGUMENT_OPTION || which->type == ARGUMENT_SIZE)
        g_string_append_printf(code, "%s(values[%zu].integer)", type, position);
    else if (which->type == ARGUMENT_SCALAR || which->type == ARGUMENT_SIZE_OUT)
        g_string_append_printf(code, "*static_cast<%s *>(values[%zu].pointer)",
                               which->type == ARGUMENT_SCALAR ? type : "size_t", position);
    else
        g_string_append_printf(code, "static_cast<%s>(values[%zu].pointer)", type, position);
}

static void append_row(GString *table, const function *called) {
    const char *name = cxx_function_name(called);
    g_string_append_printf(table,
                           "    {reinterpret_cast<const void *>(&%s),\n"
                           "     []([[maybe_unused]] const call_value *values) { return int(%s(",
                           name, name);
    for (size_t i = 0; i < called->argument_count; i++) {
        g_string_append(table, i ? ", " : "");
        append_argument(table, called, i);
    }
    g_string_append(table, ")); }},\n");
}

static void append_constants(GString *code) {
    g_string_append(code, "const cxx_constant conform_cxx_constants[] = {\n");
    for (parameter_kind kind = LAYOUT; parameter_is_option(kind); kind++) {
        const option_type *option = parameter_option_type(kind);
        for (size_t i = 0; option->words[i]; i++)
            g_string_append_printf(code, "    {\"%s\", int(%s)},\n", option->values[i],
                                   cxx_enumerator(option->type, option->values[i]));
    }
    g_string_append(code, "    {nullptr, 0}};\n");
}

int main(int count, char **arguments) {
    g_autoptr(GString) code = g_string_new("#include \"module.h\"\n\n#include <clblast.h>\n\n"
                                           "#include <complex>\n\nnamespace clblast {\n");
    g_autoptr(GString) table = g_string_new("const cxx_function conform_cxx_functions[] = {\n");
    FOR_EACH (const function, called, function_table()) {
        if (called == function_find("overrideparameters")) {
            g_string_append(table, "    {override_address(), override_parameters},\n");
            continue;
        }
        if (!called->size_query)
            append_declaration(code, called);
        append_row(table, called);
    }
    g_string_append_printf(code, "}\nusing namespace clblast;\n\n%s};\n\n", table->str);
    append_constants(code);

    g_autoptr(GError) error = NULL;
    if (count == 2 && text_file_write(arguments[1], code->str, code->len, &error))
        return 0;
    g_printerr("%s\n", error ? error->message : "usage: generate_calls OUTPUT.cpp");
    return 1;
}
