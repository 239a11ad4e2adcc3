#include "provenance.h"

#include "system.h"
#include "tested_library.h"
#include "workspace.h"

/* Of the files' contents, one after another; NULL unless all can be read. */
static char *checksum_of(const char *const *paths) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const char *const *path = paths; *path; path++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(*path, false, NULL);
        if (!file)
            return NULL;
        g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
    }
    return paths[0] ? g_strdup(g_checksum_get_string(sum)) : NULL;
}

/* The ids of tuning tests hold their sets' values, so they stand for the files too. */
static char *checksum_of_plan(const run_request *request) {
    g_autoptr(GPtrArray) tests = run_whole_plan(request);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    FOR_EACH_IN (const test, each, tests)
        g_ptr_array_add(ids, each->id);
    names_sort(ids);
    g_ptr_array_add(ids, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)ids->pdata);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static void add_binding(suite_result *suite, const binding *about, const found_binding *found,
                        const char *library_checksum) {
    if (!found->loaded)
        return;
    g_autofree char *checksum = checksum_of((const char *[]){found->native_file, NULL});
    if (about->product_key)
        suite_add_once(suite, binding_property(about->product_key, "digest"), checksum);
    if (g_strcmp0(found->own_library_digest, library_checksum) != 0)
        suite_add_property(suite, PROPERTY_JAR_CLBLAST, found->own_library_warning);
}

/* A wrapper's behaviour is also that of the library that it wraps. */
char *provenance_library_digest(const target *tested) {
    const char *loaded = channel_text(tested->loaded, "library"),
               *core = channel_text(tested->loaded, "core");
    return checksum_of((const char *[]){loaded, g_strcmp0(loaded, core) ? core : NULL, NULL});
}

void provenance_report(const run_request *request, report *results) {
    const target *tested = request->tested;
    g_autofree char *library = provenance_library_digest(tested),
                    *defects = defects_checksum(tested->defects), *plan = checksum_of_plan(request);
    FOR_EACH_IN (suite_result, suite, results->suites) {
        suite_add_property(suite, library_property(tested->kind, "digest"), library);
        suite_add_property(suite, PROPERTY_DEFECTS_DIGEST, defects);
        suite_add_property(suite, PROPERTY_PLAN_DIGEST, plan);
        FOR_EACH_BINDING (id)
            add_binding(suite, bindings[id], &tested->bindings[id], library);
    }
}

char *provenance_circumstances(const suite_result *suite) {
    static const char *const names[] = {PROPERTY_CLBLAST_DIGEST,
                                        PROPERTY_PLAN_DIGEST,
                                        PROPERTY_DATABASE,
                                        "device",
                                        "platform",
                                        "driver",
                                        "tier",
                                        "seed",
                                        "shard",
                                        "selection",
                                        "fast_compile",
                                        "build_options"};
    g_autofree char *worker =
        checksum_of((const char *[]){workspace_installed("worker" SYSTEM_PROGRAM_SUFFIX), NULL});
    GString *text = g_string_new(worker);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_printf(text, "\n%s", suite_property_or(suite, names[i], ""));
    return g_string_free(text, false);
}
