#include "excuses.h"

#include "case_text.h"
#include "each.h"
#include "names.h"
#include "wording.h"

#define FOR_EACH_COVERING(each, self) FOR_EACH_IN (defect_tally, each, (self)->covering)

static bool looks_like(const excuses *self, const defect *known, const finding *found) {
    return !g_str_equal(found->subject, SUBJECT_KILLED) && defect_lists(known, self->which, found);
}

static bool is_touched(const finding *found, prediction_id id) {
    for (guint i = 0; i < found->explanations->len; i++)
        if (g_array_index(found->explanations, explanation, i).predictions & 1U << id)
            return true;
    return false;
}

/* An entry that also has a cure leaves to that the calls which its prediction does not touch. */
static bool goes_by_prediction(const defect *known, const finding *found) {
    if (!known->prediction || !found->explanations)
        return false;
    return !known->cure || is_touched(found, known->prediction);
}

static bool holds(const finding *found, uint32_t among) {
    for (guint i = 0; i < found->explanations->len; i++) {
        const explanation *each = &g_array_index(found->explanations, explanation, i);
        if (each->holds && !(each->predictions & ~among))
            return true;
    }
    return false;
}

/* It is one of some listed predictions that explain the finding together, and do not without it. */
static bool is_needed(const excuses *self, prediction_id id, const finding *found) {
    for (guint i = 0; i < found->explanations->len; i++) {
        const explanation *each = &g_array_index(found->explanations, explanation, i);
        if (each->holds && each->predictions & 1U << id &&
            !(each->predictions & ~self->predictions) &&
            !holds(found, each->predictions & ~(1U << id)))
            return true;
    }
    return false;
}

static bool is(const excuses *self, const defect *known, const finding *found) {
    if (!looks_like(self, known, found))
        return false;
    if (goes_by_prediction(known, found))
        return is_needed(self, known->prediction, found);
    return !known->cure || (self->cures & cure_bit(known->cure) && !self->uncured);
}

/* Two defects may predict the same result, as NaN does from the inputs and from the output. Such a
   finding must not count against the one that the user says is fixed. */
static bool is_in_doubt(const excuses *self, const defect *known, const finding *found) {
    if (!goes_by_prediction(known, found) || !target_fails_on(self->run->tested, known) ||
        !holds(found, self->predictions & ~(1U << known->prediction)))
        return false;
    FOR_EACH_COVERING (other, self)
        if (other->defect != known && is(self, other->defect, found))
            return true;
    return false;
}

/* Where a prediction explains a finding, that is the better reason. */
const defect *excuses_for(const excuses *self, const finding *found) {
    const defect *excuse = NULL;
    int best = 0;
    FOR_EACH_COVERING (each, self) {
        int rank = is_in_doubt(self, each->defect, found)
                       ? 1
                       : 2 + goes_by_prediction(each->defect, found) +
                             2 * target_fails_on(self->run->tested, each->defect);
        if (rank > best && is(self, each->defect, found)) {
            best = rank;
            excuse = each->defect;
        }
    }
    return excuse;
}

static excuses gather(const device_run *run, const GPtrArray *concerning, const test *which,
                      const blas_case *call, const outcome *came) {
    excuses self = {run, which, call, came, g_ptr_array_new()};
    g_auto(case_facts) facts = {.call = call, .result = came, .own = run->parameters};
    FOR_EACH_IN (defect_tally, each, concerning) {
        const defect *known = each->defect;
        if (!defect_covers(known, &facts))
            continue;
        g_ptr_array_add(self.covering, each);
        self.predictions |= known->prediction ? 1U << known->prediction : 0;
        blas_case changed = call ? *call : (blas_case){0};
        if (call && known->cure && known->cure->change(&facts, &changed, 0))
            self.cures |= cure_bit(known->cure);
    }
    return self;
}

/* One cure can lead into the next, as sizes that become whole tiles do. So all are tried. */
static blas_case cured_case(const excuses *self, unsigned attempt) {
    g_auto(case_facts) facts = {
        .call = self->call, .result = self->came, .own = self->run->parameters};
    uint32_t listed = 0;
    FOR_EACH_COVERING (each, self)
        listed |= each->defect->cure ? cure_bit(each->defect->cure) : 0;
    blas_case call = *self->call;
    for (const cure *each = cures; each->name; each++) {
        blas_case changed = call;
        if (listed & cure_bit(each) && each->change(&facts, &changed, attempt))
            call = changed;
    }
    return call;
}

// NOLINTBEGIN(misc-no-recursion): each step spends a cure
static excuses weigh(const device_run *run, session *job, const GPtrArray *concerning,
                     const test *which, const blas_case *call, const outcome *came, uint32_t spent);

/* Other defects may show in the cured case, but not those whose cure it has had. */
static const finding *objection_to(const excuses *self, session *job, const GPtrArray *concerning,
                                   const blas_case *call, const outcome *came, uint32_t spent) {
    g_auto(excuses) others = weigh(self->run, job, concerning, self->which, call, came, spent);
    FOR_EACH_IN (const finding, each, came->findings)
        if (!excuses_for(&others, each))
            return each;
    return NULL;
}

/* The defect may have damaged the worker, so a failure counts only if it repeats in a new one. */
static char *try_cures(const excuses *self, session *job, const GPtrArray *concerning,
                       uint32_t spent) {
    g_auto(GStrv) wanted = names_split(self->came->kernels ? self->came->kernels : "", ",");
    g_autoptr(GString) launched = g_string_new(NULL);
    char **missing = wanted;
    for (unsigned attempt = 0; attempt < CURE_ATTEMPTS && (attempt == 0 || *missing); attempt++) {
        blas_case call = cured_case(self, attempt);
        g_autoptr(outcome) came = session_run_case(job, self->which->binding, &call);
        const finding *wrong =
            came ? objection_to(self, job, concerning, &call, came, spent) : NULL;
        if (wrong) {
            session_discard(job);
            outcome_free(came);
            came = session_repeat_case(job, self->which->binding, &call);
            wrong = came ? objection_to(self, job, concerning, &call, came, spent) : NULL;
        }
        g_autofree char *text = case_format(&call);
        if (wrong)
            return g_strdup_printf("'%s' is wrong too: %s", text, wrong->text);
        /* The run was interrupted, the device cannot hold the case, or another defect ends it. */
        if (!came || came->skipped || !came->kernels || !*came->kernels)
            return NULL;
        g_string_append_printf(launched, "%s,", came->kernels);
        while (*missing && comma_list_has(launched->str, *missing))
            missing++;
    }
    return *missing ? g_strdup_printf("the kernel %s no longer runs", *missing) : NULL;
}

static excuses weigh(const device_run *run, session *job, const GPtrArray *concerning,
                     const test *which, const blas_case *call, const outcome *came,
                     uint32_t spent) {
    excuses self = gather(run, concerning, which, call, came);
    self.cures &= ~spent;
    bool needs_cure = false;
    FOR_EACH_IN (const finding, each, came->findings)
        FOR_EACH_COVERING (tally, &self)
            needs_cure |= tally->defect->cure && !goes_by_prediction(tally->defect, each) &&
                          is(&self, tally->defect, each);
    if (job && needs_cure)
        self.uncured = try_cures(&self, job, concerning, spent | self.cures);
    return self;
}
// NOLINTEND(misc-no-recursion)

excuses excuses_weigh(const device_run *run, session *job, const GPtrArray *concerning,
                      const test *which, const blas_case *call, const outcome *came) {
    g_autoptr(GPtrArray) own = concerning ? NULL : device_run_concerning(run, which);
    return weigh(run, job, concerning ? concerning : own, which, call, came, 0);
}

void excuses_clear(excuses *self) {
    g_ptr_array_unref(self->covering);
    g_free(self->uncured);
}

/* What is wrong by as many of the listed predictions as touch the call. */
static const char *contrary_of(const excuses *self, const finding *found) {
    const explanation *widest = NULL;
    for (guint i = 0; i < found->explanations->len; i++) {
        const explanation *each = &g_array_index(found->explanations, explanation, i);
        if (!(each->predictions & ~self->predictions) &&
            (!widest || (each->predictions & widest->predictions) == widest->predictions))
            widest = each;
    }
    return widest ? widest->contrary : NULL;
}

char *excuses_refusal(const excuses *self, const finding *found) {
    FOR_EACH_COVERING (each, self) {
        const defect *known = each->defect;
        if (!looks_like(self, known, found))
            continue;
        if (goes_by_prediction(known, found) && is_touched(found, known->prediction)) {
            const char *contrary = contrary_of(self, found);
            return g_strdup_printf("This is not the known defect %s, by which %s.%s%s", known->id,
                                   prediction_rows[known->prediction].meaning,
                                   contrary ? " Even allowing for that, " : "",
                                   contrary ? contrary : "");
        }
        if (known->cure && self->uncured && self->cures & cure_bit(known->cure))
            return g_strdup_printf(
                "This is not the known defect %s, which goes away with %s. With that, %s",
                known->id, known->cure->meaning, self->uncured);
    }
    return NULL;
}

/* Its condition may take in cases that it leaves right, and its evidence knows which. */
static bool should_show(const excuses *self, const defect *known) {
    if (known->failures == 1U << FAILURE_OVERREAD && !self->came->fenced)
        return false;
    return known->prediction ? self->came->foreseen & 1U << known->prediction
                             : !known->cure || self->cures & cure_bit(known->cure);
}

void excuses_count(const excuses *self, device_run *run) {
    FOR_EACH_COVERING (tally, self) {
        bool shown = false, hidden = false,
             asked = comma_list_has(run->tested->asked, tally->defect->id);
        FOR_EACH_IN (const finding, each, self->came->findings) {
            shown |= is(self, tally->defect, each) && !is_in_doubt(self, tally->defect, each);
            hidden |= each->kind >= FAILURE_CRASH ||
                      (asked && tally->defect->failures & 1U << each->kind);
        }
        /* A call that never ended says nothing about another defect. Nor does one that goes wrong
           in the same way for another reason prove a fix. */
        if (!self->came->unimplemented && (shown || (!hidden && should_show(self, tally->defect))))
            device_run_count(run, tally, self->which, self->call, shown);
    }
}
