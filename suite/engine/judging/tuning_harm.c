#include "tuning_harm.h"

#include "excuses.h"
#include "names.h"
#include "wording.h"

#include <string.h>

/* One way in which one function went wrong with one file. */
typedef struct {
    const char *file;
    const function *called;
    const defect *known;
    bool harmful;
} own_trial;

/* A known fault of a binding or in bookkeeping leaves the routine's result right. */
static bool spoils_result(const finding *found, const defect *known) {
    const unsigned harmless = 1U << FAILURE_EXCEPTION | 1U << FAILURE_EVENT | 1U << FAILURE_LEAK |
                              1U << FAILURE_CACHE | 1U << FAILURE_MISMATCH;
    return !g_str_equal(found->subject, SUBJECT_KILLED) && found->kind != FAILURE_OUTPUT &&
           !(known && harmless & 1U << found->kind);
}

/* A tuning case overrides the set's kernel first, and may then choose a GEMM kernel. A call of
 * `bench` has all its sets at once. */
static blas_case without_set(const test *which, blas_case call) {
    const char *rest = call.tuning ? strchr(call.tuning, ';') : NULL;
    call.tuning = which->tuning ? which->only_case->tuning
                  : rest        ? g_intern_string(rest + 1)
                                : NULL;
    return call;
}

/* The threshold only decides where the tiled kernel begins, so that kernel stands in for it. */
static GArray *cases_of_own_set(const device_run *run, const test *which) {
    const kernel_family *kernel = which->tuning_set->kernel;
    const tuning_set *own = device_parameters_of(
        run->parameters, kernel == kernel_find("GemmRoutine") ? kernel_find("Xgemm") : kernel,
        which->function->precision);
    if (!own || which->only_case)
        return g_array_new(false, false, sizeof(blas_case));
    tuning_set set = *own;
    set.from_tuner = true;
    test control = *which;
    control.tuning_set = &set;
    return device_run_cases(run, &control);
}

static bool shows_without_file(const device_run *run, const test *which, const blas_case *call,
                               const finding *found, const defect *known) {
    if (known && !defect_can_happen(known, which->function->precision->letter, run->parameters))
        return false;
    g_autoptr(GArray) cases = g_array_prepend_vals(cases_of_own_set(run, which), call, 1);
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    for (guint i = 0; i < cases->len; i++) {
        blas_case plain = without_set(which, g_array_index(cases, blas_case, i));
        g_autoptr(outcome) came = session_run_case(job, which->binding, &plain);
        if (!came || came->skips_test)
            break;
        g_auto(excuses) listed = excuses_weigh(run, job, NULL, which, &plain, came);
        for (guint j = 0; j < came->findings->len; j++) {
            const finding *each = came->findings->pdata[j];
            if (excuses_for(&listed, each) == known &&
                (known ||
                 (each->kind == found->kind && g_str_equal(each->subject, found->subject))))
                return true;
        }
    }
    return false;
}

bool tuning_harm_causes(device_run *run, const test *which, const blas_case *call,
                        const finding *found, const defect *known) {
    const tuning_set *set = which->tuning_set;
    if (!set || !set->from_tuner || !spoils_result(found, known))
        return false;
    g_autofree char *key = g_strjoin(" ", tuning_set_text(set), call->function->name,
                                     known ? known->id : failure_words[found->kind],
                                     known ? NULL : found->subject, NULL);
    g_mutex_lock(&run->lock);
    own_trial *answer = g_hash_table_lookup(run->own_failures, key);
    bool harmful = answer && answer->harmful;
    g_mutex_unlock(&run->lock);
    if (answer)
        return harmful;
    own_trial made = {.file = set->origin,
                      .called = call->function,
                      .known = known,
                      .harmful = !shows_without_file(run, which, call, found, known)};
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&run->lock);
    g_hash_table_insert(run->own_failures, g_steal_pointer(&key), g_memdup2(&made, sizeof made));
    return made.harmful;
}

static void report_file(const GList *own_failures, const char *file, suite_result *suite) {
    g_autofree char *functions = NULL, *defects = NULL;
    for (; own_failures; own_failures = own_failures->next) {
        const own_trial *each = own_failures->data;
        if (!each->harmful || each->file != file)
            continue;
        comma_list_add(&functions, each->called->name);
        comma_list_add(&defects, each->known ? each->known->id : NULL);
    }
    g_autofree char *harmed = comma_list_in_prose(functions, G_MAXUINT),
                    *ids = defects ? comma_list_in_prose(defects, G_MAXUINT) : NULL;
    g_autofree char *sentence = g_strdup_printf(
        "The tuning in %s should not be used: with it, %s went wrong in a way that this device's "
        "own parameters do not cause.%s%s%s",
        file, harmed, ids ? " It brings out " : "", ids ? ids : "", ids ? "." : "");
    suite_add_property(suite, PROPERTY_HARMFUL_TUNING, sentence);
}

void tuning_harm_report(const device_run *run, suite_result *suite) {
    g_autoptr(GList) own_failures = g_hash_table_get_values(run->own_failures);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    for (const GList *each = own_failures; each; each = each->next)
        if (((const own_trial *)each->data)->harmful)
            g_hash_table_add(files, (char *)((const own_trial *)each->data)->file);
    g_autoptr(GList) sorted = names_sorted_keys(files);
    for (const GList *file = sorted; file; file = file->next)
        report_file(own_failures, file->data, suite);
}
