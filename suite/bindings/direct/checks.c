/* Do the header, the library and our table have the same API? */
#include "library.h"
#include "names.h"
#include "scenario.h"
#include "scenarios.h"

DIRECT_SCENARIOS(SCENARIO_DECLARATION)

/* The C API's names that the library, or the one that it wraps, exports. */
static GHashTable *exported(const scenario_context *self) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *core = library_core_path();
    const char *files[] = {library_path(), core};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(link_table) symbols = scenario_symbols(self, files[i]);
        g_autoptr(GList) all = symbols ? g_hash_table_get_keys(symbols->exports) : NULL;
        for (GList *each = all; each; each = each->next)
            if (g_str_has_prefix(each->data, "CLBlast"))
                g_hash_table_add(names, g_strdup(each->data));
    }
    return names;
}

void direct_check_exports(const scenario_context *self) {
    const c_header *header = library_header();
    for (size_t i = 0; i < function_count(); i++)
        scenario_expect(self, library_symbol(function_at(i)->symbol), function_at(i)->symbol,
                        "the library does not export %s", function_at(i)->symbol);
    if (!header)
        return;
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared = names_sorted_keys(header->functions),
                     found = names_sorted_keys(names);
    for (GList *each = declared; each; each = each->next)
        scenario_expect(self, function_has_row(each->data) || library_symbol(each->data),
                        each->data, "the header declares %s, which the library does not export",
                        (char *)each->data);
    for (GList *each = found; each; each = each->next)
        scenario_expect(self, g_hash_table_contains(header->functions, each->data), each->data,
                        "the library exports %s, which the header does not declare",
                        (char *)each->data);
}

void direct_check_coverage(const scenario_context *self) {
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared =
        library_header() ? g_hash_table_get_keys(library_header()->functions) : NULL;
    for (GList *each = declared; each; each = each->next)
        g_hash_table_add(names, g_strdup(each->data));
    g_autoptr(GList) all = names_sorted_keys(names);
    for (GList *each = all; each; each = each->next)
        scenario_expect(
            self, function_has_row(each->data), each->data,
            "this CLBlast has %s, which clblast-conform does not test: its table needs a row",
            (char *)each->data);
}

void direct_check_signatures(const scenario_context *self) {
    const c_header *header = scenario_header(self);
    for (size_t i = 0; header && i < function_count(); i++) {
        const function *called = function_at(i);
        const char *declared = g_hash_table_lookup(header->functions, called->symbol);
        g_autofree char *ours = function_signature(called);
        if (declared)
            scenario_expect(self, g_str_equal(declared, ours), called->symbol,
                            "%s has another signature\n  header:   %s\n  expected: %s",
                            called->symbol, declared, ours);
    }
}
