#include "overview.h"

#include "wording.h"

#include <math.h>

speed_counts speed_count(const report *self) {
    speed_counts counts = {0};
    FOR_EACH_IN (const suite_result, suite, self->suites)
        FOR_EACH_IN (const test_result, test, suite->results) {
            const speed_record *record = test->speed;
            if (!record)
                continue;
            counts.timed++;
            counts.of[record->change]++;
            counts.at_threshold += record->at_threshold;
            counts.differing += record->differences != NULL;
            counts.log_ratios += record->differences ? log(record->ratio) : 0;
        }
    return counts;
}

void speed_append_tuning(GString *text, speed_counts counts) {
    if (!counts.differing) {
        g_string_append(text, " The tuning changed the kernels of none of them.");
        return;
    }
    g_string_append_printf(
        text,
        " The tuning is %s: the %u call%s whose kernels it changes take%s %.2f "
        "times as long with it, in the geometric mean.",
        counts.of[SPEED_FASTER] ? counts.of[SPEED_SLOWER] ? "faster for some calls only" : "faster"
        : counts.of[SPEED_SLOWER] ? "slower"
                                  : "not shown to be faster",
        counts.differing, plural(counts.differing), counts.differing == 1 ? "s" : "",
        exp(counts.log_ratios / counts.differing));
}

#define REMARK(...) g_ptr_array_add(remarks, g_strdup_printf(__VA_ARGS__))

GPtrArray *speed_remarks(const suite_result *suite) {
    GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
    double ceilings[2] = {0};
    FOR_EACH_IN (const test_result, each, suite->results) {
        const speed_record *record = each->speed;
        if (record)
            ceilings[record->arithmetic] =
                fmax(ceilings[record->arithmetic], record->ceiling / 1e9);
    }
    if (ceilings[false] > 0)
        REMARK("The device copies memory at %.1f GB/s, which is the ceiling "
               "for speeds in GB/s. Operands that fit its caches can exceed it.",
               ceilings[false]);
    if (ceilings[true] > 0)
        REMARK("It does multiply-adds at up to %.1f GFLOPS. Each precision "
               "has its own ceiling.",
               ceilings[true]);
    if (suite_property(suite, PROPERTY_TUNERS))
        REMARK("This device got default parameters. CLBlast's tuners may find faster "
               "ones; those for the kernels that ran are %s. Check their files with "
               "`run --tuning FOLDER` and `bench --tuning FOLDER`.",
               suite_property(suite, PROPERTY_TUNERS));
    return remarks;
}
