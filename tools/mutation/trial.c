#include "trial.h"

#include "excuses.h"
#include "mutator.h"
#include "storage.h"
#include "workspace.h"

enum { PEER_SECONDS = 300, PEER_PROGRAMS = 4 };

/* The peer's programs run on after a failure, unless their output is closed. */
#define UNTIL_FIRST_FAILURE                                                                        \
    "set -o pipefail; stdbuf -oL \"$0\" \"$@\" | { ! grep -qaE '[1-9][0-9]* test.s. failed'; }"

/* Most mutants die of the first case or two. So a few cases of a few programs come first, then a
 * few of each, then all. */
enum { GLANCE_PROGRAMS = 4, GLANCE_CASES = 24 };

/* Multiply-adds past which unoptimised kernels take many seconds. */
enum { MOST_WORK = 1 << 27 };

/* On another device: the most programs, cases and seconds in each, and the largest case. */
enum {
    ELSEWHERE_PROGRAMS = 8,
    ELSEWHERE_CASES = 12,
    ELSEWHERE_SECONDS = 5,
    ELSEWHERE_WORK = 1 << 17,
    ELSEWHERE_ELEMENTS = 1 << 16
};

static GStrv environment_of(const mutant *which) {
    char *pairs[] = {g_strdup(survey_preload()),
                     g_strconcat(MUTATOR_ORIGINAL "=", which->original, NULL),
                     g_strconcat(MUTATOR_MUTATED "=", which->mutated, NULL), NULL};
    return g_memdup2(pairs, sizeof pairs);
}

static fate try_case(const device_run *run, session *job, const planned_case *one,
                     trial_result *result) {
    g_autoptr(outcome) came = session_run_case(job, BINDING_REFERENCE, &one->call);
    if (!came)
        return INCONCLUSIVE;
    g_auto(excuses) listed = excuses_weigh(run, job, NULL, one->test, &one->call, came);
    FOR_EACH_IN (const finding, each, came->findings) {
        if (each->kind == FAILURE_STATUS && g_str_equal(each->subject, "-11"))
            return DOES_NOT_BUILD;
        if (!excuses_for(&listed, each)) {
            result->evidence = g_strdup_printf(
                "%s in %s",
                each->kind == FAILURE_DRIVER ? each->subject : failure_words[each->kind],
                one->test->id);
            result->kind = each->kind;
            result->killer = one->call.function;
            return KILLED;
        }
        /* A program that crashes without a mutant can tell nothing, and is slow to say so. */
        if (each->kind >= FAILURE_CRASH)
            return INCONCLUSIVE;
    }
    return SURVIVED;
}

static bool is_clean(session *job, const planned_case *one) {
    g_autoptr(outcome) came = session_run_case(job, BINDING_REFERENCE, &one->call);
    return came && came->findings->len == 0;
}

/* The mutator itself can upset a driver. A time-out tells nothing about a case that comes near the
   limit without a mutant. */
static bool fails_anyway(const device_run *run, const planned_case *one, const trial_result *kill) {
    worker_settings settings = run->settings;
    settings.environment = (char *[]){(char *)survey_preload(), NULL};
    g_autoptr(session) control = session_new(run->tested, &settings);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(outcome) came = kill->kind >= FAILURE_DRIVER
                                  ? session_run_case(control, BINDING_REFERENCE, &one->call)
                                  : NULL;
    for (guint i = 0; came && i < came->findings->len; i++)
        if (((const finding *)came->findings->pdata[i])->kind >= FAILURE_DRIVER)
            return true;
    return kill->kind == FAILURE_TIMEOUT && g_timer_elapsed(timer, NULL) > run->tested->timeout / 3;
}

/* Tries cases that are spread evenly over those of the program, in the plan's order. */
static fate try_program(const device_run *run, session *job, const unit_use *use, guint most,
                        trial_result *result) {
    size_t count = MIN(most, use->cases->len);
    fate found = SURVIVED;
    for (size_t i = 0; i < count && found == SURVIVED; i++) {
        const planned_case *one = use->cases->pdata[i * use->cases->len / count];
        if (storage_work(&one->call) > MOST_WORK)
            continue;
        found = try_case(run, job, one, result);
        if (found == KILLED && fails_anyway(run, one, result)) {
            g_free(result->evidence);
            *result = (trial_result){0};
            found = INCONCLUSIVE;
        }
    }
    return found;
}

static fate try_programs(const device_run *run, const mutant *which, trial_effort effort,
                         trial_result *result) {
    worker_settings settings = run->settings;
    settings.keep_stray_accesses = true;
    g_auto(GStrv) environment = settings.environment = environment_of(which);
    g_autoptr(session) job = session_new(run->tested, &settings);
    bool ever_built = false;
    for (guint i = 0; i < MIN((guint)effort.programs, which->uses->len); i++) {
        fate found = try_program(run, job, which->uses->pdata[i], (guint)effort.cases, result);
        if (found == KILLED)
            return KILLED;
        ever_built |= found != DOES_NOT_BUILD;
        session_limit_memory(job);
    }
    return ever_built ? SURVIVED : DOES_NOT_BUILD;
}

trial_result trial_ours(const device_run *run, const mutant *which, trial_effort effort) {
    trial_result result = {0};
    int few = MIN(effort.cases, GLANCE_CASES);
    const trial_effort rounds[] = {
        {MIN(effort.programs, GLANCE_PROGRAMS), few}, {effort.programs, few}, effort};
    for (size_t i = 0; i < G_N_ELEMENTS(rounds) && result.fate != KILLED; i++)
        result.fate = try_programs(run, which, rounds[i], &result);
    if (result.fate == SURVIVED)
        result.evidence =
            g_strdup_printf("%u of %u programs tried",
                            MIN((guint)effort.programs, which->uses->len), which->uses->len);
    return result;
}

/* The first half have buffers of their own, since a read within a guard region is no fault to a
 * simulator. */
static GPtrArray *small_cases(const unit_use *use) {
    GPtrArray *chosen = g_ptr_array_new();
    for (int bare = 1; bare >= 0; bare--) {
        g_autoptr(GPtrArray) small = g_ptr_array_new();
        FOR_EACH_IN (planned_case, each, use->cases) {
            const blas_case *call = &each->call;
            if ((call->buffers == BUFFERS_BARE) == bare && storage_work(call) <= ELSEWHERE_WORK &&
                storage_total_elements(call) <= ELSEWHERE_ELEMENTS)
                g_ptr_array_add(small, each);
        }
        guint count = MIN(small->len, ELSEWHERE_CASES / 2);
        for (guint i = 0; i < count; i++)
            g_ptr_array_add(chosen, small->pdata[i * small->len / count]);
    }
    return chosen;
}

trial_result trial_elsewhere(const device_run *run, const mutant *which) {
    worker_settings settings = run->settings;
    settings.keep_stray_accesses = true;
    g_auto(GStrv) environment = settings.environment = environment_of(which);
    g_autoptr(session) job = session_new(run->tested, &settings),
                       control = session_new(run->tested, &run->settings);
    for (guint i = 0; i < MIN(ELSEWHERE_PROGRAMS, which->uses->len); i++) {
        g_autoptr(GPtrArray) cases = small_cases(which->uses->pdata[i]);
        g_autoptr(GTimer) timer = g_timer_new();
        for (guint j = 0; j < cases->len && g_timer_elapsed(timer, NULL) < ELSEWHERE_SECONDS; j++) {
            trial_result result = {0};
            result.fate = try_case(run, job, cases->pdata[j], &result);
            if (result.fate == KILLED && result.kind != FAILURE_TIMEOUT &&
                is_clean(control, cases->pdata[j]))
                return result;
            g_free(result.evidence);
            if (result.fate != SURVIVED)
                break;
        }
    }
    return (trial_result){SURVIVED};
}

/* The peer has no program for some routines, such as SUM. */
static void add_peer_program(GPtrArray *paths, const function *called) {
    g_autofree char *name = g_strconcat("clblast_test_x", called->family, NULL),
                    *path = g_find_program_in_path(name);
    if (path && paths->len < PEER_PROGRAMS && !names_have(paths, path))
        g_ptr_array_add(paths, g_steal_pointer(&path));
}

fate trial_peer(const device_run *run, const mutant *which, const function *killer) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (killer)
        add_peer_program(paths, killer);
    FOR_EACH_IN (const unit_use, each, which->uses) {
        const planned_case *one = each->cases->pdata[0];
        add_peer_program(paths, one->call.function);
    }
    /* They make too many large calls for unoptimised kernels. */
    worker_settings settings = run->settings;
    settings.fast_compile = false;
    g_auto(GStrv) added = settings.environment = environment_of(which);
    g_auto(GStrv) environment = worker_process_environment(&settings, workspace_temporary(NULL));
    g_autofree char *platform = g_strdup_printf("%zu", settings.device->platform),
                    *position = g_strdup_printf("%zu", settings.device->position);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(child) peer =
            child_start((char *[]){"/bin/bash", "-c", UNTIL_FIRST_FAILURE, paths->pdata[i],
                                   "-platform", platform, "-device", position, NULL},
                        environment, NULL);
        child_state state = peer ? child_finish(peer, PEER_SECONDS) : CHILD_INTERRUPTED;
        if (state == CHILD_INTERRUPTED)
            return INCONCLUSIVE;
        if (state == CHILD_TIMED_OUT || child_status(peer) != 0)
            return KILLED;
    }
    return SURVIVED;
}
