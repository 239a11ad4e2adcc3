#include "html_page.h"

#include "binding_results.h"
#include "comparison.h"

enum { STATE_UNIMPLEMENTED = -1, STATE_SKIPPED_IN_BOTH = -2 };

/* A routine that is not there passes its other tests, so that state outranks a pass. */
static const html_state run_states[] = {
    {VERDICT_ERROR, "Crashed or timed out", "!", "bad", "and not excused as a known defect"},
    {VERDICT_FAILED, "Failed", "✗", "bad", "wrong, and not excused as a known defect"},
    {VERDICT_NOT_RUN, "Not run", "?", "bad", "the run ended first"},
    {VERDICT_KNOWN_DEFECT, "Known defect", "△", "warn", "wrong, in a way that is listed"},
    {STATE_UNIMPLEMENTED, "Not implemented", "○", "none",
     "the library says that it lacks the routine"},
    {VERDICT_PASSED, "Passed", "✓", "good", "right in every case tried"},
    {VERDICT_SKIPPED, "Skipped", "–", "none", "could not be tested here"},
};

static const html_state change_states[] = {
    {CHANGE_REGRESSION, "Regressed", "✗", "bad", "worse than with the baseline"},
    {CHANGE_VANISHED, "Vanished", "∅", "bad", "only the baseline's run has the test"},
    {CHANGE_NOW_SKIPPED, "No longer run", "?", "bad", "wholly or in part"},
    {CHANGE_NEW_FAILURE, "New failure", "!", "bad", "wrong, with no earlier result"},
    {CHANGE_STILL_FAILING, "Still failing", "△", "warn", "wrong with the baseline too"},
    {CHANGE_NEWLY_COVERED, "Newly covered", "▲", "warn",
     "a known defect, in cases that the baseline never ran"},
    {CHANGE_INCONCLUSIVE, "Inconclusive", "~", "warn", "a defect came or went, perhaps by chance"},
    {CHANGE_LOOKS_SLOWER, "Looks slower", "↓", "warn", "right, and slower than in the other run"},
    {CHANGE_LESS_ACCURATE, "Less accurate", "≈", "warn", "right, with a larger rounding error"},
    {CHANGE_FIXED, "Fixed", "↑", "good",
     "a fault of the baseline is gone, though another may be left"},
    {STATE_UNIMPLEMENTED, "Not implemented", "○", "none",
     "the library says that it lacks the routine"},
    {CHANGE_APPEARED, "Appeared", "+", "none", "the baseline's run did not try it"},
    {CHANGE_NONE, "Unchanged", "=", "good", "passes with both libraries"},
    {STATE_SKIPPED_IN_BOTH, "Skipped", "–", "none", "tested in neither run"},
};
/* Each table has all values of its enumeration. */
G_STATIC_ASSERT(G_N_ELEMENTS(run_states) == VERDICT_COUNT + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(change_states) == CHANGE_COUNT + 2);

const char *html_state_word(const html_page *self, const html_state *state) {
    if (state->value < 0)
        return state->value == STATE_UNIMPLEMENTED ? "unimplemented" : "skipped";
    return (self->shown->before ? change_words : verdict_words)[state->value];
}

html_page html_page_start(const overview *whole) {
    const comparison *shown = whole->shown;
    html_page self = {.html = g_string_new(NULL),
                      .whole = whole,
                      .shown = shown,
                      .states = shown->before ? change_states : run_states,
                      .state_count =
                          shown->before ? G_N_ELEMENTS(change_states) : G_N_ELEMENTS(run_states),
                      .devices = g_ptr_array_new()};
    g_ptr_array_extend(self.devices, shown->after->suites, NULL, NULL);
    FOR_EACH_IN (const change, each, shown->changes)
        if (!g_ptr_array_find(self.devices, each->suite, NULL))
            g_ptr_array_add(self.devices, (void *)each->suite);
    return self;
}

void html_page_clear(html_page *self) {
    g_string_free(self->html, true);
    g_ptr_array_unref(self->devices);
}

static int state_value(const html_page *self, const change *test) {
    const test_result *now = test->after;
    bool passed = now && now->verdict == VERDICT_PASSED;
    if (!self->shown->before)
        return passed && now->unimplemented ? STATE_UNIMPLEMENTED : (int)change_test(test)->verdict;
    if (passed && now->unimplemented && !change_is_red(test->kind))
        return STATE_UNIMPLEMENTED;
    return test->kind == CHANGE_NONE && !passed ? STATE_SKIPPED_IN_BOTH : (int)test->kind;
}

guint html_state_position(const html_page *self, const change *test) {
    int value = state_value(self, test);
    guint position = 0;
    while (self->states[position].value != value)
        position++;
    return position;
}

guint html_device_position(const html_page *self, const suite_result *device) {
    guint position = 0;
    g_ptr_array_find(self->devices, device, &position);
    return position;
}

const char *html_device_name(const html_page *self, const suite_result *device) {
    return self->devices->len > 1 ? device->name : NULL;
}

html_cell html_cell_of(const test_result *test) {
    const char *subject = result_subject(test);
    const function *called = subject ? function_find(subject) : NULL;
    return called && called->precision
               ? (html_cell){called->name, called->family, called->precision->letter}
               : (html_cell){"", "", ""};
}

void html_put(const html_page *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(self->html, escaped);
}

void html_text(const html_page *self, const char *opening, const char *text, const char *closing) {
    if (!text)
        return;
    g_autofree char *clean = report_printable(text), *escaped = g_markup_escape_text(clean, -1);
    g_string_append_printf(self->html, "%s%s%s", opening, escaped, closing);
}

void html_command(const html_page *self, const char *command) {
    html_text(self, "<div class=\"command\"><pre tabindex=\"0\">", command, "</pre></div>\n");
}

const char *html_anchor(const char *kind, const char *name) {
    g_autofree char *clean = report_printable(name),
                    *escaped = g_uri_escape_string(clean, NULL, false);
    return phrase("%s/%s", kind, escaped);
}

void html_finding_start(const html_page *self, const char *anchor, const char *tone,
                        const char *mark, const char *title, bool open) {
    html_put(self,
             "<details class=\"finding\" id=\"%s\"%s><summary>"
             "<span class=\"mark %s\" aria-hidden=\"true\">%s</span>",
             anchor, open ? " open" : "", tone, mark);
    html_text(self, "<b class=\"title\">", title, "</b>");
}

/* data.js names a test in the same way. */
static void put_member(const html_page *self, const change *test) {
    guint device = html_device_position(self, test->suite);
    g_autofree char *how = self->shown->before ? change_describe(test) : NULL;
    html_put(self, "<li><a href=\"#%s", html_anchor("test", change_test(test)->id));
    if (device)
        html_put(self, "@%u", device + 1);
    html_text(self, "\">", change_test(test)->id, "</a>");
    html_text(self, " on ", html_device_name(self, test->suite), "");
    html_text(self, " (", how, ")");
    html_put(self, "</li>\n");
}

void html_finding_end(const html_page *self, const char *anchor, const GPtrArray *tests) {
    if (tests->len) {
        html_put(self, "<details class=\"members\"><summary>Which tests (%u)</summary><ul>\n",
                 tests->len);
        for (guint i = 0; i < tests->len; i++)
            put_member(self, tests->pdata[i]);
        html_put(self, "</ul></details>\n");
    }
    html_put(self, "<p class=\"links\"><a href=\"#%s\">Link to this finding</a></p></details>\n",
             anchor);
}
