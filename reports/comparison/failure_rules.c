#include "failure_rules.h"

#include "wording.h"

bool result_pair_has_same_cases(const result_pair *self) {
    return self->before->digest && g_strcmp0(self->before->digest, self->after->digest) == 0;
}

/* A failure of unknown kind may be any that its defect has, or any that lets the call end. */
static bool may_be(const test_failure *unknown, const test_failure *other) {
    return g_str_equal(unknown->kind, FAILURE_UNKNOWN) &&
           (!failure_ends_the_call(other) ||
            (other->defect && g_strcmp0(unknown->defect, other->defect) == 0));
}

static bool alike(const test_failure *one, const test_failure *other) {
    return may_be(one, other) || may_be(other, one) ||
           (g_str_equal(one->kind, other->kind) && g_str_equal(one->subject, other->subject));
}

static bool is_unlisted_crash(const test_failure *self) {
    return !self->defect && failure_ends_the_call(self);
}

typedef bool failure_relation(const test_failure *each, const test_failure *given);

static bool any_failure(const test_result *test, failure_relation *relation,
                        const test_failure *given) {
    for (guint i = 0; i < test->failures->len; i++)
        if (relation(test->failures->pdata[i], given))
            return true;
    return false;
}

static bool unlisted(const test_failure *each, G_GNUC_UNUSED const test_failure *given) {
    return !each->defect;
}

static bool unlisted_alike(const test_failure *each, const test_failure *given) {
    return !each->defect && alike(each, given);
}

static bool same_first_case(const test_failure *each, const test_failure *given) {
    return each->first_case && g_strcmp0(each->first_case, given->first_case) == 0;
}

static bool can_have(const suite_result *suite, const char *defect) {
    const defect_record *record = suite_defect(suite, defect);
    return record && (!record->impossible || record->overridden.tried);
}

static bool was_shown(const defect_record *record) {
    return record && record->own.shown + record->overridden.shown > 0;
}

/* The later list knows better. Where both libraries have a defect with undefined results, chance
   decides what a case makes of it. */
static bool is_intermittent(const suite_pair *suites, const char *defect) {
    const defect_record *earlier = suite_defect(suites->before, defect),
                        *later = suite_defect(suites->after, defect);
    if (!later)
        return earlier && earlier->intermittent;
    return later->intermittent || (later->undefined && was_shown(earlier) && was_shown(later));
}

/* An intermittent defect that the baseline's library cannot have is no matter of chance. */
static bool may_come_by_chance(const result_pair *results, const test_failure *failure) {
    const suite_pair *suites = results->suites;
    if (!failure->defect || !is_intermittent(suites, failure->defect))
        return false;
    const defect_record *later = suite_defect(suites->after, failure->defect);
    bool newly_exposed =
        later && later->own.shown && suite_lacks_defect(suites->before, suites->after, later);
    return (can_have(suites->before, failure->defect) && !newly_exposed) ||
           any_failure(results->before, unlisted_alike, failure);
}

/* The later run does not list the defect, because of its version or --no-known-defects. */
static bool lost_its_entry(const result_pair *results, const test_failure *earlier) {
    return earlier->defect && !suite_defect(results->suites->after, earlier->defect) &&
           !result_shows_defect(results->after, earlier->defect);
}

static int by_position(const void *a, const void *b) {
    guint left = *(const guint *)a, right = *(const guint *)b;
    return (left > right) - (left < right);
}

/* Anything is as good as a crash that nobody has explained. But a failure that an entry explained,
   and that the same entry no longer explains, is another failure. */
static bool failed_so_before(const result_pair *results, const test_failure *failure,
                             guint position) {
    FOR_EACH_IN (const test_failure, each, results->before->failures) {
        bool unexplained = each->defect && !failure->defect && !lost_its_entry(results, each);
        if (((alike(each, failure) && !unexplained) || is_unlisted_crash(each)) &&
            g_array_binary_search(each->cases, &position, by_position, NULL))
            return true;
    }
    return false;
}

static bool was_reached(const test_result *test, guint position) {
    return position < test->reached || test->reached == 0;
}

unsigned failure_new_cases(const result_pair *results, const test_failure *failure) {
    unsigned count = 0;
    for (guint i = 0; result_pair_has_same_cases(results) && i < failure->cases->len; i++) {
        guint position = g_array_index(failure->cases, guint, i);
        count +=
            was_reached(results->before, position) && !failed_so_before(results, failure, position);
    }
    return count;
}

/* Whether a failure of unknown kind can have turned into this one just by a change of the list. */
static bool only_its_entry_changed(const result_pair *results, const test_failure *failure) {
    return failure->defect
               ? !results->before->defects || !any_failure(results->after, unlisted, NULL)
               : results->suites->same_library ||
                     any_failure(results->before, same_first_case, failure);
}

/* Whether the baseline failed in that way, be it in other cases. */
static bool is_familiar(const result_pair *results, const test_failure *failure) {
    for (guint i = 0; i < results->before->failures->len; i++) {
        const test_failure *each = results->before->failures->pdata[i];
        bool same_defect = !each->defect || g_strcmp0(each->defect, failure->defect) == 0 ||
                           (!failure->defect && lost_its_entry(results, each));
        if (g_str_equal(each->kind, FAILURE_UNKNOWN) &&
            g_strcmp0(each->defect, failure->defect) != 0)
            same_defect &= only_its_entry_changed(results, failure);
        if (same_defect && (alike(each, failure) || is_unlisted_crash(each)))
            return true;
    }
    return false;
}

static change_kind arrival_on_same_cases(const result_pair *results, const test_failure *failure) {
    const GArray *cases = failure->cases;
    bool familiar =
        cases->len ? any_failure(results->before, alike, failure) : is_familiar(results, failure);
    if (cases->len ? failure_new_cases(results, failure) > 0 : !familiar)
        return !may_come_by_chance(results, failure) ? CHANGE_REGRESSION
               : familiar                            ? CHANGE_STILL_FAILING
                                                     : CHANGE_INCONCLUSIVE;
    if (familiar || was_reached(results->before, g_array_index(cases, guint, cases->len - 1)))
        return CHANGE_STILL_FAILING;
    return failure->defect ? CHANGE_NEWLY_COVERED : CHANGE_NEW_FAILURE;
}

static bool failed_otherwise_in_its_first_case(const test_result *before,
                                               const test_failure *failure) {
    return any_failure(before, same_first_case, failure) && !any_failure(before, alike, failure);
}

/* Which cases the two runs share is unknown, so a known defect is a regression only where the
   baseline is known to be free of it, or does not say which list it had. */
static change_kind arrival_on_other_cases(const result_pair *results, const test_failure *failure) {
    const suite_pair *suites = results->suites;
    if (is_familiar(results, failure))
        return CHANGE_STILL_FAILING;
    if (!failure->defect)
        return CHANGE_REGRESSION;
    if (may_come_by_chance(results, failure) || suites->same_library)
        return CHANGE_NEWLY_COVERED;
    const defect_record *record = suite_defect(suites->after, failure->defect);
    return !suite_property(suites->before, PROPERTY_DEFECTS_DIGEST) ||
                   failed_otherwise_in_its_first_case(results->before, failure) ||
                   (record && suite_lacks_defect(suites->before, suites->after, record))
               ? CHANGE_REGRESSION
               : CHANGE_NEWLY_COVERED;
}

/* The cases of these tests follow the parameters, and their data is fixed. So a routine that goes
   wrong or right on a device does so because the library or its database changed. */
static bool compares_one_of_all_devices(const result_pair *results) {
    return suites_agree_on(results->suites->before, results->suites->after, PROPERTY_ALL_DEVICES) &&
           !results->suites->same_library &&
           suites_agree_on(results->suites->before, results->suites->after, "tier");
}

change_kind failure_arrival(const result_pair *results, const test_failure *failure) {
    if (comma_list_has(suite_property(results->suites->before, PROPERTY_UNSEEN_KINDS),
                       failure->kind))
        return failure->defect ? CHANGE_NEWLY_COVERED : CHANGE_NEW_FAILURE;
    if (compares_one_of_all_devices(results) && failure->defect)
        return (g_str_equal(failure->kind, FAILURE_PRINTING)
                    ? any_failure(results->before, alike, failure)
                    : result_is_spoilt(results->before))
                   ? CHANGE_STILL_FAILING
                   : CHANGE_REGRESSION;
    return result_pair_has_same_cases(results) ? arrival_on_same_cases(results, failure)
                                               : arrival_on_other_cases(results, failure);
}

static bool may_remain(const result_pair *results, const test_failure *failure) {
    const test_result *after = results->after;
    if (!failure->defect)
        return any_failure(after, unlisted, NULL) || any_failure(after, alike, failure);
    /* Another defect's entry may excuse the very same failure. */
    return result_shows_defect(after, failure->defect) ||
           any_failure(after, unlisted_alike, failure) ||
           (results->suites->same_library && !g_str_equal(failure->kind, FAILURE_UNKNOWN) &&
            any_failure(after, alike, failure));
}

static bool absence_proves_nothing(const result_pair *results, const test_failure *failure) {
    const suite_pair *suites = results->suites;
    if (comma_list_has(suite_property(suites->after, PROPERTY_UNSEEN_KINDS), failure->kind))
        return true;
    if (compares_one_of_all_devices(results))
        return false;
    bool listed = failure->defect && can_have(suites->after, failure->defect);
    if (listed && is_intermittent(suites, failure->defect))
        return true;
    if (result_pair_has_same_cases(results))
        return failure->cases->len &&
               !was_reached(results->after,
                            g_array_index(failure->cases, guint, failure->cases->len - 1));
    if (suites->same_library)
        return true;
    const defect_record *record = listed ? suite_defect(suites->after, failure->defect) : NULL;
    return record && (defect_record_status(record) != DEFECT_NOT_SHOWN || record->partial);
}

change_kind failure_departure(const result_pair *results, const test_failure *failure) {
    return may_remain(results, failure)               ? CHANGE_STILL_FAILING
           : absence_proves_nothing(results, failure) ? CHANGE_INCONCLUSIVE
                                                      : CHANGE_FIXED;
}
