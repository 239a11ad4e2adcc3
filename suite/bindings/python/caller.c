/* Calls through pyclblast, in the interpreter that this worker runs in. */
#include "../direct/direct_calls.h"
#include "functions.h"
#include "interpreter.h"
#include "scenarios.h"

#include <CL/cl.h>

PYTHON_SCENARIOS(SCENARIO_DECLARATION)

static linkage extension = {.title = "pyclblast"};
static json_t *loaded;
static char *called_files;

static bool open_module(const json_t *setup, GError **error) {
    if (!linkage_prepare(channel_text(setup, "home"), error))
        return false;
    g_autoptr(json_t) request = json_pack("{ss}", "do", "load");
    loaded = interpreter_ask(request);
    if (channel_text(loaded, "exception"))
        return fail(error, "the interpreter cannot import pyclblast: %s",
                    channel_text(loaded, "exception"));
    if (!linkage_load(&extension, channel_text(loaded, "native_file"), error) ||
        !linkage_verify(&extension, error))
        return false;
    called_files = linkage_called_files(&extension);
    /* pyclblast is compiled where it is installed. */
    convention_bridge_all(&extension, IN_REGISTER);
    return true;
}

static void describe(json_t *answer) {
    json_object_update(answer, loaded);
    channel_set(answer, "calls", called_files);
    json_t *converted = json_object();
    FOR_EACH (const function, called, function_table())
        if (convention_bridge(called, IN_REGISTER))
            json_object_set_new(converted, called->name, json_true());
    json_object_set_new(answer, "converted", converted);
    channel_set(answer, "note",
                "pyclblast and this CLBlast pass complex single scalars differently, so "
                "its calls with one were converted on their way");
}

/* One function serves all precisions, so what it imports tells which of them it has. */
static bool has(const function *called) {
    return python_offers(called) &&
           json_object_get(json_object_get(loaded, "functions"), python_function(called)) &&
           g_hash_table_contains(extension.symbols->imports, called->symbol);
}

/* Options are keywords, so no number is ever used. */
static bool constant(G_GNUC_UNUSED const char *type, G_GNUC_UNUSED const char *name, int *value) {
    *value = 0;
    return true;
}

static json_t *handle(const void *object) {
    return json_integer((json_int_t)GPOINTER_TO_SIZE(object));
}

static json_t *routine_request(const blas_case *call, const call_value *values, cl_event **event) {
    const function *called = call->function;
    g_autofree char *statements = python_call_text(call);
    json_t *arrays = json_object(),
           *request = json_pack("{ss so}", "statements", statements, "arrays", arrays);
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        if (values[i].absent)
            continue;
        if (which->type == ARGUMENT_BUFFER)
            json_object_set_new(
                arrays, phrase("%s_flat", which->parameter->name),
                json_pack("[os]", handle(values[i].pointer), python_dtype(called, which->operand)));
        else if (which->type == ARGUMENT_QUEUE)
            json_object_set_new(request, "queue", handle(*(cl_command_queue *)values[i].pointer));
        else if (which->type == ARGUMENT_EVENT)
            *event = values[i].pointer;
    }
    json_object_set_new(request, "wants_event", json_boolean(*event != NULL));
    return request;
}

static json_t *override_request(const call_value *values) {
    g_autofree char *statement =
        python_override_text(values[1].pointer, values[2].integer, values[4].pointer,
                             values[5].pointer, values[3].integer);
    return json_pack("{ss so}", "statements", statement, "device", handle(values[0].pointer));
}

/* pyclblast raises a RuntimeError for any status but success, and names the status there. */
static bool status_in(const char *exception, int *status) {
    g_autofree char *name =
        text_capture(exception, "^RuntimeError: .* failed: (CLBlast\\w+)", "\\1");
    return name && direct_constant_named("CLBlastStatusCode", name, status);
}

static call_result call(G_GNUC_UNUSED const function *called, const call_value *values,
                        const blas_case *whole) {
    cl_event *event = NULL;
    g_autoptr(json_t) request =
        whole ? routine_request(whole, values, &event) : override_request(values);
    channel_set(request, "do", "run");
    g_autoptr(json_t) reply = interpreter_ask(request);
    if (event)
        *event = GSIZE_TO_POINTER(channel_count(reply, "event"));
    const char *exception = channel_text(reply, "exception");
    call_result result = {0};
    if (exception && !status_in(exception, &result.status))
        result.exception = g_strdup(exception);
    return result;
}

const binding_caller python_caller = {
    .open = open_module,
    .has = has,
    .constant = constant,
    .call = call,
    .describe = describe,
    /* Python has no one class for either. */
    .throws = &(const binding_exceptions){.for_absent = "Error", .for_short_array = "Error"},
    .scenarios = (const scenario_function[]){PYTHON_SCENARIOS(SCENARIO_FUNCTION){0}},
};
