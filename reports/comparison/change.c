#include "change.h"

change *change_new(const suite_result *suite, const test_result *before, const test_result *after) {
    return NEW(change, .suite = suite, .before = before, .after = after,
               .causes = g_array_new(false, false, sizeof(change_cause)));
}

void change_free(change *self) {
    g_array_unref(self->causes);
    g_free(self);
}

static void add_cause(change *self, const change_cause *cause) {
    if (self->causes->len == 0)
        self->cause = cause->name;
    g_array_append_vals(self->causes, cause, 1);
}

void change_add_reason(change *self, const char *name) {
    add_cause(self, &(change_cause){.name = g_intern_string(name), .evidence = *change_test(self)});
}

/* Whether the test's own text, cause and smallest case are about this failure. */
static bool is_leading(const test_result *test, const test_failure *failure) {
    const char *defect = test->cause && result_shows_defect(test, test->cause) ? test->cause : NULL;
    return result_failure_of(test, defect) == failure;
}

/* If the failure has no command or text, the record of its defect may. */
static void narrow_evidence(change_cause *cause, const suite_result *suite) {
    const test_failure *failure = cause->failure;
    const defect_record *record = failure->defect ? suite_defect(suite, failure->defect) : NULL;
    test_result *evidence = &cause->evidence;
    evidence->smallest = evidence->smallest_replay = NULL;
    evidence->replay = failure->replay || !record ? failure->replay : record->replay;
    evidence->text = failure->text || !record ? failure->text : record->summary;
}

static const char *name_of_unlisted(const test_failure *failure) {
    return phrase("a failure of the kind '%s'%s%s", failure->kind,
                  *failure->subject ? ", about " : "", failure->subject);
}

void change_add_failure(change *self, const test_result *test, const test_failure *failure) {
    FOR_EACH (const change_cause, each, self->causes)
        if (each->failure && g_strcmp0(each->failure->defect, failure->defect) == 0)
            return;
    bool leads = is_leading(test, failure);
    change_cause cause = {.name = failure->defect ? g_intern_string(failure->defect)
                                  : leads         ? g_intern_string(test->cause)
                                                  : name_of_unlisted(failure),
                          .failure = failure,
                          .evidence = *test};
    if (!leads)
        narrow_evidence(&cause, self->suite);
    add_cause(self, &cause);
}
