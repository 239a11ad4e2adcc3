#include "direct_calls.h"
#include "library.h"
#include "scenarios.h"

#include <string.h>

DIRECT_SCENARIOS(SCENARIO_DECLARATION)

static bool open_library(const json_t *setup, G_GNUC_UNUSED GError **error) {
    convention_set_library((scalar_convention)channel_count(setup, "convention"));
    return true;
}

static json_t *calibrate(void *queue) {
    return json_pack("{si}", "convention", convention_probe_library(queue));
}

static void describe(json_t *answer) {
    if (convention_of_library() == ON_STACK)
        json_object_set_new(
            answer, "note",
            json_string("this CLBlast takes complex single scalars on the stack, unlike a build by "
                        "this machine's compiler; direct calls were made to suit it"));
}

static bool has(const function *called) {
    return library_symbol(called->symbol) != NULL;
}

bool direct_constant_named(G_GNUC_UNUSED const char *type, const char *name, int *value) {
    for (const struct direct_constant *each = direct_constants; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            *value = each->value;
            return true;
        }
    }
    return false;
}

static call_result call(const function *called, const call_value *values,
                        G_GNUC_UNUSED const blas_case *whole) {
    return (call_result){.status = direct_forward(function_position(called), values)};
}

const binding_caller direct_caller = {
    .open = open_library,
    .has = has,
    .constant = direct_constant_named,
    .call = call,
    .calibrate = calibrate,
    .describe = describe,
    .header = "clblast_c.h",
    .scenarios = (const scenario_function[]){DIRECT_SCENARIOS(SCENARIO_FUNCTION){0}},
};
