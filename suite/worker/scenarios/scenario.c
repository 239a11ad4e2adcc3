#include "scenario.h"

#include "case_builder.h"
#include "case_text.h"
#include "drivers.h"
#include "library.h"
#include "status_check.h"

static const scenario_function *function_named(const scenario_function *list, const char *name) {
    for (; list && list->name; list++)
        if (g_str_equal(list->name, name))
            return list;
    return NULL;
}

bool scenario_run(scenario_context setting, const json_t *request, GError **error) {
    static const scenario_function common[] = {COMMON_SCENARIOS(SCENARIO_FUNCTION){0}};
    const char *name = channel_text(request, "name");
    const scenario_function *found = function_named(setting.via->scenarios, name);
    if (!found && !(found = function_named(common, name)))
        return fail(error, "the worker has no scenario %s", name);
    g_autoptr(GPtrArray) devices = g_ptr_array_new(), across_platforms = g_ptr_array_new();
    setting.subject = channel_text(request, "subject");
    setting.devices = devices;
    setting.across_platforms = across_platforms;
    if (setting.device)
        scenario_find_devices(&setting, json_object_get(request, "available"));
    outcome *result = setting.result;
    if (devices->len < channel_count(request, "devices"))
        outcome_skip(result, "%s gave no virtual devices", driver_with_virtual_devices()->name);
    else
        found->run(&setting);
    if (result->calls == 0 && result->findings->len == 0 && !result->skipped)
        outcome_skip(result, "it found nothing to check");
    return true;
}

const device_queue *scenario_queue(const scenario_context *self) {
    return self->shared->queue || queue_open(self->shared, self->device, NULL, 0, self->result)
               ? self->shared
               : NULL;
}

blas_case scenario_case(const scenario_context *self, const char *function_name, unsigned variant) {
    g_autoptr(GRand) random = g_rand_new_with_seed(variant);
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(blas_case));
    case_builder builder = {.function = function_find(function_name),
                            .tier = TIER_QUICK,
                            .random = random,
                            .cases = cases,
                            .seed = self->seed};
    /* A host library computes within the call, and shares only larger ones among its threads. */
    static const by_level threaded = LEVELS(40000, 250, 120);
    blas_case call = builder_case_of_size(
        &builder, self->device ? 0 : threaded[builder_level(&builder)] + variant);
    if (self->via->about->adapt)
        self->via->about->adapt(&call);
    builder_add(&builder, call);
    return g_array_index(cases, blas_case, 0);
}

bool scenario_absorb(const scenario_context *self, const outcome *step, const blas_case *call,
                     const char *label) {
    g_autofree char *text = case_format(call);
    outcome_absorb(self->result, step, phrase("%s (%s)", label, text));
    return step->findings->len == 0 && !step->skipped;
}

bool scenario_has(const scenario_context *self, const function *called) {
    bool has = self->via->reference->has(called) && self->via->has(called);
    if (!has)
        outcome_skip(self->result, "the library or the binding lacks %s",
                     binding_symbol(binding_named(self->via->about->name), called));
    return has;
}

staged_call *scenario_staged_call(const scenario_context *self, const device_queue *where,
                                  const blas_case *call, outcome *result) {
    return scenario_has(self, call->function) ? staged_call_new(self->via, where, call, result)
                                              : NULL;
}

bool scenario_execute(const scenario_context *self, const device_queue *where,
                      const blas_case *call, const char *label) {
    g_autoptr(outcome) step = outcome_new();
    channel_sign_of_life();
    execute_case(self->via, where, call, step);
    return scenario_absorb(self, step, call, label);
}

bool scenario_compute(const scenario_context *self, const device_queue *where,
                      const char *function_name, const char *label) {
    blas_case call = scenario_case(self, function_name, self->result->calls);
    return scenario_execute(self, where, &call, label);
}

bool scenario_call(const scenario_context *self, const char *function_name,
                   const call_value *values, int status, const char *label) {
    const function *called = function_find(function_name);
    if (!scenario_has(self, called))
        return false;
    channel_sign_of_life();
    call_result returned = self->via->call(called, values, NULL);
    g_autofree char *exception = returned.exception;
    self->result->calls++;
    return status_expect(&returned, status, label, self->result);
}

void scenario_expect(const scenario_context *self, bool holds, const char *name, const char *format,
                     ...) {
    self->result->calls++;
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    outcome_fail(self->result, FAILURE_MISMATCH, name, "%s", text);
}

void scenario_expect_released(const scenario_context *self, opencl_counts before,
                              const char *when) {
    opencl_counts after = interposer_totals();
    for (object_kind kind = 0; kind < OBJECT_KINDS; kind++)
        if (after.references[kind] != before.references[kind])
            outcome_fail(self->result, FAILURE_LEAK, object_words[kind],
                         "%s, the references to OpenCL %ss have changed by %+d", when,
                         object_words[kind], after.references[kind] - before.references[kind]);
}

link_table *scenario_symbols(const scenario_context *self, const char *path) {
    g_autoptr(GError) error = NULL;
    link_table *symbols = link_table_read(path, &error);
    if (!symbols)
        outcome_fail(self->result, FAILURE_MISMATCH, "file", "%s", error->message);
    return symbols;
}

const char *scenario_header_path(const scenario_context *self, const char *name) {
    if (!scenario_header(self))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(library_header_path()),
                    *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_intern_string(path);
    outcome_skip(self->result, "no include/%s lies beside this library", name);
    return NULL;
}

const c_header *scenario_header(const scenario_context *self) {
    if (!library_header())
        outcome_skip(self->result, "no include/clblast_c.h lies beside this library");
    return library_header();
}
