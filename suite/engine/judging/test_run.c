#include "test_run.h"

#include "case_text.h"
#include "emulation.h"
#include "excuses.h"
#include "findings.h"
#include "hazards.h"
#include "memory_budget.h"
#include "other_devices.h"
#include "remedies.h"
#include "remedy_trial.h"
#include "requests.h"
#include "triage.h"
#include "wording.h"

#include "scouting.h"
#include <string.h>

enum { MOST_FINDINGS_SHOWN = 12, MOST_OTHER_CASES = 3, MOST_CRASHES = 3, DIGEST_LENGTH = 16 };

/* The cases of one test that went wrong in one way: unexpectedly, or by known defects. */
typedef struct {
    unsigned count;
    GString *first, *others;
    failure example;
} bad_cases;

/* A case in which a listed defect made the library print. */
typedef struct {
    const defect *known;
    blas_case call; /* without a function for a scenario */
    guint position;
    finding found; /* its strings are interned */
} listed_output;

typedef struct {
    device_run *run;
    session *job;
    const test *which;
    case_source *source; /* or NULL */
    bool passing_over;   /* the rest of the cases that it gave last */
    test_result *result;
    unsigned judged, unimplemented, crashes, known_crashes;
    /* A kernel may have written anywhere, which on a CPU includes the worker's heap. */
    bool heap_in_doubt;
    /* One that damages the heap or hangs, and has shown. Its further cases are left out. */
    const defect *damaging;
    /* The real device cannot run what an emulated one would, so the test cannot pass. */
    bool beyond_host;
    bool stopped; /* its remaining cases are not to run */
    gint64 oracle_microseconds;
    GPtrArray *concerning; /* defect_tally */
    bad_cases red, known;
    GPtrArray *defects;
    GArray *outputs; /* listed_output */
    char *skipped, *note;
    const char *latest_kernels; /* interned */
} progress;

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
    self->example = (failure){.call = call ? *call : (blas_case){0},
                              .kind = first->kind,
                              .subject = g_intern_string(first->subject),
                              .known = known};
    for (guint i = 0; i < MIN(findings->len, MOST_FINDINGS_SHOWN); i++)
        g_string_append_printf(self->first, "%s%s", i ? "\n" : "",
                               ((finding *)findings->pdata[i])->text);
    if (findings->len > MOST_FINDINGS_SHOWN)
        g_string_append_printf(self->first, "\nand %u more", findings->len - MOST_FINDINGS_SHOWN);
}

static bool is_of_supplementary_binding(const defect *known) {
    return known && known->binding && known->binding->supplementary;
}

/* Such a defect leaves the worker in doubt even where it does not show. */
static bool damages_heap(const defect *known) {
    return known && is_of_supplementary_binding(known) && (known->intermittent || known->cure) &&
           known->failures & 1U << FAILURE_CRASH;
}

static void note_defect(const progress *self, const defect *known) {
    if (known && !g_ptr_array_find(self->defects, known, NULL))
        g_ptr_array_add(self->defects, (defect *)known);
}

/* Notes a finding, and returns whether it is red. */
static bool take_finding(progress *self, const blas_case *call, const finding *found,
                         const defect *known) {
    bool tuned = self->which->tuning_set != NULL;
    bool red = findings_take((finding_place){self->run, self->which, call, self->result->reached},
                             found, known, self->result);
    note_defect(self, known);
    if (red && found->kind >= FAILURE_CRASH)
        self->crashes += found->kind == FAILURE_TIMEOUT ? MOST_CRASHES : 1;
    /* The cases of a parameter set share one kernel, which has then shown what it does. A binding's
       own listed crash is not worth another process either. */
    if (!red && found->kind >= FAILURE_CRASH)
        self->known_crashes += is_of_supplementary_binding(known) ? MOST_CRASHES : tuned;
    if (!red && (damages_heap(known) ||
                 (found->kind == FAILURE_TIMEOUT && binding_is_on_host(self->which->binding))))
        self->damaging = known;
    self->heap_in_doubt |=
        tuned || (known && call && !call->breakage && known->failures & 1U << FAILURE_CRASH);
    return red;
}

static void note_call(const progress *self, const blas_case *call, const outcome *came) {
    ledger_note_call(self->run->asked, call,
                     came->findings->len   ? NULL
                     : came->unimplemented ? "CLBlast does not implement this routine"
                                           : came->skipped);
}

/* Such a defect tends to show in every case, and must not hide one that spoils a result. So it
   comes last in a test. False if the finding is of another kind. */
static bool put_off(progress *self, const blas_case *call, const finding *found,
                    const defect *known) {
    if (found->kind != FAILURE_OUTPUT || !known || target_fails_on(self->run->tested, known))
        return false;
    listed_output later = {known,
                           call ? *call : (blas_case){0},
                           self->result->reached,
                           {found->kind, (char *)g_intern_string(found->subject),
                            (char *)g_intern_string(found->text)}};
    g_array_append_val(self->outputs, later);
    return true;
}

/* What overriding draws from a language's checker comes again whenever a worker applies the
   parameters anew, as after a cure. That says nothing about the case, so it counts once in a test.
 */
static bool is_echo(const progress *self, const blas_case *call, const finding *found,
                    const defect *known) {
    return known && found->kind == FAILURE_EXCEPTION && call && call->tuning &&
           g_ptr_array_find(self->defects, known, NULL);
}

static void take_listed_outputs(progress *self) {
    bool alone = self->known.count == 0;
    FOR_EACH (listed_output, each, self->outputs) {
        const blas_case *call = each->call.function ? &each->call : NULL;
        findings_take((finding_place){self->run, self->which, call, each->position}, &each->found,
                      each->known, self->result);
        note_defect(self, each->known);
        if (alone)
            add_bad_case(&self->known, call, &(GPtrArray){(void *[]){&each->found}, 1},
                         each->known);
    }
}

static void note_kernels(progress *self, const blas_case *call, const outcome *came) {
    device_run_note_kernels(self->run, call, came);
    const char *kernels = g_intern_string(came->kernels);
    if (kernels != self->latest_kernels)
        comma_list_add(&self->result->kernels, self->latest_kernels = kernels);
}

/* Returns whether the test's remaining cases should run. */
static bool take(progress *self, const blas_case *call, outcome *came) {
    bool left_out = came->skipped && !came->findings->len;
    if (!left_out)
        outcome_admit_printed(came);
    g_auto(excuses) listed =
        excuses_weigh(self->run, self->job, self->concerning, self->which, call, came);
    g_autoptr(GPtrArray) red = g_ptr_array_new(), excused = g_ptr_array_new();
    const defect *first_red = NULL, *first_excuse = NULL;
    for (guint i = 0; i < came->findings->len; i++) {
        finding *each = came->findings->pdata[i];
        const defect *known = excuses_for(&listed, each);
        if (put_off(self, call, each, known) || is_echo(self, call, each, known))
            continue;
        g_autofree char *refusal = known ? NULL : excuses_refusal(&listed, each),
                        *text = refusal ? g_strjoin("\n", each->text, refusal, NULL) : NULL;
        if (text)
            text_replace(&each->text, text);
        bool is_red = take_finding(self, call, each, known);
        if ((is_red ? red : excused)->len == 0)
            *(is_red ? &first_red : &first_excuse) = known;
        g_ptr_array_add(is_red ? red : excused, each);
    }
    FOR_EACH_IN (const defect_tally, each, listed.covering)
        self->heap_in_doubt |= damages_heap(each->defect);
    add_bad_case(&self->red, call, red, first_red);
    add_bad_case(&self->known, call, excused, first_excuse);
    note_kernels(self, call, came);
    self->result->reached++;
    self->unimplemented += came->unimplemented;
    if (!left_out) {
        excuses_count(&listed, self->run);
        self->judged++;
    }
    if (call && self->which->given)
        note_call(self, call, came);
    self->beyond_host |= came->skips_test && self->run->settings.as_device;
    self->oracle_microseconds += came->oracle_microseconds;
    text_keep_first(&self->skipped, came->skipped);
    text_keep_first(&self->note, came->note);
    self->result->cases += MAX(came->calls, came->findings->len > 0);
    self->result->error_fraction = MAX(self->result->error_fraction, came->error_fraction);
    return !came->skips_test && self->crashes + self->known_crashes < MOST_CRASHES;
}

/* The user's own call gets a trial of its own. The run's record has that of the smallest case. */
static char *advice_for(const progress *self, const defect *known) {
    g_autoptr(defect_record) record = remedies_new_record(known);
    if (self->which->own_calls) {
        session_discard(self->job);
        remedy_trial_make(self->run, self->job, known, &self->red.example.call, record);
    }
    return defect_record_advice(record);
}

static void describe_defects(const progress *self, GString *text) {
    FOR_EACH_IN (const defect, each, self->defects) {
        if (self->red.count && each != self->red.example.known)
            continue;
        g_autofree char *description = defect_describe(each);
        g_string_append_printf(text, "known defect: %s%s%s\n", description,
                               each->upstream ? " " : "", each->upstream ? each->upstream : "");
        g_autofree char *advice = self->red.count ? advice_for(self, each) : NULL;
        if (advice)
            g_string_append_printf(text, "Workaround: %s\n", advice);
    }
}

static void conclude_badly(progress *self, session *job) {
    test_result *result = self->result;
    const bad_cases *bad = self->red.count ? &self->red : &self->known;
    const test *which = self->which;
    g_autoptr(GString) text = g_string_new(NULL);
    describe_defects(self, text);
    if (!which->scenario)
        g_string_append_printf(text, "%s: ", binding_symbol(which->binding, which->function));
    g_string_append(text, bad->first->str);
    if (which->tuning_set && which->tuning_set->origin)
        g_string_append_printf(text, "\nThe parameters are those of: %s",
                               which->tuning_set->origin);
    triage(self->run, job, which, &bad->example, self->red.count > 0, result, text);
    if (self->judged > 1)
        g_string_append_printf(text, "\n%u of %u cases fail%s%s", bad->count, self->judged,
                               bad->others->len ? ", among them:" : ".", bad->others->str);
    text_replace(&result->text, text->str);
}

static void conclude(progress *self, session *job) {
    const tuning_set *set = self->which->tuning_set;
    if (self->run->notes_listed_output && !self->beyond_host)
        take_listed_outputs(self);
    if (result_is_wrong(self->result)) {
        conclude_badly(self, job);
    } else if (self->judged == 0 || self->beyond_host) {
        result_settle(self->result, VERDICT_SKIPPED,
                      self->skipped ? self->skipped : "its cases would be too large");
    } else {
        g_autofree char *remark =
            self->skipped        ? g_strconcat("some cases were skipped: ", self->skipped, NULL)
            : set && set->origin ? g_strdup_printf("the parameters are those of: %s", set->origin)
                                 : g_strdup(self->note);
        self->result->unimplemented = self->unimplemented == self->judged;
        result_settle(self->result, VERDICT_PASSED, remark);
    }
}

static const char *reason_to_skip(const device_run *run, const test *which) {
    const target *tested = run->tested;
    if (tested->bindings[which->binding].missing)
        return tested->bindings[which->binding].missing;
    if (!which->function)
        return NULL;
    if (run->settings.as_device &&
        !strstr(run->settings.device->precisions, which->function->precision->letter))
        return "the real device lacks this precision";
    const json_t *differing = json_object_get(tested->loaded, "declared_differently");
    for (size_t i = 0; i < json_array_size(differing); i++)
        if (g_str_equal(json_string_value(json_array_get(differing, i)), which->function->name))
            return "this CLBlast declares the function with other parameters";
    return NULL;
}

char *test_run_digest(const blas_case *cases, guint count) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = case_format(&cases[i]);
        g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
    }
    return g_strndup(g_checksum_get_string(sum), DIGEST_LENGTH);
}

/* A scenario's calls follow from its name and the seed. */
static char *digest_of_scenario(const progress *self) {
    g_autofree char *text = g_strdup_printf("%s %u", self->which->id, self->run->settings.seed),
                    *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)text,
                                                       strlen(text) + 1);
    return g_strndup(sum, DIGEST_LENGTH);
}

static const char *reason_to_leave_out(const progress *self, const blas_case *call) {
    if (self->which->aspect && memory_budget_too_slow(self->run->settings.device, call))
        return "too much work for a CPU device";
    if (!self->damaging)
        return NULL;
    g_auto(case_facts) facts = {.call = call};
    return defect_covers(self->damaging, &facts) ? "a known defect would damage the heap, or hang"
                                                 : NULL;
}

/* A refusal says nothing about an emulated device whose parameters the real one cannot take. */
static void excuse_host(const progress *self, const blas_case *call, outcome *came) {
    const finding *first = came->findings->len ? came->findings->pdata[0] : NULL;
    if (!self->run->settings.as_device || call->breakage || !first ||
        (first->kind != FAILURE_STATUS && first->kind != FAILURE_CRASH))
        return;
    g_autofree char *reason =
        emulation_beyond_limits(self->run->settings.device, self->run->parameters, call->function);
    if (!reason)
        return;
    g_ptr_array_set_size(came->findings, 0);
    outcome_skip(came, "%s", reason);
    came->skips_test = true;
}

/* A binding may work here only because its caller converts the arguments, which no application's
 * does. */
static void add_conversion(const progress *self, const blas_case *call, outcome *came) {
    const json_t *loaded = self->run->tested->bindings[self->which->binding].loaded;
    const char *shown_by = channel_text(json_object_get(loaded, "converted"), call->function->name);
    if (self->which->given && shown_by && !came->skipped)
        outcome_fail(came, FAILURE_MISMATCH, shown_by,
                     "in an application this call crashes, since %s and this CLBlast pass its "
                     "arguments differently; %s",
                     bindings[self->which->binding]->title, channel_text(loaded, "unconverted"));
}

static bool take_case(void *pointer, const blas_case *call, outcome *came) {
    progress *self = pointer;
    excuse_host(self, call, came);
    add_conversion(self, call, came);
    self->passing_over = self->source && !self->source->learn(self->source, call, came);
    self->stopped = !take(self, call, came);
    return !self->stopped && !self->passing_over && !self->damaging;
}

/* Like the two below, false if the run was interrupted. */
static bool run_cases(progress *self, session *job, const GArray *cases) {
    self->passing_over = false;
    g_autofree bool *hazardous = hazards_find(self->run, job, self->concerning, self->which, cases);
    for (size_t i = 0, done = 0; i < cases->len && !self->stopped && !self->passing_over;
         i += done) {
        const blas_case *call = &g_array_index(cases, blas_case, i);
        const char *reason =
            hazardous[i] ? "a known defect would read outside a buffer, which can stop a GPU"
                         : reason_to_leave_out(self, call);
        size_t end = i + 1;
        while (end < cases->len && !hazardous[end] && !self->damaging)
            end++;
        if (reason) {
            text_keep_first(&self->skipped, reason);
            self->result->reached++;
        }
        done = reason ? 1
                      : session_run_cases(job, self->which->binding, call, end - i, REQUEST_CASE,
                                          take_case, self);
        if (!done)
            return false;
    }
    return true;
}

/* Its digest is that of the digests of the arrays. */
static bool run_source(progress *self, session *job) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    bool whole = true;
    for (GArray *cases = NULL;
         whole && !self->stopped && (cases = self->source->next(self->source));) {
        g_autofree char *digest =
            test_run_digest((const blas_case *)(void *)cases->data, cases->len);
        g_checksum_update(sum, (const guchar *)digest, -1);
        whole = run_cases(self, job, cases);
        g_array_unref(cases);
    }
    self->result->digest = g_strndup(g_checksum_get_string(sum), DIGEST_LENGTH);
    return whole;
}

static void leave_out_same(progress *self, GArray *cases) {
    const same_cases *same = same_cases_of(self->run->same, self->which);
    if (!same || !same->count || !g_str_equal(same->digest, self->result->digest))
        return;
    for (guint i = cases->len; i-- > 0;)
        if (same->is_same->data[i])
            g_array_remove_index(cases, i);
    self->result->same = same->count;
    g_free(self->result->digest);
    self->result->digest = test_run_digest((const blas_case *)(void *)cases->data, cases->len);
}

static bool run_all(progress *self, session *job) {
    if (self->source)
        return run_source(self, job);
    if (self->which->scenario) {
        self->result->digest = digest_of_scenario(self);
        g_autoptr(outcome) came =
            other_devices_run_scenario(job, self->run->tested, &self->run->settings, self->which);
        if (came)
            take(self, NULL, came);
        return came != NULL;
    }
    g_autoptr(GArray) cases = scouting_cases(self->run, job, self->which);
    self->result->digest = test_run_digest((const blas_case *)(void *)cases->data, cases->len);
    leave_out_same(self, cases);
    return run_cases(self, job, cases);
}

void test_run(device_run *run, session *job, const test *which, test_result *result) {
    const same_cases *same = same_cases_of(run->same, which);
    if (same_cases_are_all(same)) {
        result->same = same->count;
        result_settle(result, VERDICT_SKIPPED,
                      "the same as in the baseline: both give the driver the same work");
        return;
    }
    result->spared = which->if_exposed && !device_run_is_exposed(run, which);
    if (result->spared) {
        result_settle(result, VERDICT_SKIPPED,
                      "the quick tier computes this function only on a device that is exposed to a "
                      "listed wrong answer in it; --routine runs it anywhere");
        return;
    }
    test_run_from(run, job, which, NULL, result);
}

void test_run_from(device_run *run, session *job, const test *which, case_source *source,
                   test_result *result) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(GString) red = g_string_new(NULL), red_others = g_string_new(NULL),
                       known = g_string_new(NULL), known_others = g_string_new(NULL);
    g_autoptr(GPtrArray) defects = g_ptr_array_new(), tallies = device_run_concerning(run, which);
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(listed_output));
    progress self = {.run = run,
                     .job = job,
                     .which = which,
                     .source = source,
                     .result = result,
                     .concerning = tallies,
                     .red = {.first = red, .others = red_others},
                     .known = {.first = known, .others = known_others},
                     .defects = defects,
                     .outputs = outputs,
                     .skipped = g_strdup(reason_to_skip(run, which))};
    session_begin_test(job, which);
    if (self.skipped || run_all(&self, job) || self.red.count)
        conclude(&self, job);
    else
        result->verdict = VERDICT_NOT_RUN;
    /* Its cases that never came up have the reason of the whole test. */
    g_autoptr(GArray) left =
        which->given && result->verdict == VERDICT_SKIPPED ? device_run_cases(run, which) : NULL;
    for (guint i = 0; left && i < left->len; i++)
        ledger_note_call(run->asked, &g_array_index(left, blas_case, i), result->text);
    if (self.heap_in_doubt)
        session_discard(job);
    result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    g_free(self.skipped);
    g_free(self.note);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&run->lock);
    run->oracle_microseconds += self.oracle_microseconds;
}
