/* Counts the edits of CLBlast's kernels that the standard tier notices: docs/measurements.md. */
#include "interrupt.h"
#include "mutants.h"
#include "trial.h"

#include <stdio.h>

static int count = 300, seed = 1, peer_every, least_score;
static gboolean only_listing;
static trial_effort effort = {G_MAXINT, G_MAXINT};
static char *routine_list, *family_list, *test_list, *only_list, *equivalents_path;
static target_options given = {
    .fast_compile = true, .bindings = 1U << BINDING_REFERENCE, .timeout = 60};

static const GOptionEntry entries[] = {
    {"count", 0, 0, G_OPTION_ARG_INT, &count, "Mutants to try (300)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Which mutants (1)", "N"},
    {"routine", 0, 0, G_OPTION_ARG_STRING, &routine_list, "Only the kernels and tests of these",
     "LIST"},
    {"family", 0, 0, G_OPTION_ARG_STRING, &family_list, "Only these of plain, scalar and data",
     "LIST"},
    {"test", 0, 0, G_OPTION_ARG_STRING, &test_list, "Only the cases of these tests; globs allowed",
     "LIST"},
    {"only", 0, 0, G_OPTION_ARG_STRING, &only_list,
     "Only the mutants with these ids; globs allowed", "LIST"},
    {"list", 0, 0, G_OPTION_ARG_NONE, &only_listing, "Print the mutants, and try none", NULL},
    {"programs", 0, 0, G_OPTION_ARG_INT, &effort.programs, "Programs to try for one mutant (all)",
     "N"},
    {"cases", 0, 0, G_OPTION_ARG_INT, &effort.cases, "Cases to try in one program (all)", "N"},
    {"equivalents", 0, 0, G_OPTION_ARG_FILENAME, &equivalents_path,
     "The mutants that cannot change a result", "FILE"},
    {"peer", 0, 0, G_OPTION_ARG_INT, &peer_every, "Also run clblast-tests on each Nth mutant", "N"},
    {"least", 0, 0, G_OPTION_ARG_INT, &least_score, "Exit 1 unless this percentage is killed", "P"},
    {"clblast", 0, 0, G_OPTION_ARG_FILENAME, &given.clblast, "As for run", "FILE"},
    {"device", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.devices,
     "As for run; each further one gets the survivors", "SPEC"},
    {"jobs", 0, 0, G_OPTION_ARG_INT, &given.jobs, "As for run", "N"},
    {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &given.timeout, "As for run (60)", "SECONDS"},
    {0},
};

typedef struct {
    GPtrArray *runs; /* a device_run for each device */
    GPtrArray *mutants;
    GHashTable *equivalents;
    int fates[DOES_NOT_BUILD + 1], killed_elsewhere, equivalent, sampled, sampled_ours,
        sampled_peer;
} campaign;

static bool names_a_mutant(const char *pattern, const GPtrArray *all, GError **error) {
    FOR_EACH_IN (mutant, each, all)
        if (names_glob(pattern, each->id))
            return true;
    return fail(error, "--only: %s is no mutant of the kernels surveyed; --list prints their ids",
                pattern);
}

static GPtrArray *choose_mutants(GHashTable *surveyed, GError **error) {
    g_autoptr(GPtrArray) all = mutants_draw(surveyed, family_list, (guint32)seed);
    g_auto(GStrv) wanted = names_split(only_list ? only_list : "*", ", ");
    for (char **pattern = wanted; only_list && *pattern; pattern++)
        if (!names_a_mutant(*pattern, all, error))
            return NULL;
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < all->len && chosen->len < (guint)count; i++)
        if (names_any_glob(NAMES(wanted), ((mutant *)all->pdata[i])->id))
            g_ptr_array_add(chosen, all->pdata[i]);
    printf("%u of the %u mutants of %u functions and macros\n", chosen->len, all->len,
           g_hash_table_size(surveyed));
    return chosen;
}

static void show(int position, const mutant *which, const char *told) {
    printf("%d %s, %s in line %u: %s\n  - %s\n  + %s\n", position, which->id, which->kind,
           which->line, told, which->line_before, which->line_after);
    fflush(stdout);
}

static int list_mutants(const GPtrArray *mutants) {
    for (guint i = 0; i < mutants->len; i++)
        show((int)i + 1, mutants->pdata[i], "not tried");
    return mutants->len == 0 || interrupt_requested();
}

static bool dies_elsewhere(const campaign *self, const mutant *which, GString *told) {
    for (guint i = 1; i < self->runs->len; i++) {
        const device_run *run = self->runs->pdata[i];
        trial_result result = trial_elsewhere(run, which);
        g_autofree char *evidence = result.evidence;
        if (result.fate == KILLED) {
            g_string_append_printf(told, "; killed on %s (%s)", run->settings.device->name,
                                   evidence);
            return true;
        }
    }
    return false;
}

static void try_mutant(void *number, void *pointer) {
    static const char *const words[] = {"SURVIVED", "killed", "does not build"};
    campaign *self = pointer;
    int position = GPOINTER_TO_INT(number);
    const mutant *which = self->mutants->pdata[position - 1];
    const char *reason =
        self->equivalents ? g_hash_table_lookup(self->equivalents, which->id) : NULL;
    g_autoptr(GString) told = g_string_new(NULL);
    if (reason && !only_list) {
        g_atomic_int_inc(&self->equivalent);
        g_string_printf(told, "equivalent (%s)", reason);
        show(position, which, told->str);
        return;
    }
    gint64 start = g_get_monotonic_time();
    trial_result ours = trial_ours(self->runs->pdata[0], which, effort);
    g_autofree char *evidence = ours.evidence;
    g_string_printf(told, "%s after %.0f s", words[ours.fate],
                    (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    if (evidence)
        g_string_append_printf(told, " (%s)", evidence);
    bool elsewhere = ours.fate == SURVIVED && dies_elsewhere(self, which, told);
    bool sampled = peer_every && position % peer_every == 0 && ours.fate != DOES_NOT_BUILD;
    fate theirs = sampled ? trial_peer(self->runs->pdata[0], which, ours.killer) : SURVIVED;
    if (interrupt_requested()) {
        show(position, which, "not finished");
        return;
    }
    if (sampled && theirs != INCONCLUSIVE) {
        g_atomic_int_inc(&self->sampled);
        g_atomic_int_add(&self->sampled_ours, ours.fate == KILLED);
        g_atomic_int_add(&self->sampled_peer, theirs == KILLED);
        g_string_append_printf(told, "; peer: %s", words[theirs]);
    }
    g_atomic_int_inc(elsewhere ? &self->killed_elsewhere : &self->fates[ours.fate]);
    show(position, which, told->str);
}

static int summarise(const campaign *all) {
    int killed = all->fates[KILLED] + all->killed_elsewhere,
        counted = killed + all->fates[SURVIVED];
    printf("%d killed, %d killed only on a further device, %d survived, %d equivalent, %d did not "
           "build%s\n",
           all->fates[KILLED], all->killed_elsewhere, all->fates[SURVIVED], all->equivalent,
           all->fates[DOES_NOT_BUILD], interrupt_requested() ? "; interrupted" : "");
    if (peer_every)
        printf("Of a sample of %d on the first device, we killed %d and clblast-tests %d\n",
               all->sampled, all->sampled_ours, all->sampled_peer);
    return counted == 0 || interrupt_requested() || killed * 100 < least_score * counted;
}

static int score(GError **error) {
    g_auto(GStrv) names = routine_list ? names_split(routine_list, ",") : NULL;
    g_auto(GStrv) ids = names_split(text_or(test_list, "numeric.*,tuning.*"), ",");
    selection chosen = {TIER_STANDARD, 0, given.bindings, names, ids, .seed = CASE_DEFAULT_SEED};
    g_autoptr(GHashTable) equivalents =
        equivalents_path ? equivalents_read(equivalents_path, error) : NULL;
    bool machine_at_fault = false;
    g_autoptr(GPtrArray) tests = *error ? NULL : plan_tests(&chosen, error);
    g_autoptr(target) tested =
        tests ? target_open(&given, given.timeout, &machine_at_fault, error) : NULL;
    if (!tested)
        return 2;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)device_run_free);
    FOR_EACH_IN (const device, where, tested->devices) {
        g_ptr_array_add(runs, device_run_new(tested, where, NULL, chosen.tier, chosen.seed, true));
        printf("%s on %s (driver %s)\n", tested->library_name, where->name, where->driver);
    }
    GHashTable *surveyed = survey_run(runs->pdata[0], tests, error);
    campaign all = {.runs = runs,
                    .mutants = surveyed ? choose_mutants(surveyed, error) : NULL,
                    .equivalents = equivalents};
    if (!all.mutants)
        return 2;
    if (only_listing)
        return list_mutants(all.mutants);
    GThreadPool *pool = g_thread_pool_new(try_mutant, &all, (int)tested->jobs, true, NULL);
    for (guint i = 0; i < all.mutants->len; i++)
        g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
    g_thread_pool_free(pool, false, true);
    return summarise(&all);
}

int main(int argument_count, char **arguments) {
    interrupt_install();
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    bool parsed = g_option_context_parse(context, &argument_count, &arguments, &error) &&
                  ((argument_count == 1 && count > 0 && effort.programs > 0 && effort.cases > 0 &&
                    peer_every >= 0 && given.jobs >= 0) ||
                   fail(&error, "it takes options only, and no negative numbers; see --help"));
    int status = parsed ? score(&error) : 2;
    if (error)
        g_printerr("mutation-score: %s\n", error->message);
    return status;
}
