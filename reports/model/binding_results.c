#include "binding_results.h"

binding_id result_binding(const test_result *self) {
    g_auto(GStrv) parts = g_strsplit(self->id, ".", 3);
    return binding_named(parts[0] ? parts[1] : NULL);
}

const char *result_subject(const test_result *self) {
    g_auto(GStrv) parts = g_strsplit(self->id, ".", 4);
    return g_strv_length(parts) > 2 ? g_intern_string(parts[2]) : NULL;
}

const function *result_function(const test_result *self) {
    const char *subject = result_subject(self);
    const function *called = subject ? function_find(subject) : NULL;
    return called && called->routine ? called : NULL;
}

report_counts suite_binding_tally(const suite_result *self, binding_id id) {
    report_counts total = {.tests = 0};
    FOR_EACH_IN (const test_result, each, self->results)
        if (result_binding(each) == id)
            report_count(&total, each);
    return total;
}

bool suite_binding_ran(const suite_result *self, binding_id id) {
    report_counts counts = suite_binding_tally(self, id);
    return counts.tests > counts.of[VERDICT_SKIPPED] + counts.of[VERDICT_NOT_RUN];
}

bool result_lacks_binding(const test_result *self, const suite_result *suite) {
    binding_id id = self->verdict == VERDICT_SKIPPED ? result_binding(self) : BINDING_COUNT;
    return id != BINDING_COUNT &&
           suite_property(suite, binding_property(binding_words[id], "skipped"));
}
