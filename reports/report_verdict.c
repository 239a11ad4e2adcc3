/* The sentence that ends a report. */
#include "report.h"
#include "speed_verdict.h"
#include "watch_summary.h"

static unsigned count_unimplemented(const report *self) {
    unsigned count = 0;
    for (guint i = 0; i < self->suites->len; i++) {
        const GPtrArray *results = ((const suite_result *)self->suites->pdata[i])->results;
        for (guint j = 0; j < results->len; j++) {
            const test_result *each = results->pdata[j];
            count += each->unimplemented && each->verdict == VERDICT_PASSED;
        }
    }
    return count;
}

/* A defect that shows on several devices counts once. */
unsigned report_ordinary_defects(const report *self) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->suites->len; i++) {
        const GPtrArray *records = ((const suite_result *)self->suites->pdata[i])->defects;
        for (guint j = 0; j < records->len; j++) {
            const defect_record *each = records->pdata[j];
            if (each->severity == SEVERITY_ORDINARY && !each->unrated && each->own.shown)
                g_hash_table_add(ids, each->id);
        }
    }
    return g_hash_table_size(ids);
}

static char *passed_verdict(const report *self, report_counts total, const char *defects_at) {
    unsigned ran = total.tests - total.of[VERDICT_SKIPPED],
             ordinary = report_ordinary_defects(self);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "PASSED: nothing unexpected in %u tests", ran);
    if (total.of[VERDICT_KNOWN_DEFECT])
        g_string_append_printf(text, ", but mind the known defects %s", defects_at);
    if (ordinary)
        g_string_append_printf(
            text, ": %u give%s ordinary calls wrong answers %s", ordinary, ordinary == 1 ? "s" : "",
            report_property(self, PROPERTY_ALL_DEVICES) ? "on some devices"
            : report_property(self, PROPERTY_AS_DEVICE) ? "on the emulated device"
                                                        : "here");
    g_string_append_c(text, '.');
    if (count_unimplemented(self) == ran)
        g_string_append(
            text, " Nothing was computed: the library does not implement the selected routines.");
    return g_string_free(text, false);
}

char *report_verdict(const report *self, const char *defects_at) {
    report_counts total = report_tally(self);
    unsigned red = total.of[VERDICT_FAILED] + total.of[VERDICT_ERROR];
    const char *unmet = report_property(self, PROPERTY_UNMET);
    if (total.of[VERDICT_NOT_RUN])
        return g_strdup_printf("INCOMPLETE: %u of %u tests did not run, and %u went wrong.",
                               total.of[VERDICT_NOT_RUN], total.tests, red);
    if (report_is_of(self, COMMAND_WATCH))
        return watch_verdict(self);
    char *of_speed = report_is_of(self, COMMAND_BENCH) ? speed_verdict(self) : NULL;
    if (of_speed)
        return of_speed;
    if (!red && report_property(self, PROPERTY_NEWLY_EXPOSED))
        return g_strdup("FAILED: the newer database exposes devices to known defects.");
    if (report_exit_status(self) == 1)
        return g_strdup_printf("FAILED: %u of %u tests went wrong.%s", red, total.tests,
                               report_property(self, PROPERTY_HARMFUL_TUNING)
                                   ? " The tuning makes routines wrong, and should not be used."
                                   : "");
    if (total.of[VERDICT_SKIPPED] == total.tests)
        return g_strdup("NOTHING COULD RUN: every selected test was skipped.");
    if (unmet)
        return g_strdup("INCOMPLETE: something that was asked for by name did not run.");
    return passed_verdict(self, total, defects_at);
}
