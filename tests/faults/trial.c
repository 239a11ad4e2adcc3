#include "trial.h"

#include <stdio.h>
#include <string.h>

#define RUNNABLE "//testcase[%s]"
#define WITH_ID "//testcase[concat(@classname, '.', @name) = '%s']"

/* The released jar has natives for one architecture. */
static bool can_run_java(void) {
#ifdef __x86_64__
    return harness_has_java();
#else
    return false;
#endif
}

finished *trial_run(trial asked) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const char *const *lists[] = {
        WORDS("run", "--jobs", "1", "--fast-compile", "--tier",
              asked.standard ? "standard" : "quick", "--test", asked.tests, "--clblast",
              asked.library ? asked.library : STAND_IN, "--junit", "report.xml"),
        asked.options && g_strv_contains(asked.options, "--binding")
            ? NULL
            : WORDS("--binding", can_run_java() ? "direct,jni" : "direct"),
        asked.options};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const char *const *word = lists[i]; word && *word; word++)
            g_ptr_array_add(words, (char *)*word);
    g_ptr_array_add(words, NULL);
    g_autofree char *fault = g_strconcat("FAULT=", asked.fault, NULL);
    remove(harness_scratch("report.xml"));
    return harness_conform(WORDS(fault, asked.variable), (const char *const *)words->pdata);
}

const char *trial_value(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *expression = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return harness_xpath(harness_scratch("report.xml"), expression);
}

const char *trial_property(const char *id, const char *name) {
    return trial_value(WITH_ID "//property[@name = '%s']/@value", id, name);
}

const char *trial_text(const char *id) {
    return trial_value(WITH_ID, id);
}

static bool ran_java(void) {
    return *trial_value("//property[@name = 'jni_calls']/@value");
}

/* JNI tests are skipped where there is no Java. */
static const char *could_run(void) {
    if (can_run_java())
        assert_string_equal(trial_value("//property[@name = 'jni_skipped']/@value"), "");
    return ran_java() ? "true()" : "not(contains(@classname, '.jni.'))";
}

static void assert_each(const finished *run, const char *condition) {
    if (g_str_equal(trial_value("count(" RUNNABLE ")", could_run()), "0"))
        fail_msg("no test could run:\n%s", run->out);
    const char *other =
        trial_value("concat(" RUNNABLE "[not(%s)]/@classname, " RUNNABLE "[not(%s)])", could_run(),
                    condition, could_run(), condition);
    if (*other)
        fail_msg("expected %s, but got: %s\n%s", condition, other, run->out);
}

void assert_all_red(const finished *run, const char *element, const char *words) {
    assert_status(run, 1);
    g_autofree char *condition = g_strdup_printf("contains(%s, \"%s\")", element, words);
    assert_each(run, condition);
    assert_contains(run->out, words);
    assert_contains(run->out, "FAILED: ");
}

void assert_all_green(const finished *run) {
    assert_status(run, 0);
    assert_each(run, "not(skipped) or .//property[@name = 'defects']");
}

void require_pocl(void) {
    g_autoptr(finished) run = harness_conform(NULL, WORDS("devices"));
    if (!strstr(run->out, "Portable Computing Language")) {
        print_message("PoCL is not installed\n");
        skip();
    }
}

char *require_oclgrind(void) {
    require_pocl();
    g_autofree char *pocl = NULL;
    const char *oclgrind = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
    if (!g_file_test(oclgrind, G_FILE_TEST_EXISTS) ||
        !g_file_get_contents("/etc/OpenCL/vendors/pocl.icd", &pocl, NULL, NULL))
        skip();
    harness_write("vendors/pocl.icd", pocl);
    harness_write("vendors/oclgrind.icd", oclgrind);
    return g_strconcat("OCL_ICD_VENDORS=", harness_scratch("vendors"), NULL);
}

void require_java(void) {
    if (!can_run_java()) {
        print_message("there is no JDK or no JOCLBlast jar for this machine\n");
        skip();
    }
}

/* A test of threads in which PoCL aborts by its listed race has not got to the planted fault. */
static finished *run_without_drivers_race(trial asked) {
    enum { MOST_TRIES = 3 };
    for (int tries = 1;; tries++) {
        g_autoptr(finished) run = trial_run(asked);
        if (tries == MOST_TRIES || run->status != 1 ||
            g_str_equal(trial_value("count(//property[@name = 'defects']"
                                    "[contains(@value, 'pocl-kernel-cache-race')])"),
                        "0"))
            return g_steal_pointer(&run);
    }
}

static void is_caught(void **state) {
    const planted *row = *state;
    if (row->needs_pocl)
        require_pocl();
    g_autoptr(finished) run =
        run_without_drivers_race((trial){row->fault, row->tests, .standard = row->standard});
    assert_all_red(run, row->dies ? "error" : "failure", row->words);
}

static void is_green_without_a_fault(void **state) {
    const GArray *rows = *state;
    for (int standard = 0; standard < 2; standard++) {
        g_autoptr(GString) tests = g_string_new(NULL);
        for (guint i = 0; i < rows->len; i++) {
            const planted *row = &g_array_index(rows, planted, i);
            if (row->standard == standard)
                g_string_append_printf(tests, "%s,", row->tests);
        }
        if (tests->len == 0)
            continue;
        g_autoptr(finished) run = trial_run((trial){NULL, tests->str, .standard = standard});
        assert_all_green(run);
    }
}

int trial_run_planted(const planted *faults, size_t count) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(planted));
    g_array_append_vals(rows, faults, (guint)count);
    g_autofree struct CMUnitTest *tests = g_new(struct CMUnitTest, count + 1);
    tests[0] = (struct CMUnitTest)cmocka_unit_test_prestate(is_green_without_a_fault, rows);
    for (size_t i = 0; i < count; i++)
        tests[i + 1] =
            (struct CMUnitTest){faults[i].fault, is_caught, .initial_state = (void *)&faults[i]};
    return _cmocka_run_group_tests("planted faults", tests, count + 1, NULL, NULL);
}
