#include "allowance.h"
#include "dynamic.h"
#include "files.h"
#include "interface.h"
#include "libraries.h"
#include "library.h"

/* A library's own functions have the affixes of its C names, which lack Fortran's underscore. */
static const char *own_name(const blas_dialect *dialect, const char *name) {
    const char *suffix = dialect->suffix + (dialect->fortran && *dialect->suffix == '_'),
               *affixed = phrase("%s%s%s", dialect->prefix, name, suffix);
    return library_symbol(affixed) ? affixed : name;
}

static void *own_symbol(const blas_dialect *dialect, const char *name) {
    return library_symbol(own_name(dialect, name));
}

static const char *loaded_files(void) {
    g_auto(GStrv) files = dynamic_loaded_files();
    g_autoptr(GString) names = g_string_new(NULL);
    for (char **file = files; *file; file++)
        text_join(names, "\n", "%s", files_name(text_or(interned(files_real_path(*file)), "")));
    return g_intern_string(names->str);
}

static const char *whole_answer(const blas_dialect *dialect, const library_query *query) {
    union {
        void *address;
        const char *(*text)(void);
        void (*into)(char *, int);
        const char *(*name)(int);
        int (*number)(void);
    } asked = {query->symbol ? own_symbol(dialect, query->symbol) : NULL},
      counted = {query->number ? own_symbol(dialect, query->number) : NULL};
    char buffer[256] = "";
    if (query->how == ASK_FILES)
        return loaded_files();
    if (!asked.address || query->how == ASK_FUNCTION)
        return asked.address ? asked.text() : NULL;
    if (query->how == ASK_BY_NUMBER)
        return counted.address ? asked.name(counted.number()) : NULL;
    asked.into(buffer, sizeof buffer - 1);
    return g_intern_string(buffer);
}

static const char *answer_to(const blas_dialect *dialect, const library_query *query) {
    const char *whole = whole_answer(dialect, query);
    return whole && query->pattern ? interned(text_capture(whole, query->pattern, "\\1")) : whole;
}

static json_t *set_numbers(const blas_dialect *dialect, const library_row *row) {
    enum { MOST_SETS = 100 };
    json_t *numbers = json_object();
    const char *(*name_of)(int) = NULL, *name = NULL;
    *(void **)&name_of = row->last_numbered ? own_symbol(dialect, row->current_set.symbol) : NULL;
    for (int i = 0; name_of && i < MOST_SETS && g_strcmp0(name, row->last_numbered) != 0; i++)
        json_object_set_new(numbers, name = name_of(i), json_integer(i));
    return numbers;
}

static const library_row *recognise(const blas_dialect *dialect) {
    FOR_EACH_LIBRARY (row)
        if (row->symbol ? own_symbol(dialect, row->symbol) != NULL
                        : row->real_name && names_glob(row->real_name, files_name(library_path())))
            return row;
    return library_row_named(NULL);
}

void identity_describe(const blas_dialect *dialect, json_t *answer) {
    const library_row *row = recognise(dialect);
    channel_set(answer, "kind", row->key);
    channel_set(answer, "release", answer_to(dialect, &row->version));
    channel_set(answer, "kernel_set", answer_to(dialect, &row->current_set));
    if (row->threads_setter)
        json_object_set_new(
            answer, "threads",
            json_pack("{ss ss si}", "setter", own_name(dialect, row->threads_setter), "variable",
                      row->threads_variable, "most",
                      row->spins ? (int)allowance_processors() : CASE_MOST_THREADS));
    json_object_set_new(answer, "set_numbers", set_numbers(dialect, row));
}
