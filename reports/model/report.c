#include "report.h"

#include "wording.h"

#include <string.h>

const char *const verdict_words[] = {"passed",  "failed",  "error", "known_defect",
                                     "skipped", "not_run", NULL};

property *property_new(const char *name, const char *value) {
    return NEW(property, g_strdup(name), g_strdup(value));
}

void property_free(property *self) {
    free_all(self->name, self->value, self);
}

static void failure_free(void *pointer) {
    test_failure *self = pointer;
    free_all(self->kind, self->subject, self->defect, self->first_case, self->replay, self->text);
    g_array_unref(self->cases);
    g_free(self);
}

void result_free(test_result *self) {
    free_all(self->id, self->text, self->replay, self->defects, self->cause, self->layer,
             self->smallest, self->smallest_replay, self->digest, self->kernels);
    g_clear_pointer(&self->watched, call_record_free);
    g_clear_pointer(&self->speed, speed_record_free);
    g_ptr_array_unref(self->failures);
    g_free(self);
}

static void suite_free(void *pointer) {
    suite_result *self = pointer;
    g_free(self->name);
    g_ptr_array_unref(self->properties);
    g_ptr_array_unref(self->results);
    g_ptr_array_unref(self->defects);
    g_free(self);
}

report *report_new(void) {
    return NEW(report, g_ptr_array_new_with_free_func(suite_free));
}

void report_free(report *self) {
    g_ptr_array_unref(self->suites);
    g_free(self);
}

suite_result *report_add_suite(report *self, const char *name) {
    suite_result *suite = NEW(suite_result, g_strdup(name),
                              g_ptr_array_new_with_free_func((GDestroyNotify)property_free),
                              g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                              g_ptr_array_new_with_free_func((GDestroyNotify)defect_record_free));
    g_ptr_array_add(self->suites, suite);
    return suite;
}

test_result *result_new(const char *id) {
    return NEW(test_result, g_strdup(id), VERDICT_NOT_RUN,
               .failures = g_ptr_array_new_with_free_func(failure_free));
}

test_result *suite_add_result(suite_result *self, const char *id) {
    test_result *result = result_new(id);
    g_ptr_array_add(self->results, result);
    return result;
}

test_failure *result_failure(test_result *self, const char *kind, const char *subject,
                             const char *defect) {
    FOR_EACH_IN (test_failure, each, self->failures)
        if (g_str_equal(each->kind, kind) && g_str_equal(each->subject, subject) &&
            g_strcmp0(each->defect, defect) == 0)
            return each;
    test_failure *added =
        NEW(test_failure, .kind = g_strdup(kind), .subject = g_strdup(subject),
            .defect = g_strdup(defect), .cases = g_array_new(false, false, sizeof(guint)));
    g_ptr_array_add(self->failures, added);
    return added;
}

bool failure_ends_the_call(const test_failure *self) {
    return g_str_equal(self->kind, "crash") || g_str_equal(self->kind, "timeout");
}

void result_take(test_result *self, result_finding found) {
    static const int gravity[VERDICT_COUNT] = {
        [VERDICT_KNOWN_DEFECT] = 1, [VERDICT_FAILED] = 2, [VERDICT_ERROR] = 3};
    test_failure *failed = result_failure(self, found.kind, found.subject, found.defect);
    GArray *cases = failed->cases;
    if (cases->len == 0) {
        failed->first_case = g_strdup(found.call);
        failed->replay = g_strdup(found.replay);
        failed->text = g_strdup(found.text);
    }
    if (cases->len == 0 && found.defect)
        comma_list_add(&self->defects, found.defect);
    if (cases->len == 0 || g_array_index(cases, guint, cases->len - 1) < found.position)
        g_array_append_val(cases, found.position);
    verdict before = self->verdict, now = found.excused                   ? VERDICT_KNOWN_DEFECT
                                          : failure_ends_the_call(failed) ? VERDICT_ERROR
                                                                          : VERDICT_FAILED;
    if (gravity[now] <= gravity[before])
        return;
    self->verdict = now;
    if (before == VERDICT_FAILED) {
        g_autofree char *earlier = self->text;
        self->text = g_strjoin("\n", earlier, found.text, NULL);
        return;
    }
    text_replace(&self->text, found.text);
    text_replace(&self->replay, found.replay);
    text_replace(&self->cause, found.cause ? found.cause : found.defect);
    text_replace(&self->smallest, NULL);
    text_replace(&self->smallest_replay, NULL);
}

void result_settle(test_result *self, verdict which, const char *text) {
    if (result_is_wrong(self))
        return;
    self->verdict = which;
    text_replace(&self->text, text);
}

defect_record *suite_add_defect(suite_result *self, const char *id) {
    defect_record *record = NEW(defect_record, .id = g_strdup(id));
    g_ptr_array_add(self->defects, record);
    return record;
}

const defect_record *suite_defect(const suite_result *self, const char *id) {
    FOR_EACH_IN (const defect_record, each, self->defects)
        if (g_str_equal(each->id, id))
            return each;
    return NULL;
}

void suite_add_property(suite_result *self, const char *name, const char *value) {
    if (value)
        g_ptr_array_add(self->properties, property_new(name, value));
}

void suite_add_once(suite_result *self, const char *name, const char *value) {
    if (!value)
        return;
    FOR_EACH_IN (const property, each, self->properties)
        if (g_str_equal(each->name, name) && g_strcmp0(each->value, value) == 0)
            return;
    suite_add_property(self, name, value);
}

const char *suite_property(const suite_result *self, const char *name) {
    FOR_EACH_IN (const property, each, self->properties)
        if (strcmp(each->name, name) == 0)
            return each->value;
    return NULL;
}

const char *suite_property_or(const suite_result *self, const char *name, const char *otherwise) {
    return text_or(suite_property(self, name), otherwise);
}

const char *report_property(const report *self, const char *name) {
    const char *value = NULL;
    for (guint i = 0; i < self->suites->len && !value; i++)
        value = suite_property(self->suites->pdata[i], name);
    return value;
}

bool report_is_picked(const report *self) {
    return report_property(self, PROPERTY_ASKED_DEFECTS) || report_property(self, PROPERTY_REPEATS);
}

bool report_is_of(const report *self, const char *command) {
    return g_strcmp0(report_property(self, PROPERTY_COMMAND), command) == 0;
}

static int by_id(const void *a, const void *b) {
    return strcmp((*(test_result *const *)a)->id, (*(test_result *const *)b)->id);
}

void suite_sort_results(suite_result *self) {
    g_ptr_array_sort(self->results, by_id);
}

void report_count(report_counts *total, const test_result *result) {
    total->of[result->verdict]++;
    total->tests++;
    total->cases += result->cases;
    total->same += result->same;
    total->seconds += result->seconds;
}

report_counts suite_tally(const suite_result *self) {
    report_counts total = {{0}};
    FOR_EACH_IN (const test_result, each, self->results)
        report_count(&total, each);
    return total;
}

report_counts report_tally(const report *self) {
    report_counts total = {{0}};
    FOR_EACH_IN (const suite_result, suite, self->suites)
        FOR_EACH_IN (const test_result, each, suite->results)
            report_count(&total, each);
    return total;
}

const test_failure *result_failure_of(const test_result *self, const char *id) {
    FOR_EACH_IN (const test_failure, each, self->failures)
        if (g_strcmp0(each->defect, id) == 0)
            return each;
    return NULL;
}

bool result_is_spoilt(const test_result *self) {
    bool only_prints = self->verdict == VERDICT_KNOWN_DEFECT && self->failures->len;
    FOR_EACH_IN (const test_failure, each, self->failures)
        only_prints &= g_str_equal(each->kind, FAILURE_PRINTING);
    return result_is_wrong(self) && !only_prints;
}

bool result_shows_defect(const test_result *self, const char *id) {
    return result_failure_of(self, id) != NULL;
}

bool result_fails_on_request(const test_result *self, const suite_result *suite) {
    FOR_EACH_IN (const test_failure, each, self->failures)
        if (each->defect && comma_list_has(suite_property(suite, PROPERTY_FAIL_ON), each->defect))
            return verdict_is_red(self->verdict);
    return false;
}

char *result_smallest_replay(const test_result *self) {
    return g_strdup(self->smallest_replay ? self->smallest_replay : self->replay);
}

char *report_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *result = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        bool control = code < 0x20 ? code != '\n' && code != '\t' : code >= 0x7F && code < 0xA0;
        if (code != '\r')
            g_string_append_unichar(result,
                                    control || code == 0xFFFE || code == 0xFFFF ? 0xFFFD : code);
    }
    return g_string_free(result, false);
}
