/* Calls the cblas_ functions of the library under test, which has OpenBLAS's names. */
#include "call.h"
#include "catching.h"
#include "functions.h"
#include "library.h"
#include "linkage.h"
#include "netlib_caller.h"
#include "scenarios.h"

NETLIB_SCENARIOS(SCENARIO_DECLARATION)

extern const binding_caller direct_caller;

/* For each function of the table; NULL where the library has none. */
static void **entries;

/* A search of the library goes on into those that it needs, and one of them may be a BLAS. */
void *netlib_entry(const char *symbol) {
    void *entry = library_symbol(symbol);
    g_autofree char *file = entry ? dynamic_file_of(entry) : NULL, *core = library_core_path();
    return file && (g_str_equal(file, library_path()) || g_str_equal(file, core)) ? entry : NULL;
}

static void choose(const char *variable, size_t position) {
    g_autofree char *number = g_strdup_printf("%zu", position);
    g_setenv(variable, number, true);
}

static bool open_api(const json_t *setup, GError **error) {
    entries = g_renew(void *, entries, function_count());
    bool any = false;
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        entries[i] = netlib_offers(called) ? netlib_entry(netlib_symbol(called)) : NULL;
        any |= entries[i] != NULL;
    }
    if (!any)
        return fail(error, "this CLBlast was built without its Netlib API (-DNETLIB=ON)");
    choose("CLBLAST_PLATFORM", channel_count(setup, "platform"));
    choose("CLBLAST_DEVICE", channel_count(setup, "device"));
    return catching_prepare(channel_text(setup, "home"), error);
}

static void describe(json_t *answer) {
    g_autofree char *files = linkage_files_of(entries, function_count());
    json_object_set_new(answer, "calls", channel_string(files));
    if (library_symbol("clblast_conform_netlib_stand_in"))
        json_object_set_new(answer, "note",
                            json_string("the Netlib API here is a stand-in from the tests of "
                                        "clblast-conform, and not CLBlast's own"));
}

static bool has(const function *called) {
    return entries[function_position(called)] != NULL;
}

/* A drop-in's users have the numbers of cblas.h, which are also the C API's. CBLAS has no kernel
   mode, and CLBlast's header for this API is not installed everywhere. */
static bool constant(const char *type, const char *name, int *value) {
    return direct_caller.constant(type, name, value);
}

static call_result call(const function *called, const call_value *values,
                        G_GNUC_UNUSED const blas_case *whole) {
    return netlib_call(entries[function_position(called)], called, values);
}

const binding_caller netlib_caller = {
    .open = open_api,
    .has = has,
    .constant = constant,
    .call = call,
    .in_threads = caller_in_threads,
    .describe = describe,
    .header = "clblast_netlib_c.h",
    .scenarios = (const scenario_function[]){NETLIB_SCENARIOS(SCENARIO_FUNCTION){0}},
};
