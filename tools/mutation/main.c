/* Measures how many edits of CLBlast's kernels the standard tier notices. See docs/mutation.md. */
#include "edits.h"
#include "interrupt.h"
#include "names.h"
#include "trial.h"

#include <stdio.h>
#include <string.h>

static int count = 300, seed = 1, most_programs = 12, peer_every, least_score;
static char *routine_list;
static target_options given = {
    .fast_compile = true, .bindings = 1U << BINDING_DIRECT, .timeout = 60};

static const GOptionEntry entries[] = {
    {"count", 0, 0, G_OPTION_ARG_INT, &count, "Mutants to try (300)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Which mutants (1)", "N"},
    {"routine", 0, 0, G_OPTION_ARG_STRING, &routine_list, "Only the kernels and tests of these",
     "LIST"},
    {"programs", 0, 0, G_OPTION_ARG_INT, &most_programs, "Programs to try for one mutant (12)",
     "N"},
    {"peer", 0, 0, G_OPTION_ARG_INT, &peer_every, "Also run clblast-tests on each Nth mutant", "N"},
    {"least", 0, 0, G_OPTION_ARG_INT, &least_score, "Exit 1 unless this percentage is killed", "P"},
    {"clblast", 0, 0, G_OPTION_ARG_FILENAME, &given.clblast, "As for run", "FILE"},
    {"device", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.devices, "As for run", "SPEC"},
    {"jobs", 0, 0, G_OPTION_ARG_INT, &given.jobs, "As for run", "N"},
    {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &given.timeout, "As for run (60)", "SECONDS"},
    {0},
};

typedef struct {
    const device_run *run;
    GPtrArray *mutants;
    int fates[DOES_NOT_BUILD + 1], sampled, sampled_ours, sampled_peer;
} campaign;

static void shuffle(GPtrArray *items, GRand *random) {
    for (guint i = items->len; i > 1; i--) {
        guint j = (guint)g_rand_int_range(random, 0, (gint32)i);
        void *kept = items->pdata[i - 1];
        items->pdata[i - 1] = items->pdata[j];
        items->pdata[j] = kept;
    }
}

static int by_program(const void *a, const void *b) {
    return strcmp((*(unit_use *const *)a)->program, (*(unit_use *const *)b)->program);
}

static GPtrArray *uses_of_line(const GPtrArray *uses, guint line, GRand *random) {
    GPtrArray *live = g_ptr_array_new();
    for (guint i = 0; i < uses->len; i++)
        if (((unit_use *)uses->pdata[i])->unit->live->data[line])
            g_ptr_array_add(live, uses->pdata[i]);
    g_ptr_array_sort(live, by_program);
    shuffle(live, random);
    return live;
}

/* Every mutant of one unit, in a random order. */
static GPtrArray *mutants_of(const GPtrArray *uses, GRand *random) {
    const kernel_unit *unit = ((unit_use *)uses->pdata[0])->unit;
    GPtrArray *mutants = g_ptr_array_new();
    g_auto(GStrv) lines = g_strsplit(unit->text, "\n", -1);
    for (guint i = 0; i < unit->live->len; i++) {
        g_autoptr(GPtrArray) live = uses_of_line(uses, i, random), edits = edits_of_line(lines[i]);
        char *before = lines[i];
        for (guint j = 0; live->len && j < edits->len; j++) {
            const line_edit *edit = edits->pdata[j];
            lines[i] = edit->mutated;
            mutant made = {unit->name,
                           edit->kind,
                           unit->text,
                           g_strjoinv("\n", lines),
                           g_strstrip(g_strdup(before)),
                           g_strstrip(g_strdup(edit->mutated)),
                           g_ptr_array_ref(live)};
            g_ptr_array_add(mutants, g_memdup2(&made, sizeof made));
        }
        lines[i] = before;
    }
    shuffle(mutants, random);
    return mutants;
}

/* Takes one from each function and macro in turn, so that small kernels count as much as GEMM. */
static GPtrArray *choose_mutants(GHashTable *surveyed) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_autoptr(GList) texts = g_list_sort(g_hash_table_get_keys(surveyed), (GCompareFunc)strcmp);
    g_autoptr(GPtrArray) pools = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (const GList *text = texts; text; text = text->next)
        g_ptr_array_add(pools, mutants_of(g_hash_table_lookup(surveyed, text->data), random));
    shuffle(pools, random);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint round = 0, before = G_MAXUINT; chosen->len != before; round++) {
        before = chosen->len;
        for (guint i = 0; i < pools->len && chosen->len < (guint)count; i++)
            if (round < ((GPtrArray *)pools->pdata[i])->len)
                g_ptr_array_add(chosen, ((GPtrArray *)pools->pdata[i])->pdata[round]);
    }
    printf("%u mutants, drawn from %u functions and macros\n", chosen->len, pools->len);
    return chosen;
}

static void try_mutant(void *number, void *pointer) {
    static const char *const words[] = {"SURVIVED", "killed", "does not build"};
    campaign *self = pointer;
    int position = GPOINTER_TO_INT(number);
    const mutant *which = self->mutants->pdata[position - 1];
    g_autofree char *evidence = NULL;
    fate ours = trial_ours(self->run, which, (unsigned)most_programs, &evidence);
    bool sampled = peer_every && position % peer_every == 0 && ours != DOES_NOT_BUILD;
    fate theirs = sampled ? trial_peer(self->run, which, (unsigned)most_programs) : SURVIVED;
    if (interrupt_requested())
        return;
    g_atomic_int_inc(&self->fates[ours]);
    g_atomic_int_add(&self->sampled, sampled);
    g_atomic_int_add(&self->sampled_ours, sampled && ours == KILLED);
    g_atomic_int_add(&self->sampled_peer, theirs == KILLED);
    printf("%d %s: %s in %s (%s)%s%s\n  - %s\n  + %s\n", position, words[ours], which->kind,
           which->unit_name, evidence, sampled ? "; peer: " : "", sampled ? words[theirs] : "",
           which->line_before, which->line_after);
    fflush(stdout);
}

static int score(GError **error) {
    /* Complex double adds no line of kernel to these three, and PoCL has no half precision. */
    g_auto(GStrv) names =
        names_split(routine_list ? routine_list : "CLBlast[SCD]*,CLBlasti[SCD]*", ",");
    selection chosen = {TIER_STANDARD,
                        0,
                        given.bindings,
                        names,
                        (char *[]){"numeric.*", "tuning.*", NULL},
                        .seed = CASE_DEFAULT_SEED};
    bool machine_at_fault = false;
    g_autoptr(GPtrArray) tests = plan_tests(&chosen, error);
    g_autoptr(target) tested =
        tests ? target_open(&given, given.timeout, &machine_at_fault, error) : NULL;
    g_autoptr(device_run) run =
        tested ? device_run_new(tested, tested->devices->pdata[0], chosen.tier, chosen.seed, true)
               : NULL;
    GHashTable *surveyed = run ? survey_run(run, tests, error) : NULL;
    if (!surveyed)
        return 2;
    printf("%s on %s\n", tested->library_name, run->settings.device->name);
    campaign all = {run, choose_mutants(surveyed)};
    GThreadPool *pool = g_thread_pool_new(try_mutant, &all, (int)tested->jobs, true, NULL);
    for (guint i = 0; i < all.mutants->len; i++)
        g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
    g_thread_pool_free(pool, false, true);

    int built = all.fates[KILLED] + all.fates[SURVIVED];
    printf("%d killed, %d survived, %d did not build%s\n", all.fates[KILLED], all.fates[SURVIVED],
           all.fates[DOES_NOT_BUILD], interrupt_requested() ? "; interrupted" : "");
    if (peer_every)
        printf("Of a sample of %d, we killed %d and clblast-tests %d\n", all.sampled,
               all.sampled_ours, all.sampled_peer);
    return built == 0 || interrupt_requested() || all.fates[KILLED] * 100 < least_score * built;
}

int main(int argument_count, char **arguments) {
    interrupt_install();
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    bool parsed = g_option_context_parse(context, &argument_count, &arguments, &error) &&
                  ((argument_count == 1 && count > 0 && most_programs > 0 && peer_every >= 0 &&
                    given.jobs >= 0) ||
                   fail(&error, "it takes options only, and no negative numbers; see --help"));
    int status = parsed ? score(&error) : 2;
    if (error)
        g_printerr("mutation-score: %s\n", error->message);
    return status;
}
