#include "change.h"

#include "failure_rules.h"

/* Rounding noise between builds stays well within this factor, and an error below this fraction of
   its bound is of no interest however it grew. */
#define ACCURACY_FACTOR 4
#define ACCURACY_FLOOR 0.01

#define SPEED_FACTOR 1.2

static change_kind with_reason(change *self, change_kind kind, const char *reason) {
    change_add_reason(self, reason);
    return kind;
}

static change_kind judge_first_result(change *self) {
    const test_result *after = self->after;
    FOR_EACH_IN (const test_failure, each, after->failures)
        if (!each->defect)
            change_add_failure(self, after, each);
    bool unlisted = self->causes->len > 0;
    for (guint i = 0; i < after->failures->len && !unlisted; i++)
        change_add_failure(self, after, after->failures->pdata[i]);
    return verdict_is_red(after->verdict) ? CHANGE_NEW_FAILURE
           : result_is_wrong(after)       ? CHANGE_NEWLY_COVERED
                                          : CHANGE_APPEARED;
}

/* Adds the failures of the later run that amount to `kind`, and returns whether there are any. */
static bool add_arrived(change *self, const result_pair *results, change_kind kind) {
    FOR_EACH_IN (const test_failure, each, self->after->failures) {
        if (failure_arrival(results, each) != kind)
            continue;
        if (self->causes->len == 0 && kind == CHANGE_REGRESSION)
            self->new_cases = failure_new_cases(results, each);
        change_add_failure(self, self->after, each);
    }
    return self->causes->len > 0;
}

/* The same for the failures of the baseline. */
static bool add_departed(change *self, const result_pair *results, change_kind kind) {
    FOR_EACH_IN (const test_failure, each, self->before->failures)
        if (failure_departure(results, each) == kind)
            change_add_failure(self, self->before, each);
    return self->causes->len > 0;
}

/* Whatever a test's failures say, a verdict that they do not account for must not pass. */
static bool is_worse_than_its_failures(const test_result *before, const test_result *after) {
    bool crashed = false;
    FOR_EACH_IN (const test_failure, each, after->failures)
        crashed |= failure_ends_the_call(each);
    if (after->verdict == VERDICT_ERROR && !crashed)
        return before->verdict != VERDICT_ERROR;
    return after->failures->len == 0 &&
           (verdict_is_red(after->verdict) ? !verdict_is_red(before->verdict)
                                           : !result_is_wrong(before));
}

static change_kind judge_wrong(change *self, const result_pair *results) {
    if (add_arrived(self, results, CHANGE_REGRESSION) ||
        is_worse_than_its_failures(self->before, self->after))
        return CHANGE_REGRESSION;
    if (add_arrived(self, results, CHANGE_NEW_FAILURE))
        return CHANGE_NEW_FAILURE;
    if (add_departed(self, results, CHANGE_FIXED))
        return CHANGE_FIXED;
    if (add_arrived(self, results, CHANGE_NEWLY_COVERED))
        return CHANGE_NEWLY_COVERED;
    if (add_arrived(self, results, CHANGE_INCONCLUSIVE))
        return CHANGE_INCONCLUSIVE;
    add_arrived(self, results, CHANGE_STILL_FAILING);
    return CHANGE_STILL_FAILING;
}

/* A scenario, which counts as one case, makes as many calls as it needs. */
static bool skips_more_cases(const result_pair *results) {
    return result_pair_has_same_cases(results) && results->before->reached > 1 &&
           results->after->cases < results->before->cases &&
           suites_agree_on(results->suites->before, results->suites->after, "device");
}

static bool looks_slower(const result_pair *results) {
    const speed_record *before = results->before->speed, *after = results->after->speed;
    if (!before || !after || !result_pair_has_same_cases(results))
        return false;
    /* A long call has too few samples for an interval. */
    return (after->low != 0 ? after->low : after->seconds) >
           SPEED_FACTOR * (before->high != 0 ? before->high : before->seconds);
}

static change_kind judge_passed(change *self, const result_pair *results) {
    const test_result *before = self->before, *after = self->after;
    if (skips_more_cases(results) && !after->unimplemented)
        return with_reason(self, CHANGE_NOW_SKIPPED, "fewer of the same cases were judged");
    if (result_is_wrong(before))
        return add_departed(self, results, CHANGE_FIXED) ||
                       !add_departed(self, results, CHANGE_INCONCLUSIVE)
                   ? CHANGE_FIXED
                   : CHANGE_INCONCLUSIVE;
    if (after->unimplemented && !before->unimplemented)
        return with_reason(self, CHANGE_NOW_SKIPPED, "the routine is no longer implemented");
    if (looks_slower(results))
        return CHANGE_LOOKS_SLOWER;
    return after->error_fraction >= MAX(ACCURACY_FLOOR, ACCURACY_FACTOR * before->error_fraction)
               ? CHANGE_LESS_ACCURATE
               : CHANGE_NONE;
}

/* By the same list, the baseline's parameters exposed this function to no wrong answer. */
static bool is_newly_exposed(const change *self, const suite_pair *suites) {
    return self->before && self->before->spared && result_is_spoilt(self->after) &&
           !suites->same_library &&
           suites_agree_on(suites->before, suites->after, PROPERTY_DEFECTS_DIGEST) &&
           suites_match_on(suites->before, suites->after,
                           (const char *[]){"tier", "selection", PROPERTY_AS_DEVICE, NULL});
}

static change_kind judge(change *self, const suite_pair *suites) {
    const test_result *before = self->before, *after = self->after;
    if (after && after->verdict == VERDICT_NOT_RUN)
        return with_reason(self, CHANGE_NOW_SKIPPED, "the run ended first");
    if (!after)
        return result_ran(before) ? CHANGE_VANISHED : CHANGE_NONE;
    if (!result_ran(after) && after->speed && before)
        return with_reason(self, CHANGE_INCONCLUSIVE, after->text);
    if (after->spared && result_ran(before))
        return with_reason(self, CHANGE_INCONCLUSIVE, after->text);
    if (!result_ran(after))
        return result_ran(before) ? with_reason(self, CHANGE_NOW_SKIPPED, after->text)
                                  : CHANGE_NONE;
    if (!result_ran(before)) {
        change_kind first = judge_first_result(self);
        return first == CHANGE_NEWLY_COVERED && is_newly_exposed(self, suites) ? CHANGE_REGRESSION
                                                                               : first;
    }
    result_pair results = {.suites = suites, .before = before, .after = after};
    return result_is_wrong(after) ? judge_wrong(self, &results) : judge_passed(self, &results);
}

change *change_between(const suite_pair *suites, const test_result *before,
                       const test_result *after) {
    change *self = change_new(suites->after ? suites->after : suites->before, before, after);
    self->kind = judge(self, suites);
    const test_result *about = self->kind == CHANGE_FIXED ? before : after;
    if (self->causes->len == 0)
        change_add_reason(self, about ? about->cause : NULL);
    return self;
}
