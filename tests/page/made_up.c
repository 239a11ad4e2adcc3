#include "made_up.h"

#include "function.h"
#include "names.h"

/* Tests whose ids match go wrong. A NULL defect is a failure that nothing excuses. */
static const struct {
    const char *tests, *kind, *defect, *cause, *example;
    bool only_later, only_second;
} faults[] = {
    {.tests = "numeric.*.?gemv.aspect0",
     .kind = "nan",
     .defect = "zero-alpha",
     .example = "n=7 alpha=0"},
    {.tests = "numeric.*.?gemv.aspect0",
     .kind = "nan",
     .defect = "zero-beta",
     .example = "n=7 beta=0"},
    {.tests = "numeric.*.?had.aspect0",
     .kind = "nan",
     .defect = "zero-beta",
     .example = "n=7 beta=0"},
    {.tests = "numeric.*.ssyrk.aspect1",
     .kind = "value",
     .defect = "far-triangle",
     .example = "n=300 k=4",
     .only_second = true},
    {.tests = "numeric.direct.sscal.aspect1",
     .kind = "accepted",
     .defect = "offset-wraps",
     .example = "break=wrap:x_offset"},
    {.tests = "numeric.*.daxpy.aspect1",
     .kind = "value",
     .cause = "wrong values in Xaxpy",
     .example = "n=9 x_offset=3",
     .only_later = true},
    {.tests = "numeric.direct.sgemm.aspect1",
     .kind = "crash",
     .cause = "a crash in gemm",
     .example = "m=65 n=65 k=3",
     .only_later = true,
     .only_second = true},
};

static const struct {
    const char *id, *summary, *workaround, *fixed, *smallest;
    defect_severity severity;
    bool only_later, only_second;
} records[] = {
    {.id = "offset-wraps",
     .summary = "An offset that wraps around is accepted.",
     .workaround = "Check offsets first.",
     .severity = SEVERITY_MINOR},
    {.id = "zero-alpha",
     .summary = "With alpha 0, most routines still read their inputs.",
     .workaround = "With alpha 0, leave the call out.",
     .smallest = "sgemv m=1 n=1 alpha=0",
     .severity = SEVERITY_EDGE},
    {.id = "complex-sum",
     .summary = "Complex SUM adds the real and the imaginary parts together.",
     .workaround = "Take the DOTU with a vector of ones.",
     .fixed = "1.5.3",
     .only_later = true},
    {.id = "zero-beta",
     .summary = "With beta 0, so that NaN or Inf in it spoils the result, the output is still read "
                "by GEMV and HAD.",
     .workaround = "With beta 0, fill y with zeros first.",
     .smallest = "sgemv m=1 n=1 beta=0"},
    {.id = "far-triangle",
     .summary = "SYRK leaves out the parts of C that are far from the diagonal.",
     .workaround = "Call GEMM in its place.",
     .fixed = "9.0.0",
     .smallest = "ssyrk n=33 k=1",
     .only_second = true},
};

static char *replay_of(const char *text, guint device) {
    return g_strdup_printf("clblast-conform replay '%s' --binding direct --device 0:%u", text,
                           device);
}

static void append_name(char **list, const char *name) {
    g_auto(GStrv) present = names_split(*list ? *list : "", ",");
    if (g_strv_contains(NAMES(present), name))
        return;
    g_autofree char *earlier = *list;
    *list = earlier ? g_strconcat(earlier, ",", name, NULL) : g_strdup(name);
}

static void plant(suite_result *suite, guint device, test_result *result, const char *name,
                  size_t row) {
    const char *defect = faults[row].defect;
    test_failure *failure = result_failure(result, faults[row].kind, "y", defect);
    g_array_append_val(failure->cases, (guint){(guint)row});
    failure->first_case = g_strconcat(name, " ", faults[row].example, NULL);
    failure->replay = replay_of(failure->first_case, device);
    failure->text = g_strdup_printf("1 of 9 elements of y is wrong\n  y[%zu] should be 1", row);
    if (!result_is_wrong(result)) {
        result->verdict = defect                                   ? VERDICT_KNOWN_DEFECT
                          : g_str_equal(faults[row].kind, "crash") ? VERDICT_ERROR
                                                                   : VERDICT_FAILED;
        result->cause = g_strdup(defect ? defect : faults[row].cause);
        result->replay = g_strdup(failure->replay);
        result->text = g_strdup(failure->text);
    }
    if (!defect)
        return;
    defect_record *record = (defect_record *)suite_defect(suite, defect);
    append_name(&result->defects, defect);
    append_name(&record->routines, name);
    record->own.tried++;
    record->own.shown++;
}

static void add_records(suite_result *suite, guint device, bool later) {
    for (size_t i = 0; i < G_N_ELEMENTS(records); i++) {
        if (records[i].only_later && !later)
            continue;
        defect_record *record = suite_add_defect(suite, records[i].id);
        record->summary = g_strdup(records[i].summary);
        record->workaround = g_strdup(records[i].workaround);
        record->product = g_strdup("CLBlast");
        record->fixed = g_strdup(records[i].fixed);
        record->severity = records[i].severity;
        record->impossible = records[i].only_second && device == 0;
        if (records[i].smallest && !record->impossible) {
            record->smallest = g_strdup(records[i].smallest);
            record->replay = replay_of(record->smallest, device);
        }
    }
}

/* Neither device has half precision, though its functions can be looked up. */
static void add_test(suite_result *suite, guint device, bool later, const function *called,
                     const char *id) {
    test_result *result = suite_add_result(suite, id);
    bool numeric = g_str_has_prefix(id, "numeric.");
    if (numeric && g_str_equal(called->precision->letter, "H")) {
        result->verdict = VERDICT_SKIPPED;
        result->text = g_strdup("the device has no half precision");
        return;
    }
    result->verdict = VERDICT_PASSED;
    result->digest = g_strdup("0123456789abcdef");
    result->cases = result->reached = G_N_ELEMENTS(faults);
    result->unimplemented = numeric && called->routine->unimplemented;
    result->error_fraction = numeric && g_str_equal(called->family, "gemm") ? 0.1 : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        if ((later || !faults[i].only_later) && (device || !faults[i].only_second) &&
            names_glob(faults[i].tests, id))
            plant(suite, device, result, called->name, i);
}

static void add_device(report *made, bool later, unsigned aspects) {
    guint device = made->suites->len;
    const char *name = device ? "Second Card" : "First Card";
    g_autofree char *numbered = g_strdup_printf("0:%u %s", device, name);
    suite_result *suite = report_add_suite(made, numbered);
    const char *const properties[][2] = {{"device", name},
                                         {"clblast_version", later ? "1.5.2" : "1.5.3"},
                                         {"tier", "standard"},
                                         {"selection", "--group api,numeric"},
                                         {"seed", "1"},
                                         {"shard", "1/1"},
                                         {PROPERTY_PARAMETERS, device ? "tuned" : "defaults"}};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    add_records(suite, device, later);
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        for (unsigned j = 0; called->routine && j < 2 * aspects; j++) {
            g_autofree char *id =
                g_strdup_printf("%s.%s.%s.aspect%u", j / 2 == 2 ? "api" : "numeric",
                                j % 2 ? "jni" : "direct", called->name, j / 2);
            add_test(suite, device, later, called, id);
        }
    }
    suite_sort_results(suite);
}

static report *two_devices(bool later, unsigned aspects) {
    report *made = report_new();
    add_device(made, later, aspects);
    add_device(made, later, aspects);
    return made;
}

report *made_up_baseline(unsigned aspects) {
    return two_devices(false, aspects);
}

report *made_up_run(unsigned aspects) {
    return two_devices(true, aspects);
}

static void add_tests(suite_result *suite, const char *through, const char *name, unsigned count,
                      verdict outcome, const char *text) {
    while (count--) {
        g_autofree char *id =
            g_strdup_printf("numeric.%s.%s.aspect%u", through, name, suite->results->len);
        test_result *result = suite_add_result(suite, id);
        result->verdict = outcome;
        result->text = g_strdup(text);
    }
}

report *made_up_bindings(void) {
    const char *absence = "there is no JVM";
    report *made = report_new();
    suite_result *suite = report_add_suite(made, "0:0 Card");
    suite_add_property(suite, "shard", "1/1");
    suite_add_property(suite, "jni_skipped", absence);
    for (const char *const *through =
             (const char *const[]){"direct", "jni", "extra1", "extra2", "extra3", NULL};
         *through; through++) {
        bool absent = g_str_equal(*through, "jni");
        verdict outcome = absent ? VERDICT_SKIPPED : VERDICT_PASSED;
        const char *text = absent ? absence : NULL;
        add_tests(suite, *through, "saxpy", 2, outcome, text);
        add_tests(suite, *through, "sgemmstridedbatched", 100, outcome, text);
        add_tests(suite, *through, "hgemmstridedbatched", 20, VERDICT_SKIPPED,
                  absent ? absence : "the device has no half precision");
        if (!g_str_equal(*through, "extra1"))
            add_tests(suite, *through, "shad", 3, outcome, text);
    }
    add_tests(suite, "direct", "daxpy", 1, VERDICT_FAILED, "y is wrong");
    suite_sort_results(suite);
    return made;
}

static void fill_with_markup(char **const *slots) {
    for (; *slots; slots++)
        **slots = g_strdup("text" MADE_UP_MARKUP);
}

report *made_up_markup(void) {
    report *made = report_new();
    suite_result *suite = report_add_suite(made, "device" MADE_UP_MARKUP);
    suite_add_property(suite, "shard", "1/1");
    for (const char *const *name =
             (const char *const[]){
                 "clblast", "clblast_version", "tier", "selection", "seed", "note", "jni_skipped",
                 "build_options", PROPERTY_UNMET, PROPERTY_JAR_CLBLAST, PROPERTY_HARMFUL_TUNING,
                 PROPERTY_WORKAROUND_COMMAND, PROPERTY_KERNEL_KINDS, MADE_UP_MARKUP, NULL};
         *name; name++)
        suite_add_property(suite, *name, "value" MADE_UP_MARKUP);
    suite_add_property(suite, PROPERTY_KERNEL_MET, "saxpy <img/src=x> 1 1");
    defect_record *record = suite_add_defect(suite, "defect" MADE_UP_MARKUP);
    record->own = (defect_count){.tried = 1, .shown = 1};
    fill_with_markup((char **const[]){&record->summary, &record->workaround, &record->upstream,
                                      &record->product, &record->fixed, &record->routines,
                                      &record->smallest, &record->replay, &record->concerns, NULL});
    suite_add_result(suite, "numeric.direct.saxpy.passes")->verdict = VERDICT_PASSED;
    test_result *result = suite_add_result(suite, "numeric.direct.saxpy.fails" MADE_UP_MARKUP);
    result->verdict = VERDICT_FAILED;
    result->defects = g_strdup(record->id);
    fill_with_markup(
        (char **const[]){&result->text, &result->replay, &result->cause, &result->smallest, NULL});
    for (guint i = 0; i < 2; i++) {
        test_failure *failure = result_failure(result, "value", "y", i ? record->id : NULL);
        g_array_append_val(failure->cases, i);
        fill_with_markup(
            (char **const[]){&failure->first_case, &failure->replay, &failure->text, NULL});
    }
    return made;
}
