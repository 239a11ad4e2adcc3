/* Do the header, the library and our table have the same API? */
#include "library.h"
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
        g_autoptr(GPtrArray) own =
            symbols ? names_keys(symbols->exports, "CLBlast") : g_ptr_array_new();
        FOR_EACH_IN (const char, name, own)
            g_hash_table_add(names, g_strdup(name));
    }
    return names;
}

void direct_check_exports(const scenario_context *self) {
    const c_header *header = library_header();
    FOR_EACH (const function, called, function_table())
        scenario_expect(self, library_symbol(called->symbol), called->symbol,
                        "the library does not export %s", called->symbol);
    if (!header)
        return;
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GPtrArray) declared = names_keys(header->functions, ""),
                         found = names_keys(names, "");
    FOR_EACH_IN (const char, name, declared)
        scenario_expect(self, function_has_row(name) || library_symbol(name), name,
                        "the header declares %s, which the library does not export", name);
    FOR_EACH_IN (const char, name, found)
        scenario_expect(self, g_hash_table_contains(header->functions, name), name,
                        "the library exports %s, which the header does not declare", name);
}

void direct_check_coverage(const scenario_context *self) {
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared =
        library_header() ? g_hash_table_get_keys(library_header()->functions) : NULL;
    for (GList *each = declared; each; each = each->next)
        g_hash_table_add(names, g_strdup(each->data));
    g_autoptr(GPtrArray) all = names_keys(names, "");
    FOR_EACH_IN (const char, name, all)
        scenario_expect(
            self, function_has_row(name), name,
            "this CLBlast has %s, which clblast-conform does not test: its table needs a row",
            name);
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
