#include "trial.h"

#include "mutator.h"
#include "workspace.h"

enum { PEER_SECONDS = 300, PEER_PROGRAMS = 4 };

/* Most mutants die of the first case or two. So a few cases of a few programs come before all. */
enum { GLANCE_PROGRAMS = 4, GLANCE_CASES = 24 };

static GStrv environment_of(const mutant *which) {
    char *pairs[] = {g_strdup(survey_preload()),
                     g_strconcat(MUTATOR_ORIGINAL "=", which->original, NULL),
                     g_strconcat(MUTATOR_MUTATED "=", which->mutated, NULL), NULL};
    return g_memdup2(pairs, sizeof pairs);
}

static fate try_case(const device_run *run, session *job, const planned_case *one,
                     trial_result *result) {
    g_autoptr(outcome) came = session_run_case(job, BINDING_DIRECT, &one->call);
    for (guint i = 0; came && i < came->findings->len; i++) {
        const finding *each = came->findings->pdata[i];
        if (each->kind == FAILURE_STATUS && g_str_equal(each->subject, "-11"))
            return DOES_NOT_BUILD;
        if (!device_run_excuse(run, one->test, &one->call, came, each)) {
            result->evidence =
                g_strdup_printf("%s in %s", failure_words[each->kind], one->test->id);
            result->killer = one->call.function;
            return KILLED;
        }
        /* A program that crashes without a mutant can tell nothing, and is slow to say so. */
        if (each->kind >= FAILURE_CRASH)
            return INCONCLUSIVE;
    }
    return came ? SURVIVED : INCONCLUSIVE;
}

/* Tries cases that are spread evenly over those of the program, in the plan's order. */
static fate try_program(const device_run *run, session *job, const unit_use *use, guint most,
                        trial_result *result) {
    size_t count = MIN(most, use->cases->len);
    fate found = SURVIVED;
    for (size_t i = 0; i < count && found == SURVIVED; i++)
        found = try_case(run, job, use->cases->pdata[i * use->cases->len / count], result);
    return found;
}

static fate try_programs(const device_run *run, const mutant *which, trial_effort effort,
                         trial_result *result) {
    worker_settings settings = run->settings;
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
    trial_effort glance = {MIN(effort.programs, GLANCE_PROGRAMS), MIN(effort.cases, GLANCE_CASES)};
    result.fate = try_programs(run, which, glance, &result);
    if (result.fate == SURVIVED)
        result.fate = try_programs(run, which, effort, &result);
    if (result.fate == SURVIVED)
        result.evidence =
            g_strdup_printf("%u of %u programs tried",
                            MIN((guint)effort.programs, which->uses->len), which->uses->len);
    return result;
}

/* The peer has no program for some routines, such as SUM. */
static void add_peer_program(GPtrArray *paths, const function *called) {
    g_autofree char *name = g_strconcat("clblast_test_x", called->family, NULL),
                    *path = g_find_program_in_path(name);
    if (path && paths->len < PEER_PROGRAMS &&
        !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_steal_pointer(&path));
}

fate trial_peer(const device_run *run, const mutant *which, const function *killer) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (killer)
        add_peer_program(paths, killer);
    for (guint i = 0; i < which->uses->len; i++) {
        const planned_case *one = ((const unit_use *)which->uses->pdata[i])->cases->pdata[0];
        add_peer_program(paths, one->call.function);
    }
    worker_settings settings = run->settings;
    g_auto(GStrv) added = settings.environment = environment_of(which);
    g_auto(GStrv) environment = worker_process_environment(&settings, workspace_temporary(NULL));
    g_autofree char *platform = g_strdup_printf("%zu", settings.device->platform),
                    *position = g_strdup_printf("%zu", settings.device->position);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(child) peer = child_start(
            (char *[]){paths->pdata[i], "-platform", platform, "-device", position, NULL},
            environment, NULL);
        child_state state = peer ? child_finish(peer, PEER_SECONDS) : CHILD_INTERRUPTED;
        if (state == CHILD_INTERRUPTED)
            return INCONCLUSIVE;
        if (state == CHILD_TIMED_OUT || child_status(peer) != 0)
            return KILLED;
    }
    return SURVIVED;
}
