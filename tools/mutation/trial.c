#include "trial.h"

#include "mutator.h"
#include "workspace.h"

enum { PEER_SECONDS = 300 };

static GStrv environment_of(const mutant *which) {
    char *pairs[] = {g_strdup(survey_preload()),
                     g_strconcat(MUTATOR_ORIGINAL "=", which->original, NULL),
                     g_strconcat(MUTATOR_MUTATED "=", which->mutated, NULL), NULL};
    return g_memdup2(pairs, sizeof pairs);
}

static fate try_case(const device_run *run, session *job, const planned_case *one,
                     char **evidence) {
    g_autoptr(outcome) came = session_run_case(job, BINDING_DIRECT, &one->call);
    for (guint i = 0; came && i < came->findings->len; i++) {
        const finding *each = came->findings->pdata[i];
        if (each->kind == FAILURE_STATUS && g_str_equal(each->subject, "-11"))
            return DOES_NOT_BUILD;
        if (!device_run_excuse(run, one->test, &one->call, came, each)) {
            *evidence = g_strdup_printf("%s in %s", failure_words[each->kind], one->test->id);
            return KILLED;
        }
        /* A program that crashes without a mutant can tell nothing, and is slow to say so. */
        if (each->kind >= FAILURE_CRASH)
            return INCONCLUSIVE;
    }
    return SURVIVED;
}

fate trial_ours(const device_run *run, const mutant *which, unsigned programs, char **evidence) {
    worker_settings settings = run->settings;
    g_auto(GStrv) environment = settings.environment = environment_of(which);
    g_autoptr(session) job = session_new(run->tested, &settings);
    guint tried = MIN(programs, which->uses->len);
    bool ever_built = false;
    for (guint i = 0; i < tried; i++) {
        const GPtrArray *cases = ((const unit_use *)which->uses->pdata[i])->cases;
        fate result = SURVIVED;
        for (guint j = 0; j < cases->len && result == SURVIVED; j++)
            result = try_case(run, job, cases->pdata[j], evidence);
        if (result == KILLED)
            return KILLED;
        ever_built |= result != DOES_NOT_BUILD;
    }
    *evidence = g_strdup_printf("%u of %u programs tried", tried, which->uses->len);
    return ever_built ? SURVIVED : DOES_NOT_BUILD;
}

fate trial_peer(const device_run *run, const mutant *which, unsigned programs) {
    worker_settings settings = run->settings;
    g_auto(GStrv) added = settings.environment = environment_of(which);
    g_auto(GStrv) environment = worker_process_environment(&settings, workspace_temporary(NULL));
    g_autofree char *platform = g_strdup_printf("%zu", settings.device->platform),
                    *position = g_strdup_printf("%zu", settings.device->position);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < which->uses->len && g_hash_table_size(tried) < programs; i++) {
        const planned_case *one = ((const unit_use *)which->uses->pdata[i])->cases->pdata[0];
        g_autofree char *name = g_strconcat("clblast_test_x", one->call.function->family, NULL),
                        *path = g_find_program_in_path(name);
        if (!path || !g_hash_table_add(tried, g_strdup(name)))
            continue;
        g_autoptr(child) peer = child_start(
            (char *[]){path, "-platform", platform, "-device", position, NULL}, environment, NULL);
        if (peer && (child_finish(peer, PEER_SECONDS) != CHILD_ENDED || child_status(peer) != 0))
            return KILLED;
    }
    return SURVIVED;
}
