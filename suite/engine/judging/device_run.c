#include "device_run.h"

#include "case_builder.h"
#include "kernel_log.h"
#include "kernel_sets.h"
#include "plan_speed.h"
#include "remedies.h"
#include "replay_command.h"
#include "safe_sets.h"
#include "wording.h"

#include <string.h>

static void tally_clear(void *pointer) {
    g_clear_pointer(&((defect_tally *)pointer)->record, defect_record_free);
}

static defect_context context_of(const device_run *self) {
    const target *tested = self->tested;
    const device *where = self->settings.device;
    defect_context context = {
        .clblast_version = tested->version,
        .library = tested->kind,
        .device = where->on_host
                      ? text_or(kernel_sets_in_use(tested, self->settings.as_device), "")
                      : phrase("%s %s %s", where->name, where->platform_name, where->driver),
        .emulated = self->settings.as_device ? self->settings.as_device->title : NULL,
        .asked = tested->asked};
    FOR_EACH_BINDING (id) {
        const char *key = bindings[id]->product_key;
        FOR_EACH_BINDING (kin)
            if (key && binding_of_product(key) & 1U << kin && tested->bindings[kin].version)
                context.product_versions[id] = tested->bindings[kin].version;
    }
    return context;
}

static void add_tallies(device_run *self) {
    const target *tested = self->tested;
    const device *where = self->settings.device;
    defect_context context = context_of(self);
    g_array_set_clear_func(self->defects, tally_clear);
    for (guint i = 0; i < tested->defects->len; i++) {
        const defect *each = tested->defects->pdata[i];
        /* A binding that is not there costs one line, and none for each of its defects. */
        bool absent = each->binding && (each->binding->supplementary || each->binding->on_request);
        FOR_EACH_BINDING (id)
            absent &= !(each->bindings & 1U << id && tested->bindings[id].loaded);
        if (absent || !defect_affects(each, &context))
            continue;
        defect_tally tally = {.defect = each, .record = remedies_new_record(each)};
        tally.record->impossible = !defect_can_happen(each, where->precisions, self->parameters);
        g_array_append_val(self->defects, tally);
    }
}

device_run *device_run_begin(const target *tested, const device *where, const emulated_device *as,
                             tier_id tier, uint32_t seed, bool fast_compile) {
    device_run *self = g_new(device_run, 1);
    *self = (device_run){
        .tested = tested,
        .kernel_log = kernel_log_new(),
        .settings = {.library = tested->library,
                     .bindings = tested->bindings,
                     .device = where,
                     .as_device = as,
                     .fast_compile = fast_compile && device_driver(where)->fast_compile[0].name,
                     .seed = seed,
                     .source_binaries = device_driver(where)->binaries_are_costly &&
                                        !tier_budgets[tier].real_binaries,
                     .compile_timeout = tested->options->compile_timeout},
        .tier = tier,
        .defects = g_array_new(false, false, sizeof(defect_tally)),
        .causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .own_failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return self;
}

void device_run_learn(device_run *self, session *job, const GPtrArray *tests) {
    g_autoptr(child) spare = NULL;
    own_worker asked = job ? session_own_worker(job) : (own_worker){self->settings, &spare};
    self->parameters = own_parameters_ask_of(asked, MIN(self->tested->timeout, 60), tests,
                                             &self->parameter_source);
    add_tallies(self);
}

device_run *device_run_new(const target *tested, const device *where, const emulated_device *as,
                           tier_id tier, uint32_t seed, bool fast_compile) {
    device_run *self = device_run_begin(tested, where, as, tier, seed, fast_compile);
    device_run_learn(self, NULL, NULL);
    return self;
}

void device_run_free(device_run *self) {
    device_parameters_free(self->parameters);
    g_array_unref(self->defects);
    g_free(self->built);
    g_hash_table_unref(self->kernel_log);
    g_hash_table_unref(self->causes);
    g_hash_table_unref(self->own_failures);
    g_free(self);
}

static defect_tally *tally_of(const device_run *self, const defect *known) {
    for (guint i = 0; i < self->defects->len; i++)
        if (g_array_index(self->defects, defect_tally, i).defect == known)
            return &g_array_index(self->defects, defect_tally, i);
    return NULL;
}

const defect_record *device_run_record(const device_run *self, const defect *known) {
    const defect_tally *tally = tally_of(self, known);
    return tally ? tally->record : NULL;
}

static bool is_about(const defect *known, const char *kernel) {
    for (const tunable *each = kernel_find(kernel)->tunables; known->when && each->name; each++)
        if (condition_names(known->when, each->name))
            return true;
    return false;
}

/* Each of GEMM's two kernels costs a compilation, and one may have no part in the defect. */
static bool runs_other_kernel(const defect *known, const test *which) {
    return routine_runs_kernel(which->function->routine, "XgemmDirect") &&
           !which->aspect->overrides && is_about(known, "Xgemm") && !is_about(known, "XgemmDirect");
}

bool device_run_is_exposed(const device_run *self, const test *which) {
    const function *called = which->function;
    const unsigned spoiling = 1U << FAILURE_VALUE | 1U << FAILURE_NAN | 1U << FAILURE_OVERWRITE;
    defect_context context = context_of(self);
    FOR_EACH_IN (const defect, each, self->tested->listed)
        if (each->failures & spoiling && each->routines && defect_depends_on_device(each) &&
            !runs_other_kernel(each, which) && defect_affects(each, &context) &&
            defect_can_happen_in(each, called, self->parameters))
            return strstr(self->settings.device->precisions, called->precision->letter) != NULL;
    return false;
}

GArray *device_run_cases(const device_run *self, const test *which) {
    if (!which->only_case)
        return plan_cases_on(which, self->tier, self->settings.seed, self->parameters);
    blas_case call = plan_speed_case(which, device_is_cpu(self->settings.device), self->parameters);
    return g_array_append_val(g_array_new(false, false, sizeof call), call);
}

char *device_run_replay_command(const device_run *self, const test *which, const blas_case *call,
                                const defect *insisted) {
    g_autofree char *what = call ? case_format(call) : g_strdup(which->id),
                    *plain = replay_command(self->tested, &self->settings, which->binding, what);
    GString *command = g_string_new(plain);
    /* A case carries its seed in its own text. */
    if (!call && self->settings.seed != CASE_DEFAULT_SEED)
        g_string_append_printf(command, " --seed %u", self->settings.seed);
    if (insisted && !target_fails_on(self->tested, insisted))
        replay_append_option(command, "--fail-on", insisted->id);
    return g_string_free(command, false);
}

GPtrArray *device_run_concerning(const device_run *self, const test *which) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < self->defects->len; i++) {
        defect_tally *each = &g_array_index(self->defects, defect_tally, i);
        if (defect_concerns(each->defect, which))
            g_ptr_array_add(found, each);
    }
    return found;
}

void device_run_note_kernels(device_run *self, const blas_case *call, const outcome *came) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (came->built)
        comma_list_add(&self->built, came->built);
    if (call && !call->breakage && came->kernels && !came->skipped)
        kernel_log_add(self->kernel_log, call, came->kernels);
}

static bool is_cured_in(const device_run *self, const defect *known, const function *called) {
    FOR_EACH_KERNEL (kernel) {
        const tuning_set *tuned = device_parameters_of(self->parameters, kernel, called->precision);
        g_autoptr(GArray) near = tuned ? safe_sets_near(tuned) : NULL;
        if (near && near->len &&
            safe_sets_only_with(tuned, &g_array_index(near, tuning_set, 0), known, called))
            return true;
    }
    return false;
}

bool device_run_can_be_cured(const device_run *self) {
    FOR_EACH (const defect_tally, each, self->defects)
        FOR_EACH (const function, called, function_table())
            if (called->routine && comma_list_has(each->record->routines, called->name) &&
                defect_depends_on_device(each->defect) && is_cured_in(self, each->defect, called))
                return true;
    return false;
}

bool device_run_has_own_parameters(const test *which, const blas_case *call) {
    if (which->tuning_set || (call && call->define))
        return false;
    return !call || !call->tuning ||
           (g_str_has_prefix(call->tuning, "GemmRoutine:") && !strchr(call->tuning, ';'));
}

/* A case with the device's own parameters says more than one with others, and then a shrunk one
   more than the first that was met. */
static void offer_case(const device_run *self, defect_tally *tally, const test *which,
                       const blas_case *call, bool shrunk) {
    int rank = 1 + shrunk + 2 * device_run_has_own_parameters(which, call);
    if (rank <= tally->rank_of_smallest)
        return;
    tally->rank_of_smallest = rank;
    g_free(tally->record->smallest);
    g_free(tally->record->replay);
    tally->record->smallest = call ? case_format(call) : NULL;
    tally->record->replay = device_run_replay_command(self, which, call, NULL);
}

void device_run_count(device_run *self, defect_tally *tally, const test *which,
                      const blas_case *call, bool shown) {
    bool own = device_run_has_own_parameters(which, call);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    defect_record *record = tally->record;
    defect_count *count = own ? &record->own : &record->overridden;
    count->tried++;
    count->shown += shown;
    if (shown)
        offer_case(self, tally, which, call, false);
    if (shown && own && call && !comma_list_has(record->routines, call->function->name))
        comma_list_add(&record->routines, call->function->name);
}

void device_run_shrunk(device_run *self, const defect *known, const test *which,
                       const blas_case *smallest) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    offer_case(self, tally_of(self, known), which, smallest, true);
}

/* The user's own cases meet a condition or never will. */
static bool may_meet(const defect_tally *tally, const test *which) {
    return defect_concerns(tally->defect, which) &&
           (!which->given || tally->record->own.tried || tally->record->overridden.tried);
}

void device_run_report(device_run *self, const GPtrArray *tests, suite_result *suite) {
    /* Hundreds of devices would repeat these. */
    bool in_full = !suite_property(suite, PROPERTY_ALL_DEVICES);
    if (in_full && !suite_property(suite, PROPERTY_COMMAND))
        kernel_log_report(self->kernel_log, suite);
    for (guint i = 0; i < self->defects->len; i++) {
        defect_tally *each = &g_array_index(self->defects, defect_tally, i);
        each->record->unselected = tests != NULL;
        for (guint j = 0; each->record->unselected && j < tests->len; j++)
            each->record->unselected = !may_meet(each, tests->pdata[j]);
        if (in_full && !each->record->unselected)
            each->record->concerns = defect_functions(each->defect);
        g_ptr_array_add(suite->defects, g_steal_pointer(&each->record));
    }
    g_array_set_size(self->defects, 0);
}
