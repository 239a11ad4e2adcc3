#include "html_page.h"

/* A routine that is not there passes its other tests, so that state outranks a pass. */
const html_state html_states[] = {
    {"error", NULL, "Crashed or timed out", "!", "bad", "and not excused", "Crashed or timed out"},
    {"failed", NULL, "Failed", "✗", "bad", "wrong, and not excused", "Failed"},
    {"misused", "failed", "Misused", "✗", "bad", "the program is at fault", "The program's faults"},
    {"slower", "failed", "Slower", "↓", "bad", "right, and past the threshold", "Slower, by cause"},
    {"not_run", NULL, "Not run", "?", "bad", "the run ended first", "Not run"},
    {"regression", NULL, "Regressed", "✗", "bad", "worse than with the baseline", "Regressions"},
    {"vanished", NULL, "Vanished", "∅", "bad", "only the baseline's run has it", "Vanished"},
    {"now_skipped", NULL, "No longer run", "?", "bad", "wholly or in part", "No longer run"},
    {"new_failure", NULL, "New failure", "!", "bad", "with no earlier result", "New failures"},
    {"known_defect", NULL, "Known defect", "△", "warn", "wrong, in a way that is listed"},
    {"still_failing", NULL, "Still failing", "△", "warn", "as with the baseline", "Still failing"},
    {"newly_covered", NULL, "Newly covered", "▲", "warn", "a known defect in new cases",
     "Known defects in cases that the baseline never ran"},
    {"inconclusive", NULL, "Inconclusive", "~", "warn", "a defect came or went, perhaps by chance",
     "Inconclusive: chance or other cases may be the reason"},
    {"at_threshold", "skipped", "At the threshold", "≈", "warn", "too near it to tell",
     "At the threshold"},
    {"too_noisy", "skipped", "Too noisy", "~", "warn", "its times vary too much to tell"},
    {"looks_slower", NULL, "Looks slower", "↓", "warn", "right, and slower than in the other run",
     "Slower than in the other run; only bench --baseline can rule out noise"},
    {"less_accurate", NULL, "Less accurate", "≈", "warn", "right, with a larger rounding error",
     "Less accurate, within the bound"},
    {"fixed", NULL, "Fixed", "↑", "good", "a fault is gone, though another may be left", "Fixed"},
    {"faster", "passed", "Faster", "↑", "good", "than the baseline", "Faster, by cause"},
    {"unimplemented", NULL, "Not implemented", "○", "none", "the library says that it lacks it"},
    {"appeared", NULL, "Appeared", "+", "none", "the baseline's run did not try it"},
    {"not_slower", "passed", "Not slower", "✓", "good", "right, and within the threshold"},
    {"passed", NULL, "Passed", "✓", "good", "right in every case tried"},
    {"unchanged", NULL, "Unchanged", "=", "good", "passes with both libraries"},
    {"same", "skipped", "Same work", "≡", "none", "both libraries do the same, so it did not run"},
    {"skipped", NULL, "Skipped", "–", "none", "was not tested here"},
};
G_STATIC_ASSERT(G_N_ELEMENTS(html_states) == HTML_STATE_COUNT);

static const char *word_of_speed(const speed_record *record) {
    static const char *const words[SPEED_CHANGE_COUNT] = {"passed", "not_slower", "faster",
                                                          "slower", "too_noisy"};
    return record->at_threshold ? "at_threshold" : words[record->change];
}

static const char *word_of(const html_page *self, const change *test) {
    const test_result *now = test->after;
    bool passed = now && now->verdict == VERDICT_PASSED, compared = self->shown->before;
    if (passed && now->unimplemented && !(compared && change_is_red(test->kind)))
        return "unimplemented";
    if (compared && (passed || test->kind != CHANGE_NONE))
        return change_words[test->kind];
    if (!now || (now->verdict == VERDICT_SKIPPED && (compared || !now->speed)))
        return now && now->same ? "same" : "skipped";
    if (now->speed && now->speed->change != SPEED_NOT_COMPARED)
        return word_of_speed(now->speed);
    if (now->verdict == VERDICT_FAILED && g_strcmp0(now->layer, LAYER_PROGRAM) == 0)
        return "misused";
    return verdict_words[now->verdict];
}

const html_state *html_state_of(const html_page *self, const change *test) {
    const char *word = word_of(self, test);
    const html_state *state = html_states;
    while (!g_str_equal(state->word, word))
        state++;
    return state;
}
