#include "workaround.h"

#include "names.h"
#include "requests.h"

#include <string.h>

static void change_free(void *pointer) {
    set_change *self = pointer;
    g_ptr_array_unref(self->devices);
    g_free(self->defects);
    g_free(self);
}

static bool is_in_file(const selection *chosen, const function *called) {
    FOR_EACH (const given_case, each, chosen->cases)
        if (each->call.function == called)
            return true;
    return false;
}

static bool list_functions(workaround *self, const char *letters, GError **error) {
    const selection *chosen = self->request.chosen;
    if (chosen->routines && !function_check_patterns(NAMES(chosen->routines), error))
        return false;
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        if (called->routine && !called->routine->unimplemented &&
            strstr(letters, called->precision->letter) &&
            (!chosen->routines || plan_names_function(chosen, called)) &&
            (!chosen->cases || is_in_file(chosen, called)))
            g_ptr_array_add(self->functions, (function *)called);
    }
    return self->functions->len ||
           fail(error,
                "the selection has no routine that computes in a precision of this language");
}

static bool examine_real_device(workaround *self, GError **error) {
    const target *tested = self->request.tested;
    self->real = device_run_new(tested, run_device_at(tested, 0), NULL, TIER_QUICK,
                                self->request.chosen->seed, false);
    suite_add_property(self->suite, PROPERTY_PARAMETERS, self->real->parameter_source);
    g_autoptr(json_t) request = json_pack("{ss ss}", "do", REQUEST_IDENTITY, "binding",
                                          binding_words[BINDING_REFERENCE]),
                      answer = worker_process_ask_once(&self->real->settings, request,
                                                       tested->timeout, error);
    const char *parts[4] = {0};
    if (!answer || json_unpack(answer, "{s[ssss]}", "identity", &parts[0], &parts[1], &parts[2],
                               &parts[3]) != 0)
        return false;
    self->real_name.who = identity_looked_up(parts[0], parts[1], parts[2], parts[3]);
    self->real_name.title = identity_title(&self->real_name.who);
    g_ptr_array_add(self->devices, &self->real_name);
    return true;
}

/* Several emulated devices share the one suite, which is then the real device's. */
static void prepare_report(workaround *self) {
    static const measurement described = {.command = COMMAND_WORKAROUND};
    target shown = *self->request.tested;
    g_autoptr(GPtrArray) no_tests = g_ptr_array_new();
    run_request request = self->request;
    if (shown.emulated && shown.emulated->len > 1)
        shown.emulated = NULL;
    request.how = &described;
    request.tested = &shown;
    request.tests = no_tests;
    self->results = run_prepare(&request);
    self->suite = self->results->suites->pdata[0];
}

workaround *workaround_new(const run_request *request, const char *letters, GError **error) {
    g_autoptr(workaround) self = g_new(workaround, 1);
    *self = (workaround){.request = *request,
                         .functions = g_ptr_array_new(),
                         .devices = g_ptr_array_new(),
                         .changes = g_ptr_array_new_with_free_func(change_free),
                         .remarks = g_ptr_array_new_with_free_func(g_free)};
    prepare_report(self);
    if (request->tested->emulated)
        g_ptr_array_extend(self->devices, request->tested->emulated, NULL, NULL);
    return list_functions(self, letters, error) &&
                   (request->tested->emulated || examine_real_device(self, error))
               ? g_steal_pointer(&self)
               : NULL;
}

void workaround_free(workaround *self) {
    GPtrArray *lists[] = {self->functions, self->devices, self->changes, self->remarks};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_clear_pointer(&self->real, device_run_free);
    report_free(self->results);
    g_free(self);
}

set_change *workaround_change(workaround *self, const tuning_set *tuned) {
    FOR_EACH_IN (set_change, each, self->changes)
        if (tuning_sets_equal(&each->tuned, tuned))
            return each;
    set_change *added = NEW(set_change, .tuned = *tuned, .devices = g_ptr_array_new());
    g_ptr_array_add(self->changes, added);
    return added;
}

GPtrArray *workaround_sets(const workaround *self) {
    GPtrArray *sets = g_ptr_array_new();
    FOR_EACH_IN (set_change, each, self->changes)
        if (each->chosen.kernel)
            g_ptr_array_add(sets, &each->chosen);
    return sets;
}

bool workaround_uses(const workaround *self, const kernel_family *kernel, const precision *type) {
    FOR_EACH_IN (const function, called, self->functions)
        if (called->precision == type && routine_runs_kernel(called->routine, kernel->name))
            return true;
    return false;
}

bool workaround_affects(const workaround *self, const defect *known, const emulated_device *which) {
    const target *tested = self->request.tested;
    defect_context context = {.clblast_version = tested->version, .device = which->title};
    FOR_EACH_BINDING (id)
        context.product_versions[id] = tested->bindings[id].version;
    return defect_affects(known, &context);
}

char *workaround_titles(const GPtrArray *devices) {
    GString *text = g_string_new(NULL);
    FOR_EACH_IN (const emulated_device, each, devices)
        text_join(text, "; ", "%s", each->title);
    return g_string_free(text, false);
}
