/* Calls the cblas_ functions of the library under test, which has OpenBLAS's names. */
#include "../direct/direct_calls.h"
#include "blas_api.h"
#include "catching.h"
#include "foreign_call.h"
#include "library.h"
#include "linkage.h"
#include "netlib_caller.h"
#include "scenarios.h"

NETLIB_SCENARIOS(SCENARIO_DECLARATION)

/* For each function of the table; NULL where the library has none. */
static void **entries;

/* A search of the library goes on into those that it needs, and one of them may be a BLAS. */
void *netlib_entry(const char *symbol) {
    void *entry = library_symbol(symbol);
    g_autofree char *file = entry ? dynamic_file_of(entry) : NULL, *core = library_core_path();
    return file && (g_str_equal(file, library_path()) || g_str_equal(file, core)) ? entry : NULL;
}

static bool open_api(const json_t *setup, GError **error) {
    entries = g_renew(void *, entries, function_count());
    bool any = false;
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        entries[i] = blas_api_in_netlib(called) ? netlib_entry(blas_api_c_name(called)) : NULL;
        any |= entries[i] != NULL;
    }
    if (!any)
        return fail(error, "this CLBlast was built without its Netlib API (-DNETLIB=ON)");
    g_setenv("CLBLAST_PLATFORM", phrase("%zu", channel_count(setup, "platform")), true);
    g_setenv("CLBLAST_DEVICE", phrase("%zu", channel_count(setup, "device")), true);
    return catching_prepare(channel_text(setup, "home"), error);
}

static void describe(json_t *answer) {
    g_autofree char *files = linkage_files_of(entries, function_count());
    channel_set(answer, "calls", files);
    if (library_symbol("clblast_conform_netlib_stand_in"))
        channel_set(answer, "note",
                    "the Netlib API here is a stand-in from the tests of "
                    "clblast-conform, and not CLBlast's own");
}

static bool has(const function *called) {
    return entries[function_position(called)] != NULL;
}

static call_result call(const function *called, const call_value *values,
                        G_GNUC_UNUSED const blas_case *whole) {
    return foreign_call(entries[function_position(called)], &(blas_dialect){0}, true, called,
                        values);
}

const binding_caller netlib_caller = {
    .open = open_api,
    .has = has,
    /* A drop-in's users have the numbers of cblas.h, which are also the C API's. CBLAS has no
     kernel mode, and CLBlast's header for this API is not installed everywhere. */
    .constant = direct_constant_named,
    .call = call,
    .describe = describe,
    .header = "clblast_netlib_c.h",
    .scenarios = (const scenario_function[]){NETLIB_SCENARIOS(SCENARIO_FUNCTION){0}},
};
