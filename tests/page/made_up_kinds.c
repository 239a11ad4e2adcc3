/* Made-up reports of an update, a sweep and `bench`. */
#include "made_up.h"

#include "support.h"

enum { DEVICES = 236, WRONG_EVERY = 7, RTX = 203, SIZES = 4 };

/* Properties come in pairs that end in NULL. */
static suite_result *add_suite(report *made, const char *name, const char *const *properties) {
    suite_result *suite = report_add_suite(made, name);
    suite_add_property(suite, "shard", "1/1");
    suite_add_property(suite, "note", "this report is made up");
    for (; *properties; properties += 2)
        suite_add_property(suite, properties[0], properties[1]);
    return suite;
}

static test_result *add_test(suite_result *suite, const char *id, verdict outcome) {
    test_result *test = suite_add_result(suite, id);
    test->verdict = outcome;
    test->digest = outcome == VERDICT_SKIPPED ? NULL : g_strdup("0123456789abcdef");
    test->cases = test->reached = outcome != VERDICT_SKIPPED;
    return test;
}

static defect_record *add_defect(suite_result *suite, const char *id, const char *summary,
                                 const char *concerns) {
    defect_record *record = suite_add_defect(suite, id);
    record->summary = g_strdup(summary);
    record->workaround = g_strdup_printf("Avoid %s.", id);
    record->product = g_strdup("CLBlast");
    record->concerns = g_strdup(concerns);
    return record;
}

/* `known` is NULL for a failure that nothing excuses. */
static void spoil(test_result *test, defect_record *known, const char *kind, const char *call) {
    result_take(test, (result_finding){.kind = kind,
                                       .subject = "y",
                                       .text = phrase("a %s in '%s'", kind, call),
                                       .defect = known ? known->id : NULL,
                                       .excused = known != NULL,
                                       .call = call,
                                       .replay = phrase("clblast-conform replay '%s'", call),
                                       .cause = known ? known->id : "wrong values in Xaxpy"});
    if (!known)
        return;
    known->own = (defect_count){1, 1};
    g_free(test->defects);
    test->defects = g_strdup(known->id);
}

report *made_up_update(bool later) {
    report *made = report_new();
    const char *version = later ? "1.6.0" : "1.5.3";
    suite_result *suite = add_suite(
        made, "0:0 Card",
        (const char *[]){"clblast_version", version, PROPERTY_CLBLAST_DIGEST, version, NULL});
    defect_record *race = add_defect(suite, "race", "First calls can crash.", NULL),
                  *beta = add_defect(suite, "zero-beta", "Beta 0 reads y.", "sgemv,dgemv");
    race->intermittent = true;
    race->own.tried = 1;
    add_defect(suite, "fast-gemv", "The fast GEMV is wrong.", "sgemv,dgemv");
    add_defect(suite, "far-triangle", "SYRK leaves out parts.", "ssyrk");
    test_result *axpy = add_test(suite, "numeric.direct.saxpy.offsets", VERDICT_PASSED),
                *amax = add_test(suite, "numeric.direct.isamax.offsets", VERDICT_PASSED),
                *threads = add_test(suite, "threads.direct.saxpy.first_use", VERDICT_PASSED);
    if (later) {
        spoil(axpy, NULL, "value", "saxpy n=9 x_offset=3");
    } else {
        defect_record *index = add_defect(suite, "index", "AMAX counts the offset.", "isamax");
        index->fixed = g_strdup("1.6.0");
        spoil(amax, index, "value", "isamax n=3 x_offset=2");
        spoil(threads, race, "crash", "saxpy n=1");
        add_test(suite, "numeric.direct.sscal.sizes", VERDICT_PASSED);
    }
    add_test(suite, "numeric.direct.scopy.sizes", VERDICT_SKIPPED)->same = 12;
    for (const char *const *through = (const char *[]){"direct", "jni", "netlib", NULL}; *through;
         through++)
        add_test(suite, phrase("numeric.%s.sgemv.sizes", *through), VERDICT_PASSED);
    spoil(add_test(suite, "numeric.direct.sgemv.unread", VERDICT_PASSED), beta, "nan",
          "sgemv m=1 n=1 beta=0");
    add_test(suite, "numeric.jni.sgemv.unread", VERDICT_PASSED);
    add_test(suite, "numeric.netlib.sgemv.unread", VERDICT_SKIPPED);
    suite_sort_results(suite);
    return made;
}

report *made_up_sweep(bool later) {
    report *made = report_new();
    for (unsigned i = 0; i < DEVICES; i++) {
        const char *title = i == RTX ? "NVIDIA GeForce RTX 4090" : phrase("Acme Card %u", i);
        suite_result *suite = add_suite(
            made, title,
            (const char *[]){PROPERTY_AS_DEVICE, title, PROPERTY_ALL_DEVICES, "yes", "precisions",
                             "SDCZ", PROPERTY_CLBLAST_DIGEST, later ? "new" : "old",
                             PROPERTY_NOT_EMULATED,
                             i % 10 ? NULL : phrase("%s can use subgroup shuffles.", title), NULL});
        defect_record *known = add_defect(suite, "fast-gemv", "The fast GEMV mixes rows.", NULL);
        test_result *test = add_test(suite, "numeric.direct.sgemv.device_tiles", VERDICT_PASSED);
        if (i % WRONG_EVERY != !later)
            continue;
        spoil(test, known, "value", phrase("sgemv m=%u n=64", i + 1));
        known->routines = g_strdup("sgemv");
        suite_add_property(suite, PROPERTY_WORKAROUND_COMMAND,
                           phrase("clblast-conform workaround --as-device '%s' --emit c", title));
    }
    return made;
}

static void add_timing(suite_result *suite, const char *name, unsigned size, double ratio,
                       const char *cause) {
    speed_change change = cause         ? ratio > 1 ? SPEED_SLOWER : SPEED_FASTER
                          : ratio > 1.1 ? SPEED_UNDECIDED
                                        : SPEED_SAME;
    test_result *test = add_test(suite, phrase("speed.direct.%s.size%u", name, size),
                                 change == SPEED_UNDECIDED ? VERDICT_SKIPPED : VERDICT_PASSED);
    double work = 2.0 * size * size * size, before = work / 1e10 + 1e-4;
    test->speed = NEW(speed_record, .call = g_strdup_printf("%s n=%u", name, size), .size = size,
                      .on_curve = true, .arithmetic = true, .work = work, .ceiling = 5e10,
                      .seconds = before * ratio, .host_seconds = 2e-5, .first_seconds = 0.3,
                      .openblas_seconds = work / 3e10, .baseline_seconds = before, .change = change,
                      .ratio = ratio, .ratio_low = ratio - 0.02, .ratio_high = ratio + 0.02,
                      .at_threshold = change == SPEED_UNDECIDED, .cause = g_strdup(cause));
    if (change == SPEED_SLOWER)
        result_take(test,
                    (result_finding){.kind = FAILURE_SLOWER,
                                     .subject = "time",
                                     .text = interned(speed_record_describe(test->speed)),
                                     .replay = phrase("clblast-conform bench --test %s", test->id),
                                     .cause = phrase("%s is slower", name)});
}

report *made_up_speed(void) {
    static const struct {
        const char *name;
        double ratio;
        const char *cause;
    } rows[] = {{"dgemm", 1.5, "other parameters of Xgemm"},
                {"dsymm", 1, NULL},
                {"sgemm", 1.6, "other parameters of Xgemm"},
                {"ssymm", 1.17, NULL},
                {"ssyrk", 3, "other kernels"},
                {"strmm", 0.5, "fewer launches"}};
    report *made = report_new();
    suite_result *suite =
        add_suite(made, "0:0 Card",
                  (const char *[]){PROPERTY_COMMAND, COMMAND_BENCH, PROPERTY_BASELINE, "old.so",
                                   PROPERTY_THRESHOLD, "20", NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        for (unsigned j = 0; j < SIZES; j++)
            add_timing(suite, rows[i].name, 128U << j, rows[i].ratio + 0.01 * j, rows[i].cause);
    suite_sort_results(suite);
    return made;
}
