/* Do the header, the library and our table have the same API? */
#include "case_builder.h"
#include "describe.h"
#include "library.h"
#include "names.h"
#include "scenario.h"
#include "worker.h"

/* The C API's names that the library, or the one that it wraps, exports. */
static GHashTable *exported(const scene *self) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *core = library_core_path();
    const char *files[] = {library_path(), core};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(elf_symbols) symbols = scene_symbols(self, files[i]);
        g_autoptr(GList) all = symbols ? g_hash_table_get_keys(symbols->exports) : NULL;
        for (GList *each = all; each; each = each->next)
            if (g_str_has_prefix(each->data, "CLBlast"))
                g_hash_table_add(names, g_strdup(each->data));
    }
    return names;
}

static void library_exports(const scene *self) {
    const c_header *header = worker_header();
    for (size_t i = 0; i < function_count(); i++)
        scene_expect(self, library_symbol(function_at(i)->symbol), function_at(i)->symbol,
                     "the library does not export %s", function_at(i)->symbol);
    if (!header)
        return;
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared = names_sorted_keys(header->functions),
                     found = names_sorted_keys(names);
    for (GList *each = declared; each; each = each->next)
        scene_expect(self, describe_has_row(each->data) || library_symbol(each->data), each->data,
                     "the header declares %s, which the library does not export",
                     (char *)each->data);
    for (GList *each = found; each; each = each->next)
        scene_expect(self, g_hash_table_contains(header->functions, each->data), each->data,
                     "the library exports %s, which the header does not declare",
                     (char *)each->data);
}

static void coverage(const scene *self) {
    g_autoptr(GHashTable) names = exported(self);
    g_autoptr(GList) declared =
        worker_header() ? g_hash_table_get_keys(worker_header()->functions) : NULL;
    for (GList *each = declared; each; each = each->next)
        g_hash_table_add(names, g_strdup(each->data));
    g_autoptr(GList) all = names_sorted_keys(names);
    for (GList *each = all; each; each = each->next)
        scene_expect(
            self, describe_has_row(each->data), each->data,
            "this CLBlast has %s, which clblast-conform does not test: its table needs a row",
            (char *)each->data);
}

static void header_signatures(const scene *self) {
    const c_header *header = scene_header(self);
    for (size_t i = 0; header && i < function_count(); i++) {
        const function *called = function_at(i);
        const char *declared = g_hash_table_lookup(header->functions, called->symbol);
        g_autofree char *ours = describe_signature(called);
        if (declared)
            scene_expect(self, g_str_equal(declared, ours), called->symbol,
                         "%s has another signature\n  header:   %s\n  expected: %s", called->symbol,
                         declared, ours);
    }
}

/* Staging a call with a temporary buffer compares the size that the binding gets with the direct
 * one. */
static void out_parameters(const scene *self) {
    const place *where = worker_place(self->result);
    blas_case sized = scene_case("sgemmwithtempbuffer", 0), with_event = scene_case("saxpy", 0);
    sized.tuning = g_intern_static_string(ALWAYS_TILED);
    with_event.event = EVENT_HELD;
    if (where) {
        scene_execute(self, where, &sized, "a size through the binding");
        scene_execute(self, where, &with_event, "an event through the binding");
    }
}

const scenario_code api_scenarios[] = {
    {"api.exports", library_exports, "direct"},
    {"api.coverage", coverage},
    {"api.signatures", header_signatures, "direct"},
    {"api.out_parameters", out_parameters},
    {NULL},
};
