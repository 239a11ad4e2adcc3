#include "scenario.h"

#include "case_builder.h"
#include "case_text.h"
#include "direct/direct.h"
#include "refusal.h"
#include "scenario_devices.h"
#include "worker.h"

static bool run_named(const char *name, const scene *setting, GError **error) {
    static const scenario_code *const lists[] = {
        api_scenarios, cache_scenarios, constant_scenarios, device_scenarios,
        jni_scenarios, leak_scenarios,  override_scenarios, thread_scenarios};
    bool known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const scenario_code *each = lists[i]; each->name; each++) {
            if (!g_str_equal(each->name, name))
                continue;
            known = true;
            if (!each->binding || g_str_equal(each->binding, setting->via->name)) {
                each->run(setting);
                return true;
            }
        }
    }
    if (!known)
        return fail(error, "the worker has no scenario %s", name);
    outcome_skip(setting->result, "this check is not written for %s", setting->via->title);
    return true;
}

bool scenario_run(const binding *via, const json_t *request, outcome *result, GError **error) {
    g_autoptr(GPtrArray) devices = g_ptr_array_new(), across_platforms = g_ptr_array_new();
    scene setting = {.via = via,
                     .subject = channel_text(request, "subject"),
                     .result = result,
                     .devices = devices,
                     .across_platforms = across_platforms};
    scenario_find_devices(&setting, json_object_get(request, "available"));
    if (devices->len < channel_count(request, "devices"))
        outcome_skip(result, "PoCL gave no virtual devices");
    else if (!run_named(channel_text(request, "name"), &setting, error))
        return false;
    if (result->calls == 0 && result->findings->len == 0 && !result->skipped)
        outcome_skip(result, "it found nothing to check");
    return true;
}

blas_case scene_case(const char *function_name, unsigned variant) {
    g_autoptr(GRand) random = g_rand_new_with_seed(variant);
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(blas_case));
    case_builder builder = {function_find(function_name), TIER_QUICK, .random = random,
                            .cases = cases, .seed = worker_seed()};
    builder_add(&builder, builder_case(&builder));
    return g_array_index(cases, blas_case, 0);
}

bool scene_absorb(const scene *self, const outcome *step, const blas_case *call,
                  const char *label) {
    g_autofree char *text = case_format(call);
    g_autofree char *whole = g_strdup_printf("%s (%s)", label, text);
    outcome_absorb(self->result, step, whole);
    return step->findings->len == 0 && !step->skipped;
}

bool scene_has(const scene *self, const function *called) {
    bool has = direct_binding.has(called) && self->via->has(called);
    if (!has)
        outcome_skip(self->result, "the library or the binding lacks %s", called->symbol);
    return has;
}

stage *scene_stage(const scene *self, const place *where, const blas_case *call, outcome *result) {
    return scene_has(self, call->function) ? stage_new(self->via, where, call, result) : NULL;
}

bool scene_execute(const scene *self, const place *where, const blas_case *call,
                   const char *label) {
    g_autoptr(outcome) step = outcome_new();
    worker_heartbeat();
    execute_case(self->via, where, call, step);
    return scene_absorb(self, step, call, label);
}

bool scene_compute(const scene *self, const place *where, const char *function_name,
                   const char *label) {
    blas_case call = scene_case(function_name, self->result->calls);
    return scene_execute(self, where, &call, label);
}

bool scene_call(const scene *self, const char *function_name, const call_value *values, int status,
                const char *label) {
    const function *called = function_find(function_name);
    if (!scene_has(self, called))
        return false;
    worker_heartbeat();
    call_result returned = self->via->call(called, values, false);
    g_autofree char *exception = returned.exception;
    self->result->calls++;
    return refusal_expect_status(&returned, status, label, self->result);
}

void scene_expect(const scene *self, bool holds, const char *name, const char *format, ...) {
    self->result->calls++;
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    outcome_fail(self->result, FAILURE_MISMATCH, name, "%s", text);
}

void scene_expect_released(const scene *self, opencl_counts before, const char *when) {
    opencl_counts after = interposer_totals();
    for (object_kind kind = 0; kind < OBJECT_KINDS; kind++)
        if (after.references[kind] != before.references[kind])
            outcome_fail(self->result, FAILURE_LEAK, object_words[kind],
                         "%s, the references to OpenCL %ss have changed by %+d", when,
                         object_words[kind], after.references[kind] - before.references[kind]);
}

elf_symbols *scene_symbols(const scene *self, const char *path) {
    g_autoptr(GError) error = NULL;
    elf_symbols *symbols = elf_symbols_read(path, &error);
    if (!symbols)
        outcome_fail(self->result, FAILURE_MISMATCH, "file", "%s", error->message);
    return symbols;
}

const c_header *scene_header(const scene *self) {
    if (!worker_header())
        outcome_skip(self->result, "no include/clblast_c.h lies beside this library");
    return worker_header();
}
