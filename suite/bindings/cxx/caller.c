/* Calls the C++ API through cxx.so, which the loader binds to the library under test. */
#include "catching.h"
#include "cxx_caller.h"
#include "library.h"
#include "library_output.h"
#include "linkage.h"
#include "scenarios.h"
#include "spelling.h"

CXX_SCENARIOS(SCENARIO_DECLARATION)

static const cxx_function *functions, *retrieval;
static const cxx_constant *constants;
static const cxx_tuner *tuners;

const cxx_function *cxx_retrieval(void) {
    return retrieval;
}

const cxx_tuner *cxx_tuners(void) {
    return tuners;
}

static bool verify(const cxx_function *bound, GError **error) {
    const char *symbol = bound->address ? dynamic_name_of(bound->address) : NULL;
    if (!bound->address || (symbol && library_symbol(symbol) == bound->address))
        return true;
    g_autofree char *file = dynamic_file_of(bound->address);
    return fail(error, "calls of the C++ API would go to %s, not to %s", file, library_path());
}

static bool open_module(const json_t *setup, GError **error) {
    const char *home = channel_text(setup, "home");
    dynamic_library *module =
        catching_prepare(home, error) ? catching_load_module(home, "cxx.so", error) : NULL;
    if (!module)
        return false;
    functions = dynamic_symbol(module, "conform_cxx_functions");
    constants = dynamic_symbol(module, "conform_cxx_constants");
    retrieval = dynamic_symbol(module, "conform_cxx_retrieval");
    tuners = dynamic_symbol(module, "conform_cxx_tuners");
    bool any = false;
    for (size_t i = 0; i < function_count(); i++) {
        any |= functions[i].address != NULL;
        if (!verify(&functions[i], error))
            return false;
    }
    return any ? verify(retrieval, error)
               : fail(error, "this CLBlast exports none of the functions of clblast.h");
}

static void describe(json_t *answer) {
    g_autofree void **addresses = g_new(void *, function_count());
    for (size_t i = 0; i < function_count(); i++)
        addresses[i] = (void *)functions[i].address;
    g_autofree char *files = linkage_files_of(addresses, function_count());
    channel_set(answer, "calls", files);
}

static bool has(const function *called) {
    return functions[function_position(called)].address != NULL;
}

static bool constant(G_GNUC_UNUSED const char *type, const char *name, int *value) {
    const cxx_constant *each = constants;
    while (each->name && !g_str_equal(each->name, name))
        each++;
    *value = each->value;
    return each->name != NULL;
}

typedef struct {
    const cxx_function *called;
    const call_value *values;
    int status;
} attempt;

static void make_attempt(void *pointer) {
    attempt *self = pointer;
    self->status = self->called->call(self->values);
}

call_result cxx_call(const cxx_function *called, const call_value *values) {
    attempt made = {.called = called, .values = values};
    char *exception = catching_run(make_attempt, &made);
    return library_output_end_call((call_result){.status = made.status, .exception = exception});
}

static call_result call(const function *called, const call_value *values,
                        G_GNUC_UNUSED const blas_case *whole) {
    return cxx_call(&functions[function_position(called)], values);
}

const binding_caller cxx_caller = {
    .open = open_module,
    .has = has,
    .constant = constant,
    .call = call,
    .describe = describe,
    .header = "clblast.h",
    .spelling = cxx_enumerator,
    .scenarios = (const scenario_function[]){CXX_SCENARIOS(SCENARIO_FUNCTION){0}},
};
