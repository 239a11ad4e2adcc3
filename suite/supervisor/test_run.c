#include "test_run.h"

#include "case_text.h"
#include "triage.h"
#include "tuning_sets.h"

#include <string.h>

enum { MOST_FINDINGS_SHOWN = 12, MOST_OTHER_CASES = 3, MOST_CRASHES = 3 };

/* The cases of one test that went wrong in one way: unexpectedly, or by known defects. */
typedef struct {
    unsigned count;
    GString *first, *others;
    failure example;
} bad_cases;

typedef struct {
    device_run *run;
    const test *which;
    test_result *result;
    unsigned judged, crashes, known_crashes;
    gint64 oracle_microseconds;
    GPtrArray *concerning; /* defect_tally */
    bad_cases red, known;
    GPtrArray *defects;
    char *skipped, *note;
} progress;

device_run *device_run_new(const target *tested, const device *where, tier_id tier, uint32_t seed,
                           bool fast_compile) {
    device_run *self = g_new(device_run, 1);
    *self =
        (device_run){tested,
                     {tested->library, &tested->java, where, fast_compile && device_is_pocl(where),
                      seed, tested->convention, device_is_pocl(where) && tier != TIER_FULL},
                     tier,
                     g_array_new(false, false, sizeof(defect_tally)),
                     .causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autofree char *description =
        g_strjoin(" ", where->name, where->platform_name, where->driver, NULL);
    defect_context context = {tested->version, tested->java.version, description};
    for (guint i = 0; i < tested->defects->len; i++) {
        defect_tally tally = {tested->defects->pdata[i]};
        if (defect_affects(tally.defect, &context))
            g_array_append_val(self->defects, tally);
    }
    return self;
}

void device_run_free(device_run *self) {
    g_array_unref(self->defects);
    g_hash_table_unref(self->causes);
    g_free(self);
}

char *device_run_replay_command(const device_run *self, const test *which, const blas_case *call) {
    g_autofree char *what = call ? case_format(call) : g_strdup(which->id);
    g_autofree char *command =
        target_replay_command(self->tested, &self->settings, which->binding, what);
    /* A case carries its seed in its own text. */
    return call || self->settings.seed == CASE_DEFAULT_SEED
               ? g_steal_pointer(&command)
               : g_strdup_printf("%s --seed %u", command, self->settings.seed);
}

/* The tallies of the defects that concern the test. */
static GPtrArray *concerning(const device_run *run, const test *which) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < run->defects->len; i++) {
        defect_tally *each = &g_array_index(run->defects, defect_tally, i);
        if (defect_concerns(each->defect, which))
            g_ptr_array_add(found, each);
    }
    return found;
}

/* Those of them whose condition the case meets. */
static GPtrArray *covering(const GPtrArray *tallies, const blas_case *call, const outcome *result) {
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) facts = tallies->len ? condition_facts(call, result) : NULL;
    for (guint i = 0; i < tallies->len; i++)
        if (defect_covers(((const defect_tally *)tallies->pdata[i])->defect, facts))
            g_ptr_array_add(found, tallies->pdata[i]);
    return found;
}

static bool is(const defect_tally *tally, const finding *found) {
    return !g_str_equal(found->subject, SUBJECT_KILLED) && defect_explains(tally->defect, found);
}

static const defect *excuse_among(const GPtrArray *tallies, const finding *found) {
    for (guint i = 0; i < tallies->len; i++)
        if (is(tallies->pdata[i], found))
            return ((defect_tally *)tallies->pdata[i])->defect;
    return NULL;
}

const defect *device_run_excuse(const device_run *self, const test *which, const blas_case *call,
                                const outcome *result, const finding *found) {
    g_autoptr(GPtrArray) all = concerning(self, which), tallies = covering(all, call, result);
    return excuse_among(tallies, found);
}

static void count_defects(const GPtrArray *tallies, const blas_case *call, const outcome *came) {
    if (call && call->function->routine->unimplemented && came->findings->len == 0)
        return;
    for (guint i = 0; i < tallies->len; i++) {
        defect_tally *tally = tallies->pdata[i];
        bool shown = false;
        for (guint j = 0; j < came->findings->len; j++)
            shown |= is(tally, came->findings->pdata[j]);
        g_atomic_int_inc(&tally->covered);
        g_atomic_int_add(&tally->shown, shown);
    }
}

void device_run_count(const device_run *self, const test *which, const outcome *result) {
    g_autoptr(GPtrArray) all = concerning(self, which), tallies = covering(all, NULL, result);
    count_defects(tallies, NULL, result);
}

static void add_bad_case(bad_cases *self, const blas_case *call, const GPtrArray *findings,
                         const defect *known) {
    if (findings->len == 0)
        return;
    const finding *first = findings->pdata[0];
    g_autofree char *text = call ? case_format(call) : NULL;
    if (self->count++ > 0) {
        if (self->count <= 1 + MOST_OTHER_CASES)
            g_string_append_printf(self->others, "\n  %s\n    %.*s", text,
                                   (int)strcspn(first->text, "\n"), first->text);
        return;
    }
    self->example = (failure){call ? *call : (blas_case){0}, first->kind,
                              g_intern_string(first->subject), known};
    for (guint i = 0; i < MIN(findings->len, MOST_FINDINGS_SHOWN); i++)
        g_string_append_printf(self->first, "%s%s", i ? "\n" : "",
                               ((finding *)findings->pdata[i])->text);
    if (findings->len > MOST_FINDINGS_SHOWN)
        g_string_append_printf(self->first, "\nand %u more", findings->len - MOST_FINDINGS_SHOWN);
}

static void keep_first(char **slot, const char *text) {
    if (!*slot)
        *slot = g_strdup(text);
}

/* Returns whether the test's remaining cases should run. */
static bool take(progress *self, const blas_case *call, const outcome *came) {
    g_autoptr(GPtrArray) red = g_ptr_array_new(), known = g_ptr_array_new(),
                         tallies = covering(self->concerning, call, came);
    const defect *first_excuse = NULL;
    for (guint i = 0; i < came->findings->len; i++) {
        finding *each = came->findings->pdata[i];
        const defect *excuse = excuse_among(tallies, each);
        g_ptr_array_add(excuse ? known : red, each);
        first_excuse = first_excuse ? first_excuse : excuse;
        if (excuse && !g_ptr_array_find(self->defects, excuse, NULL))
            g_ptr_array_add(self->defects, (defect *)excuse);
        if (!excuse && each->kind >= FAILURE_CRASH)
            self->crashes += each->kind == FAILURE_TIMEOUT ? MOST_CRASHES : 1;
        /* The cases of a parameter set share one kernel, which has then shown what it does. */
        self->known_crashes += excuse && each->kind >= FAILURE_CRASH && self->which->tuning_set;
    }
    add_bad_case(&self->red, call, red, NULL);
    add_bad_case(&self->known, call, known, first_excuse);
    if (!came->skipped || came->findings->len) {
        count_defects(tallies, call, came);
        self->judged++;
    }
    self->oracle_microseconds += came->oracle_microseconds;
    keep_first(&self->skipped, came->skipped);
    keep_first(&self->note, came->note);
    self->result->cases += MAX(came->calls, came->findings->len > 0);
    self->result->error_fraction = MAX(self->result->error_fraction, came->error_fraction);
    return !came->skips_test && self->crashes + self->known_crashes < MOST_CRASHES;
}

static void describe_defects(const progress *self, GString *text) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < self->defects->len; i++) {
        const defect *each = self->defects->pdata[i];
        g_autofree char *description = defect_describe(each);
        g_string_append_printf(ids, "%s%s", i ? "," : "", each->id);
        if (!self->red.count)
            g_string_append_printf(text, "known defect: %s%s%s\n", description,
                                   each->upstream ? " " : "", each->upstream ? each->upstream : "");
    }
    self->result->defects = ids->len ? g_strdup(ids->str) : NULL;
}

static void conclude_badly(progress *self, session *job) {
    test_result *result = self->result;
    const bad_cases *bad = self->red.count ? &self->red : &self->known;
    const test *which = self->which;
    result->replay =
        device_run_replay_command(self->run, which, which->scenario ? NULL : &bad->example.call);

    g_autoptr(GString) text = g_string_new(NULL);
    describe_defects(self, text);
    if (!which->scenario)
        g_string_append_printf(text, "%s: ", which->function->symbol);
    g_string_append(text, bad->first->str);
    if (which->tuning_set && which->tuning_set->origin)
        g_string_append_printf(text, "\nThe parameters are those of: %s",
                               which->tuning_set->origin);
    triage(self->run, job, which, &bad->example, result, text);
    if (self->judged > 1)
        g_string_append_printf(text, "\n%u of %u cases fail%s%s", bad->count, self->judged,
                               bad->others->len ? ", among them:" : ".", bad->others->str);
    result->text = g_strdup(text->str);
    result->verdict = !self->red.count ? VERDICT_KNOWN_DEFECT
                      : self->crashes  ? VERDICT_ERROR
                                       : VERDICT_FAILED;
}

static void conclude(progress *self, session *job) {
    const tuning_set *set = self->which->tuning_set;
    if (self->red.count || self->known.count) {
        conclude_badly(self, job);
    } else if (self->judged == 0) {
        self->result->verdict = VERDICT_SKIPPED;
        self->result->text = g_strdup(self->skipped);
    } else {
        self->result->verdict = VERDICT_PASSED;
        self->result->text =
            self->skipped        ? g_strconcat("some cases were skipped: ", self->skipped, NULL)
            : set && set->origin ? g_strdup_printf("the parameters are those of: %s", set->origin)
                                 : g_strdup(self->note);
    }
}

static const char *reason_to_skip(const target *tested, const test *which) {
    if (which->binding == BINDING_JNI && tested->java.missing)
        return tested->java.missing;
    if (!which->function)
        return NULL;
    const json_t *differing = json_object_get(tested->loaded, "declared_differently");
    for (size_t i = 0; i < json_array_size(differing); i++)
        if (g_str_equal(json_string_value(json_array_get(differing, i)), which->function->name))
            return "this CLBlast declares the function with other parameters";
    return NULL;
}

/* False if the run was interrupted. */
static bool run_all(progress *self, session *job) {
    if (self->which->scenario) {
        g_autoptr(outcome) came = session_run_scenario(job, self->which);
        if (came)
            take(self, NULL, came);
        return came != NULL;
    }
    g_autoptr(GArray) cases = plan_cases(self->which, self->run->tier, self->run->settings.seed);
    for (guint i = 0; i < cases->len; i++) {
        const blas_case *call = &g_array_index(cases, blas_case, i);
        g_autoptr(outcome) came = session_run_case(job, self->which->binding, call);
        if (!came)
            return false;
        if (!take(self, call, came))
            break;
    }
    return true;
}

void test_run(device_run *run, session *job, const test *which, test_result *result) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(GString) red = g_string_new(NULL), red_others = g_string_new(NULL),
                       known = g_string_new(NULL), known_others = g_string_new(NULL);
    g_autoptr(GPtrArray) defects = g_ptr_array_new(), tallies = concerning(run, which);
    progress self = {run,
                     which,
                     result,
                     .concerning = tallies,
                     .red = {0, red, red_others},
                     .known = {0, known, known_others},
                     .defects = defects,
                     .skipped = g_strdup(reason_to_skip(run->tested, which))};
    session_begin_test(job, which);
    if (self.skipped || run_all(&self, job) || self.red.count)
        conclude(&self, job);
    /* On a CPU, a kernel that is wrong for its parameters may have damaged the worker's heap. */
    if (which->tuning_set && (self.red.count || self.known.count))
        session_discard(job);
    result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    g_free(self.skipped);
    g_free(self.note);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&run->lock);
    run->oracle_microseconds += self.oracle_microseconds;
}
