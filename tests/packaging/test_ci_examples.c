/* What other projects' CI relies on: shards that merge, and JUnit that others can read. */
#include "harness.h"

static const char *python_with_junitparser(void) {
    for (const char *const *python = WORDS("python3", "/usr/bin/python3"); *python; python++) {
        g_autoptr(finished) run =
            harness_run(NULL, WORDS("env", *python, "-m", "junitparser", "-h"));
        if (run->status == 0)
            return *python;
    }
    print_message("Python's junitparser is not installed\n");
    skip();
    return NULL;
}

static int verdict_of_junitparser(const char *python, const char *report) {
    /* Merging makes it count the tests itself. */
    harness_output(WORDS(python, "-m", "junitparser", "merge", report, "recounted.xml"));
    for (const char *const *count = WORDS("/*/@tests", "/*/@failures", "/*/@errors", "/*/@skipped");
         *count; count++)
        assert_string_equal(harness_xpath(harness_scratch("recounted.xml"), *count),
                            harness_xpath(harness_scratch(report), *count));
    g_autoptr(finished) run =
        harness_run(NULL, WORDS(python, "-m", "junitparser", "verify", report));
    assert_string_equal(run->err, "");
    return run->status;
}

TEST(another_parser_agrees_with_our_reports) {
    const char *python = python_with_junitparser();
    /* NRM2 overflows in every release. */
    g_autoptr(finished)
        green = harness_shell(NULL, "\"$0\" run --test 'numeric.direct.snrm2.*' --junit green.xml"),
        red = harness_shell(
            NULL, "\"$0\" run --test 'numeric.direct.snrm2.*' --junit red.xml --no-known-defects");
    assert_status(green, 0);
    assert_status(red, 1);
    assert_int_equal(verdict_of_junitparser(python, "green.xml"), 0);
    assert_int_equal(verdict_of_junitparser(python, "red.xml"), 1);
}

#define SELECTION "--routine saxpy,sscal,sswap,scopy --group numeric --binding direct"

TEST(the_slurm_array_runs_every_test_once) {
    const char *script = "mkdir bin && ln -s \"$0\" bin/ && ln -s "
                         "\"$SOURCE/tests/packaging/mock-sbatch\" bin/sbatch && "
                         "PATH=$PWD/bin:$PATH \"$SOURCE/examples/slurm-array.sh\" 2 " SELECTION;
    g_autoptr(finished) run = harness_shell(WORDS("SOURCE=" CONFORM_SOURCE_DIR), script),
                        listed = harness_shell(NULL, "\"$0\" list " SELECTION " | wc -l");
    assert_status(run, 0);
    assert_lacks(run->err, ": status ");
    assert_string_equal(harness_xpath(harness_scratch("conformance.xml"), "count(//testcase)"),
                        g_strstrip(listed->out));
    assert_true(g_file_test(harness_scratch("conformance.html"), G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_parser_agrees_with_our_reports),
        cmocka_unit_test(the_slurm_array_runs_every_test_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
