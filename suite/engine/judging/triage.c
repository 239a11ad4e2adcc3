#include "triage.h"

#include "case_text.h"
#include "excuses.h"
#include "layers.h"
#include "shrink.h"
#include "wording.h"

enum {
    REPEATS = 4,
    MOST_CAUSES_SHRUNK = 60,
    SHRINK_CALLS = 400,
    SHRINK_CRASHES = 20,
    SHRINK_BUILDS = 6
};

typedef struct {
    device_run *run;
    session *job;
    test which;
    const failure *first;
    /* Of the latest case that failed in the same way. */
    char *text, *kernels;
    bool inconclusive; /* the latest case did not run */
    bool other_binding;
    bool repeating;
    const defect *insisted; /* a replay is to fail on it */
    unsigned crashes;
    shrinker *budget;
    bool clean; /* it ran, and nothing was found */
} failure_search;

static void failure_search_clear(failure_search *self) {
    g_free(self->text);
    g_free(self->kernels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(failure_search, failure_search_clear)

static bool fails_alike(const blas_case *call, void *pointer) {
    failure_search *self = pointer;
    g_autoptr(outcome) came = (self->repeating ? session_repeat_case : session_run_case)(
        self->job, self->which.binding, call);
    self->inconclusive = !came || came->skipped;
    self->clean = !self->inconclusive;
    if (!came)
        return false;
    if (self->first->kind == FAILURE_OUTPUT)
        outcome_admit_printed(came);
    g_auto(excuses) listed = excuses_weigh(self->run, self->job, NULL, &self->which, call, came);
    for (guint i = 0; i < came->findings->len; i++) {
        const finding *each = came->findings->pdata[i];
        if (each->kind >= FAILURE_CRASH && self->budget &&
            (++self->crashes >= SHRINK_CRASHES || each->kind == FAILURE_TIMEOUT))
            self->budget->calls = 0;
        const defect *known = excuses_for(&listed, each);
        /* Another binding's own known leak says nothing about this failure. */
        self->clean &= self->other_binding && known && known->binding && each->kind == FAILURE_LEAK;
        if (each->kind != self->first->kind || !g_str_equal(each->subject, self->first->subject) ||
            known != self->first->known)
            continue;
        failure_search_clear(self);
        self->text = g_strdup(each->text);
        self->kernels = g_strdup(came->kernels);
        return true;
    }
    return false;
}

static bool repeats(failure_search *self, GString *text) {
    unsigned failed = 0;
    for (unsigned i = 0; i < REPEATS; i++) {
        self->repeating = true;
        failed += fails_alike(&self->first->call, self);
        self->repeating = false;
        if (self->inconclusive)
            return false;
    }
    if (failed < REPEATS)
        g_string_append_printf(text,
                               "\nThe failure is intermittent: it came back in %u of %d repeats.",
                               failed, REPEATS);
    return failed == REPEATS;
}

static second_opinion try_again(failure_search *other, const blas_case *call) {
    bool fails = fails_alike(call, other);
    return fails ? ALSO_FAILS : other->clean ? PASSES : NOT_ASKED;
}

static void ask_other_bindings(const failure_search *self, second_opinion *opinions) {
    const binding *failing = bindings[self->which.binding];
    blas_case plain = binding_can(failing, CAN_ANY_BLAS) ? self->first->call
                                                         : layers_plain_case(&self->first->call);
    FOR_EACH_BINDING (id) {
        /* A call that lacks a queue means something else in each language. */
        if (id == self->which.binding || !self->run->tested->bindings[id].loaded ||
            plain.breakage == BREAK_ABSENT || bindings[id]->independent || failing->independent)
            continue;
        g_auto(failure_search) other = {.run = self->run,
                                        .job = self->job,
                                        .which = self->which,
                                        .first = self->first,
                                        .other_binding = true};
        other.which.binding = id;
        opinions[id] = try_again(&other, &plain);
    }
}

/* It prefers another platform, whose driver shares no code with this one. */
static const device *second_device(const device_run *run) {
    const device *own = run->settings.device, *second = NULL;
    for (guint i = 0; i < run->tested->all_devices->len; i++) {
        const device *each = run->tested->all_devices->pdata[i];
        if (each != own &&
            (!second || (second->platform == own->platform && each->platform != own->platform)))
            second = each;
    }
    return second;
}

bool triage_on_second_device(device_run *run, const test *which, const failure *first,
                             GString *text) {
    worker_settings settings = run->settings;
    settings.device = second_device(run);
    if (!settings.device)
        return false;
    settings.source_binaries &= device_driver(settings.device)->binaries_are_costly;
    g_autoptr(session) job = session_new(run->tested, &settings);
    session_begin_test(job, which);
    g_auto(failure_search) other = {.run = run, .job = job, .which = *which, .first = first};
    second_opinion said = try_again(&other, &first->call);
    if (said != NOT_ASKED)
        g_string_append_printf(text,
                               said == ALSO_FAILS
                                   ? "\nIt also fails on %s, which points at CLBlast."
                                   : "\nIt passes on %s, which points at this device's driver or "
                                     "at the parameters tuned for it.",
                               settings.device->name);
    return said != NOT_ASKED;
}

static void shrink(failure_search *self, test_result *result, GString *text) {
    const failure *first = self->first;
    shrinker budget = {.fails = fails_alike,
                       .context = self,
                       .calls = SHRINK_CALLS,
                       .builds = first->known ? 0 : SHRINK_BUILDS};
    g_autofree char *matters = NULL;
    self->budget = &budget;
    blas_case smallest = shrink_case(&budget, &first->call, &matters);
    self->budget = NULL;
    if (!fails_alike(&smallest, self))
        return;
    result->smallest = case_format(&smallest);
    result->smallest_replay =
        device_run_replay_command(self->run, &self->which, &smallest, self->insisted);
    g_string_append_printf(text, "\nThe smallest case found: '%s'\n%s", result->smallest,
                           self->text);
    if (first->known)
        device_run_shrunk(self->run, first->known, &self->which, &smallest);
    if (*matters)
        g_string_append_printf(text, "\nAt that size it fails only when %s.", matters);
}

/* True for the first to ask about that key. Later callers get its cause, once it has one. */
static bool claim(device_run *run, const char *key, char **cause) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&run->lock);
    if (g_hash_table_lookup_extended(run->causes, key, NULL, (void **)cause)) {
        *cause = g_strdup(*cause);
        return false;
    }
    g_hash_table_insert(run->causes, g_strdup(key), NULL);
    return g_hash_table_size(run->causes) <= MOST_CAUSES_SHRUNK;
}

static void publish(device_run *run, const char *key, const char *cause) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&run->lock);
    g_hash_table_insert(run->causes, g_strdup(key), g_strdup(cause));
}

/* Routines share kernels, so a wrong result is named after the kernels that computed it. */
static char *cause_of(const failure_search *self, binding_id layer) {
    bool binding_only = layer != BINDING_COUNT;
    static const char *const phrases[] = {"wrong values",
                                          "results that are not finite",
                                          "forbidden writes",
                                          "reads outside a buffer",
                                          "a wrong status",
                                          "an invalid call accepted",
                                          "a wrong exception",
                                          "a wrong event",
                                          "a leak",
                                          "a cache fault",
                                          "a mismatch",
                                          "printed output",
                                          "a driver error",
                                          "a crash",
                                          "a time-out"};
    const failure *first = self->first;
    bool by_kernel =
        first->kind <= FAILURE_OVERREAD && self->kernels && *self->kernels && !binding_only;
    const char *where = self->which.scenario ? self->which.scenario->aspect
                        : by_kernel          ? self->kernels
                                             : self->which.function->family;
    return g_strdup_printf(
        "%s%s%s in %s%s%s", phrases[first->kind], first->kind == FAILURE_STATUS ? " " : "",
        first->kind == FAILURE_STATUS ? first->subject : "", where,
        binding_only ? ", only by " : "", binding_only ? binding_words[layer] : "");
}

static void follow_unexpected(device_run *run, failure_search *self, test_result *result,
                              GString *text) {
    bool steady = repeats(self, text);
    second_opinion opinions[BINDING_COUNT] = {NOT_ASKED};
    if (steady)
        ask_other_bindings(self, opinions);
    bool known = false;
    binding_id layer = layers_at_fault(self->which.binding, opinions, &known);
    layers_describe(self->which.binding, opinions, text);
    if (known)
        result->layer = g_strdup(layer == BINDING_COUNT ? LAYER_LIBRARY : binding_words[layer]);
    g_autofree char *key = g_strdup_printf("%s %d %s %d", self->which.function->family,
                                           self->first->kind, self->first->subject, layer);
    if (steady && claim(run, key, &result->cause)) {
        if (layer == BINDING_COUNT)
            triage_on_second_device(run, &self->which, self->first, text);
        shrink(self, result, text);
        result->cause = cause_of(self, layer);
        publish(run, key, result->cause);
    }
    if (!result->cause)
        result->cause = cause_of(self, layer);
}

void triage(device_run *run, session *job, const test *which, const failure *first, bool red,
            test_result *result, GString *text) {
    g_auto(failure_search) self = {.run = run,
                                   .job = job,
                                   .which = *which,
                                   .first = first,
                                   .insisted = red ? first->known : NULL};
    text_replace(&result->cause, NULL);
    /* Each repeat of a hang would take the whole time limit. */
    bool repeatable = !which->scenario && first->kind != FAILURE_TIMEOUT &&
                      first->kind != FAILURE_MISMATCH &&
                      !g_str_equal(first->subject, SUBJECT_KILLED);
    if (first->known) {
        g_autofree char *unused = NULL,
                        *key = g_strdup_printf("%s %d", first->known->id,
                                               device_run_has_own_parameters(which, &first->call));
        result->cause = g_strdup(first->known->id);
        if (repeatable && first->kind != FAILURE_CRASH && claim(run, key, &unused))
            shrink(&self, result, text);
    } else if (repeatable) {
        follow_unexpected(run, &self, result, text);
    } else {
        result->cause = cause_of(&self, BINDING_COUNT);
    }
}
