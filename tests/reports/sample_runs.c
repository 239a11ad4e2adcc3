#include "console.h"
#include "junit.h"
#include "names.h"
#include "wording.h"

#include "sample_runs.h"

#include <string.h>

static void add_record(suite_result *suite, const char *description) {
    g_autofree char *id = g_strndup(description, strcspn(description, "~!?%*"));
    defect_record *record = suite_add_defect(suite, id);
    record->summary = g_strdup_printf("Summary of %s.", id);
    record->workaround = g_strdup_printf("Avoid %s.", id);
    record->product = g_strdup("CLBlast");
    record->wrong_answer = true;
    record->intermittent = strchr(description, '~') != NULL;
    record->partial = strchr(description, '%') != NULL;
    record->undefined = strchr(description, '*') != NULL;
    record->impossible = strchr(description, '!') != NULL;
    record->own.tried = strpbrk(description, "!?") ? 0 : SAMPLE_CASES;
}

static void add_failure(suite_result *suite, test_result *test, const char *description) {
    g_auto(GStrv) parts = g_strsplit_set(description, "/@:", -1);
    g_auto(GStrv) positions = names_split(parts[2], ",");
    test_failure *failure = result_failure(test, parts[0], parts[1], parts[3]);
    for (char **each = positions; *each; each++)
        g_array_append_vals(failure->cases, &(guint){(guint)g_ascii_strtoull(*each, NULL, 10)}, 1);
    failure->first_case = g_strdup_printf("saxpy n=%s seed=%s", positions[0], test->digest);
    failure->replay =
        g_strdup_printf("clblast-conform replay '%s' --binding direct", failure->first_case);
    failure->text = g_strdup_printf("%s in case %s", parts[0], positions[0]);
    if (!failure->defect)
        return;
    defect_record *record = (defect_record *)suite_defect(suite, failure->defect);
    assert_non_null(record);
    record->own.shown += failure->cases->len;
    g_autofree char *earlier = test->defects;
    test->defects = comma_list_union(earlier, failure->defect);
}

static void conclude(test_result *test) {
    const test_failure *leading = NULL;
    bool crashed = false;
    for (guint i = 0; i < test->failures->len; i++) {
        const test_failure *each = test->failures->pdata[i];
        if (!leading || (leading->defect && !each->defect))
            leading = each;
        crashed |= !each->defect && g_str_equal(each->kind, "crash");
    }
    test->verdict = !leading          ? VERDICT_PASSED
                    : leading->defect ? VERDICT_KNOWN_DEFECT
                    : crashed         ? VERDICT_ERROR
                                      : VERDICT_FAILED;
    if (!leading)
        return;
    test->cause =
        leading->defect ? g_strdup(leading->defect) : g_strconcat(leading->kind, " in Xaxpy", NULL);
    test->replay = g_strdup(leading->replay);
    test->text = g_strconcat("CLBlastSaxpy: ", leading->text, NULL);
}

static void add_test(suite_result *suite, const char *description) {
    g_auto(GStrv) halves = g_strsplit(description, "=", 2);
    g_auto(GStrv) failures = names_split(halves[1], "+");
    g_autofree char *id =
        g_strdup_printf("numeric.direct.saxpy.%.*s", (int)strcspn(halves[0], "'"), halves[0]);
    test_result *test = suite_add_result(suite, id);
    test->digest = g_strdup(strchr(halves[0], '\'') ? "2" : "1");
    test->cases = test->reached = SAMPLE_CASES;
    for (char **each = failures; *each; each++)
        add_failure(suite, test, *each);
    conclude(test);
}

report *sample_run(const char *library, const char *tests, const char *defects) {
    report *made = sample_report("");
    suite_result *suite = sample_first_suite(made);
    suite_add_property(suite, "clblast", library);
    suite_add_property(suite, PROPERTY_CLBLAST_DIGEST, library);
    suite_add_property(suite, PROPERTY_DEFECTS_DIGEST, "shipped");
    g_auto(GStrv) records = names_split(defects, " "), results = names_split(tests, " ");
    for (char **each = records; *each; each++)
        add_record(suite, *each);
    for (char **each = results; *each; each++)
        add_test(suite, *each);
    return made;
}

defect_record *sample_record(const report *self, const char *id) {
    const defect_record *record = suite_defect(sample_first_suite(self), id);
    assert_non_null(record);
    return (defect_record *)record;
}

report *sample_as_released(const report *self) {
    g_autoptr(GRegex) later = g_regex_new(
        "<property name=\"(\\w*digest|reached|failure|defect|replay|smallest_replay)\".*", 0, 0,
        NULL);
    g_autofree char *bare = g_regex_replace(
        later, sample_file_text(sample_save(self, "released.xml")), -1, 0, "", 0, NULL);
    g_autoptr(GString) text = g_string_new(bare), sentences = g_string_new("<properties>");
    FOR_EACH_IN (const defect_record, each, sample_first_suite(self)->defects) {
        bool gone = each->own.tried && !each->own.shown && !each->intermittent;
        g_string_append_printf(sentences,
                               gone ? "<property name='defect_gone' value='%s (4 cases): Wrong.'/>"
                                    : "<property name='known_wrong_answer' value='Wrong. [%s]'/>",
                               each->id);
        g_string_append_printf(sentences, "<property name='defect_cases' value='%s %u/%u'/>",
                               each->id, each->own.shown, each->own.tried);
    }
    g_string_replace(text, "<properties>", sentences->str, 1);
    report *read = junit_read(harness_write("released.xml", text->str), NULL);
    assert_non_null(read);
    return read;
}

const char *sample_summary(const report *self, bool verbose) {
    g_autoptr(overview) shown = overview_new(NULL, self);
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    console_summary(out, shown, (console_style){.verbose = verbose, .with_heading = true});
    console_say(out, 0, "\n%s", shown->verdict);
    fclose(out);
    return g_intern_string(text);
}
