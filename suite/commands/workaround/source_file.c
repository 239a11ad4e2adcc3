#include "source_file.h"

#include "names.h"
#include "template.h"
#include "workaround_templates.h"

static const source_dialect dialects[] = {
    {BINDING_DIRECT, "SDCZH", workarounds_c_in, "//", "    ", "{", "{", "}", "{", "}", "{", "{"},
    {BINDING_JNI, "SDCZ", workarounds_java_in, "//", "        ", "new String[] {", "new int[] {",
     "}", "{", ")", "new Kernel(", "new Device("},
    {BINDING_PYTHON, "SDCZH", workarounds_py_in, "#", "    ", "[", "[", "]", "[", ")", "(", "("},
};

const source_dialect *source_dialect_named(const char *name, GError **error) {
    const char *names[G_N_ELEMENTS(dialects) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
        names[i] = bindings[dialects[i].through]->language;
    int position = names_choose("language", names, name, error);
    return position < 0 ? NULL : &dialects[position];
}

/* An octal escape is one byte in all three languages, and nothing that is left can end a string. */
static void append_string(GString *code, const char *text) {
    g_string_append_c(code, '"');
    for (const char *each = text; *each; each++) {
        if (g_ascii_isprint(*each) && !strchr("\"\\?", *each))
            g_string_append_c(code, *each);
        else
            g_string_append_printf(code, "\\%03o", (unsigned char)*each);
    }
    g_string_append_c(code, '"');
}

/* A backslash continues a line in C, as does a trigraph, and begins an escape in Java. */
static char *as_comment(const source_dialect *dialect, const char *text) {
    g_autofree char *safe = text_substitute(text, "[^\\n -~]|\\\\|\\?(?=\\?)", "_");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(safe), "\n", -1);
    GString *code = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        g_string_append_printf(code, "%s%s%s%s", line == lines ? "" : "\n", dialect->comment,
                               **line ? " " : "", *line);
    return g_string_free(code, false);
}

static void begin_row(const source_dialect *dialect, GString *code, const char *opening) {
    g_string_append_printf(code, "\n%s%s", dialect->indent, opening);
}

static char *columns_text(const source_dialect *dialect, const device_rows *table) {
    GString *code = g_string_new(NULL);
    FOR_EACH_IN (const tuning_set, column, table->columns) {
        begin_row(dialect, code, dialect->open_column);
        append_string(code, column->kernel->name);
        g_string_append_printf(code, ", %d, %s", column->precision->code, dialect->open_names);
        for (const tunable *each = column->kernel->tunables; each->name; each++) {
            g_string_append(code, each == column->kernel->tunables ? "" : ", ");
            append_string(code, each->name);
        }
        g_string_append_printf(code, "%s%s,", dialect->close_list, dialect->close_row);
    }
    return g_string_free(code, false);
}

static char *sets_text(const source_dialect *dialect, const device_rows *table) {
    GString *code = g_string_new(NULL);
    for (guint i = 0; i < table->sets->len; i++) {
        const tuning_set *set = table->sets->pdata[i];
        begin_row(dialect, code, dialect->open_row);
        for (size_t j = 0; set->kernel->tunables[j].name; j++)
            g_string_append_printf(code, "%s%zu", j ? ", " : "", set->values[j]);
        g_string_append_printf(code, "%s,  %s %u: %s", dialect->close_list, dialect->comment, i,
                               workaround_set_title(set));
    }
    return g_string_free(code, false);
}

static char *rows_text(const source_dialect *dialect, const device_rows *table) {
    GString *code = g_string_new(NULL);
    FOR_EACH_IN (const device_row, row, table->rows) {
        const char *parts[] = {row->who.type, row->who.vendor, row->who.architecture,
                               row->who.name};
        begin_row(dialect, code, dialect->open_device);
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            append_string(code, parts[i]);
            g_string_append(code, ", ");
        }
        g_string_append(code, dialect->open_numbers);
        for (guint i = 0; i < row->cells->len; i++) {
            int cell = g_array_index(row->cells, int, i);
            g_string_append(code, i ? ", " : "");
            if (cell < 0)
                g_string_append(code, cell == CELL_NO_ENTRY ? "NEXT" : "KEEP");
            else
                g_string_append_printf(code, "%d", cell);
        }
        g_string_append_printf(code, "%s%s,", dialect->close_list, dialect->close_row);
    }
    return g_string_free(code, false);
}

static char *aliases_text(const source_dialect *dialect, const identity_alias *aliases) {
    GString *code = g_string_new(NULL);
    for (const identity_alias *each = aliases; each->said; each++) {
        begin_row(dialect, code, dialect->open_row);
        append_string(code, each->said);
        append_string(g_string_append(code, ", "), each->listed);
        g_string_append_printf(code, "%s,", dialect->close_list);
    }
    return g_string_free(code, false);
}

char *source_file(const source_dialect *dialect, const char *comment, const device_rows *table) {
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(values, "comment", as_comment(dialect, comment));
    g_hash_table_insert(values, "kernels", columns_text(dialect, table));
    g_hash_table_insert(values, "sets", sets_text(dialect, table));
    g_hash_table_insert(values, "devices", rows_text(dialect, table));
    g_hash_table_insert(values, "vendors", aliases_text(dialect, identity_vendor_aliases));
    g_hash_table_insert(values, "architectures",
                        aliases_text(dialect, identity_architecture_aliases));
    template_set(values, "columns", "%u", MAX(table->columns->len, 1));
    template_set(values, "most_parameters", "%d", MAX_TUNABLES);
    template_set(values, "name_length", "%d", IDENTITY_NAME_LENGTH);
    template_set(values, "name_noise", IDENTITY_NAME_NOISE);
    template_set(values, "next", "%d", CELL_NO_ENTRY);
    template_set(values, "keep", "%d", CELL_LEAVE_ALONE);
    return template_fill((const char *)dialect->pattern, values);
}
