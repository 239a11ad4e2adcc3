#include "junit.h"
#include "migration.h"
#include "names.h"

#include "overview.h"
#include "samples.h"

static void add_test(suite_result *suite, const char *description) {
    g_auto(GStrv) parts = names_split(description, "=:");
    g_autofree char *id = g_strconcat("numeric.direct.saxpy.", parts[0], NULL);
    test_result *result = suite_add_result(suite, id);
    int found = names_find(verdict_words, parts[1]);
    assert_true(found >= 0);
    result->verdict = (verdict)found;
    result->defects = g_strdup(parts[2]);
    if (result->verdict == VERDICT_SKIPPED)
        result->text = g_strdup("the device has no half precision");
    if (!result_is_wrong(result))
        return;
    bool known = result->verdict == VERDICT_KNOWN_DEFECT;
    g_auto(GStrv) defects = names_split(known ? parts[2] : "wrong values in Xaxpy", ",");
    result->cause = g_strdup(defects[0]);
    result->text = g_strdup("1 of 9 elements of y is wrong\n  y[0] should be 1 but is 2");
    result->replay = g_strdup("clblast-conform replay 'saxpy n=9' --binding direct");
}

suite_result *sample_suite(report *self, const char *device, const char *tests) {
    g_autofree char *name = g_strdup_printf("0:%u %s", self->suites->len, device);
    suite_result *suite = report_add_suite(self, name);
    const char *const properties[][2] = {{"device", device}, {"device_type", "GPU"},
                                         {"driver", "1.0"},  {"clblast_version", "1.6.3"},
                                         {"tier", "quick"},  {"seed", "1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    g_auto(GStrv) each = names_split(tests, " ");
    for (char **description = each; *description; description++)
        add_test(suite, *description);
    migration_upgrade(suite);
    return suite;
}

report *sample_report(const char *tests) {
    report *made = report_new();
    sample_suite(made, "Card", tests);
    return made;
}

suite_result *sample_first_suite(const report *self) {
    return self->suites->pdata[0];
}

test_result *sample_test(const report *self, guint position) {
    assert_true(position < sample_first_suite(self)->results->len);
    return sample_first_suite(self)->results->pdata[position];
}

void sample_set(suite_result *suite, const char *name, const char *value) {
    for (guint i = 0; i < suite->properties->len; i++) {
        property *each = suite->properties->pdata[i];
        if (g_str_equal(each->name, name)) {
            g_free(each->value);
            each->value = g_strdup(value);
            return;
        }
    }
    suite_add_property(suite, name, value);
}

const char *sample_save(const report *self, const char *name) {
    g_autofree char *text = junit_text(self);
    return harness_write(name, text);
}

const char *sample_file_text(const char *path) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_intern_string(text);
}

int sample_status(const report *before, const report *after) {
    g_autoptr(overview) shown = overview_new(before, after);
    return shown->status;
}
