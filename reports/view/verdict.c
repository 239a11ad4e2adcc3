/* From a report to its verdict and exit status. This is the one place that decides what is green.
 */
#include "asked_defects.h"
#include "comparison.h"
#include "device_table.h"
#include "overview.h"
#include "tested_library.h"
#include "wording.h"

typedef struct {
    const overview *whole;
    const comparison *shown;
    const report *now;
    report_counts total;
    bool watched;
    call_record calls;
    speed_counts speed;
    /* The tests that make the status 1, and of those the user's own and the ones of --fail-on. */
    unsigned blamed, own, requested;
    unsigned unimplemented, wrong_devices;
    unsigned blameless[CHANGE_NONE + 1]; /* the other tests, by their change from a baseline */
} evidence;

/* Appends the reason and returns true, if the rule applies. */
typedef bool rule(const evidence *self, GString *text);

#define SAY(...) (g_string_append_printf(text, __VA_ARGS__), true)

static unsigned changes(const evidence *self, change_kind kind) {
    return self->shown->before ? self->shown->counts[kind] : 0;
}

/* After an interrupt, the change is not why tests are missing. */
static bool coverage_lost(const evidence *self, GString *text) {
    unsigned lost = changes(self, CHANGE_VANISHED) + changes(self, CHANGE_NOW_SKIPPED);
    return lost && !report_property(self->now, PROPERTY_INTERRUPTED) &&
           SAY("%u test%s no longer ran", lost, plural(lost));
}

static bool regressed(const evidence *self, GString *text) {
    unsigned worse = changes(self, CHANGE_REGRESSION);
    if (!worse)
        return false;
    g_autoptr(GPtrArray) causes = change_groups(self->shown, change_has_kind, CHANGE_REGRESSION);
    g_autoptr(GString) lost = g_string_new(", and ");
    return SAY("%u test%s got worse, from %u cause%s%s", worse, plural(worse), causes->len,
               plural(causes->len), coverage_lost(self, lost) ? lost->str : "");
}

static bool ended_early(const evidence *self, GString *text) {
    const unsigned *of = self->total.of;
    if (!of[VERDICT_NOT_RUN])
        return report_property(self->now, PROPERTY_INTERRUPTED) &&
               SAY("the run was interrupted before its workers had exited");
    return SAY("%u of %u tests did not run, and %u went wrong", of[VERDICT_NOT_RUN],
               self->total.tests, of[VERDICT_FAILED] + of[VERDICT_ERROR]);
}

static bool slower(const evidence *self, GString *text) {
    unsigned count = self->speed.of[SPEED_SLOWER];
    return count && count == self->blamed && !self->shown->before &&
           SAY("%u of %u calls take%s more than %s%% longer than the baseline's", count,
               self->speed.timed, count == 1 ? "s" : "",
               suite_property_or(self->now->suites->pdata[0], PROPERTY_THRESHOLD, "?"));
}

static bool not_fixed(const evidence *self, GString *text) {
    return asked_defects_append(text, self->now, ANSWER_SHOWN);
}

static bool not_tried(const evidence *self, GString *text) {
    return asked_defects_append(text, self->now, ANSWER_NOT_TRIED);
}

static bool left_to_chance(const evidence *self, GString *text) {
    return asked_defects_append(text, self->now, ANSWER_BY_CHANCE);
}

static bool gone(const evidence *self, GString *text) {
    return asked_defects_append(text, self->now, ANSWER_GONE);
}

static bool has_nothing_to_repeat(const evidence *self) {
    return report_property(self->now, PROPERTY_REPEATS) && self->total.tests == 0;
}

static bool nothing_was_red(const evidence *self, GString *text) {
    return has_nothing_to_repeat(self) &&
           SAY("no test was red in %s, so none ran", report_property(self->now, PROPERTY_REPEATS));
}

static bool failed(const evidence *self, GString *text) {
    unsigned count = self->blamed;
    if (report_property(self->now, PROPERTY_HARMFUL_TUNING))
        return SAY(
            "%u of %u tests went wrong. The tuning makes routines wrong, and should not be used",
            count, self->total.tests);
    if (!count)
        return report_property(self->now, PROPERTY_NEWLY_EXPOSED) &&
               SAY("the newer database exposes devices to known defects");
    if (self->watched)
        return watch_append_faults(text, self->now->suites->pdata[0]);
    if (count == self->own)
        return SAY("your own calls went wrong, in %u of %u tests", count, self->total.tests);
    if (!self->shown->before)
        return SAY("%u of %u tests went wrong", count, self->total.tests);
    if (count == self->requested)
        return SAY("a defect that --fail-on names showed in %u test%s", count, plural(count));
    return SAY("%u test%s went wrong, and the baseline has no result that excuses that", count,
               plural(count));
}

static bool no_call(const evidence *self, GString *text) {
    const GPtrArray *tests = ((const suite_result *)self->now->suites->pdata[0])->results;
    const char *reason = tests->len ? ((const test_result *)tests->pdata[0])->text : NULL;
    return self->watched && self->calls.calls == 0 &&
           SAY("%s", text_or(reason, "the report has none"));
}

/* That a watched program ended well says nothing about its calls. */
static bool no_check(const evidence *self, GString *text) {
    return self->watched && self->calls.checked == 0 && SAY("the table says why");
}

static bool too_noisy(const evidence *self, GString *text) {
    return self->speed.timed && self->speed.of[SPEED_UNDECIDED] == self->speed.timed &&
           !self->speed.at_threshold &&
           SAY("the machine is too noisy to tell whether any call is slower");
}

static bool nothing_ran(const evidence *self, GString *text) {
    return self->total.of[VERDICT_SKIPPED] == self->total.tests && !self->total.same &&
           !has_nothing_to_repeat(self) && !report_is_of(self->now, COMMAND_WORKAROUND) &&
           SAY("every selected test was skipped");
}

static bool nothing_timed(const evidence *self, GString *text) {
    return report_is_of(self->now, COMMAND_BENCH) && !self->speed.timed &&
           SAY("no call had a right result");
}

static bool unmet(const evidence *self, GString *text) {
    return report_property(self->now, PROPERTY_UNMET) &&
           SAY("something that was asked for did not run");
}

static bool no_regression(const evidence *self, GString *text) {
    unsigned in_part = 0;
    FOR_EACH_IN (const change, each, self->shown->changes)
        in_part += each->kind == CHANGE_FIXED && result_is_wrong(each->after);
    const char *left = phrase(" (%u with another failure left)", in_part);
    return self->shown->before && SAY("%u fixed%s, %u still failing", changes(self, CHANGE_FIXED),
                                      in_part ? left : "", changes(self, CHANGE_STILL_FAILING));
}

static bool not_slower(const evidence *self, GString *text) {
    const char *threshold = report_property(self->now, PROPERTY_THRESHOLD);
    unsigned count = self->speed.timed - self->speed.of[SPEED_UNDECIDED];
    if (threshold && !count && self->speed.at_threshold)
        return SAY("no call is shown to take more than %s%% longer than the baseline's", threshold);
    return threshold && count &&
           SAY("%u call%s within %s%% of the baseline's time, or faster", count,
               count == 1 ? " is" : "s are", threshold);
}

static bool passed(const evidence *self, GString *text) {
    unsigned ran = self->total.tests - self->total.of[VERDICT_SKIPPED],
             ordinary = self->whole->of_standing[STANDING_ORDINARY];
    if (self->watched)
        return SAY("all checked calls were right");
    if (report_is_of(self->now, COMMAND_BENCH))
        return SAY("%u call%s timed, with right results", self->speed.timed,
                   plural(self->speed.timed));
    if (report_is_of(self->now, COMMAND_WORKAROUND))
        return ran ? SAY("the file's parameters were right in %u test%s", ran, plural(ran))
                   : SAY("no parameter needs to change, so the file changes none");
    g_string_append_printf(text, "nothing unexpected in %u test%s", ran, plural(ran));
    if (self->unimplemented == ran)
        return SAY(". Nothing was computed: the library does not implement the selected routines");
    if (self->wrong_devices)
        return SAY(", but known defects make %u of %u %ss go wrong", self->wrong_devices,
                   self->now->suites->len, report_device_word(self->now));
    const char *what = report_property(self->now, "selection") ||
                               report_property(self->now, "shard") ||
                               report_property(self->now, PROPERTY_AS_DEVICE)
                           ? "What was tested"
                           : "This set-up";
    if (ordinary)
        return SAY(". %s works, if you avoid %u known defect%s", what, ordinary, plural(ordinary));
    return SAY(". %s works%s", what,
               self->total.of[VERDICT_KNOWN_DEFECT] ? ", apart from known defects" : "");
}

/* The first that applies is the verdict, so a green one needs every other to be ruled out. */
static const struct {
    const char *word;
    int status;
    rule *applies;
} rules[] = {
    {"REGRESSED", EXIT_RED, regressed},
    {"COVERAGE LOST", EXIT_RED, coverage_lost},
    {"INCOMPLETE", EXIT_RED, ended_early},
    {"SLOWER", EXIT_RED, slower},
    {"NOT FIXED", EXIT_RED, not_fixed},
    {"FAILED", EXIT_RED, failed},
    {"NOT TRIED", EXIT_CANNOT, not_tried},
    {"UNDECIDED", EXIT_CANNOT, left_to_chance},
    {"NO CALL WAS SEEN", EXIT_CANNOT, no_call},
    {"NOTHING COULD BE CHECKED", EXIT_CANNOT, no_check},
    {"UNDECIDED", EXIT_CANNOT, too_noisy},
    {"NOTHING COULD RUN", EXIT_CANNOT, nothing_ran},
    {"NOTHING COULD BE TIMED", EXIT_CANNOT, nothing_timed},
    {"INCOMPLETE", EXIT_CANNOT, unmet},
    {"GONE", EXIT_GREEN, gone},
    {"NOTHING TO REPEAT", EXIT_GREEN, nothing_was_red},
    {"NO REGRESSION", EXIT_GREEN, no_regression},
    {"NOT SLOWER", EXIT_GREEN, not_slower},
    {"PASSED", EXIT_GREEN, passed},
};

static void append_asides(const evidence *self, GString *text) {
    unsigned noisy = self->speed.of[SPEED_UNDECIDED];
    bool timed = report_is_of(self->now, COMMAND_BENCH) && !self->shown->before;
    const struct {
        unsigned count;
        const char *phrase;
    } asides[] = {
        {self->blameless[CHANGE_LOOKS_SLOWER],
         "looking slower, which `bench --baseline` can confirm"},
        {self->blameless[CHANGE_NEWLY_COVERED], "with known defects in newly covered cases"},
        {self->blameless[CHANGE_INCONCLUSIVE], "inconclusive"},
        {self->total.same, "cases were the same in both libraries, and did not run"},
        {timed * self->speed.of[SPEED_FASTER], "faster"},
        {timed * self->speed.at_threshold, "at the threshold"},
        {timed * (noisy - self->speed.at_threshold), "too noisy to tell"},
        {timed * self->total.of[VERDICT_KNOWN_DEFECT], "wrong by a known defect, and not timed"},
        {timed * (self->total.of[VERDICT_SKIPPED] - noisy), "skipped"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(asides); i++)
        if (asides[i].count)
            g_string_append_printf(text, "; %u %s", asides[i].count, asides[i].phrase);
    g_string_append_c(text, '.');
    if (self->speed.timed && report_property(self->now, PROPERTY_TUNING))
        speed_append_tuning(text, self->speed);
    if (self->watched)
        watch_append_extent(text, self->now->suites->pdata[0]);
}

static evidence gather(const overview *whole) {
    const report *now = whole->shown->after;
    evidence self = {.whole = whole,
                     .shown = whole->shown,
                     .now = now,
                     .total = report_tally(now),
                     .watched = report_is_of(now, COMMAND_WATCH),
                     .calls = watch_totals(now->suites->pdata[0]),
                     .speed = speed_count(now)};
    FOR_EACH_IN (const change, each, whole->shown->changes) {
        const test_result *test = each->after;
        bool blamed = comparison_blames(whole->shown, each);
        self.blamed += blamed;
        self.blameless[each->kind] += whole->shown->before && !blamed;
        self.own += blamed && test && test->own_calls;
        self.requested += blamed && test && result_fails_on_request(test, each->suite);
        self.unimplemented += test && test->unimplemented && test->verdict == VERDICT_PASSED;
    }
    FOR_EACH_IN (const suite_result, suite, now->suites) {
        bool spoilt = false;
        FOR_EACH_IN (const test_result, test, suite->results)
            spoilt |= test->verdict == VERDICT_KNOWN_DEFECT && result_is_spoilt(test);
        self.wrong_devices += spoilt && report_is_of_all_devices(now);
    }
    return self;
}

void verdict_decide(overview *self) {
    evidence found = gather(self);
    g_autoptr(GString) text = g_string_new(NULL);
    size_t i = 0;
    while (!rules[i].applies(&found, text))
        i++;
    append_asides(&found, text);
    bool in_part = rules[i].status == EXIT_GREEN && report_property(found.now, PROPERTY_UNSEEN);
    self->status = rules[i].status;
    self->verdict = g_strconcat(rules[i].word, in_part ? " IN PART: " : ": ", text->str, NULL);
    self->tone = self->status != EXIT_GREEN                                               ? "bad"
                 : in_part || found.wrong_devices || self->of_standing[STANDING_ORDINARY] ? "warn"
                                                                                          : "good";
}
