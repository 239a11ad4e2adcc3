/* Bad input gives one message and exit status 2, before any test runs. */
#include "harness.h"

#include <string.h>

#define NARROW "--routine", "saxpy", "--group", "numeric", "--binding", "direct"

static void assert_refused_in(const char *const *environment, const char *const *arguments,
                              const char *message) {
    g_autoptr(finished) run = harness_conform(environment, arguments);
    assert_contains(run->err, message);
    assert_status(run, 2);
    assert_true(g_str_has_prefix(run->err, "clblast-conform: "));
    assert_lacks(run->err, "\nclblast-conform: ");
    assert_string_equal(run->out, "");
    assert_false(g_file_test(harness_scratch("clblast-conform.xml"), G_FILE_TEST_EXISTS));
}

#define assert_refused(message, ...) assert_refused_in(NULL, WORDS(__VA_ARGS__), message)

TEST(unknown_names_get_the_nearest) {
    assert_refused("unknown command 'rnu'; did you mean 'run'?", "rnu");
    assert_refused("unknown command 'mrege'; did you mean 'merge'?", "help", "mrege");
    assert_refused("unknown option '--teir'; did you mean '--tier'?", "run", "--teir", "quick");
    assert_refused("did you mean '--tier'?", "run", "-tier=quick");
    assert_refused("did you mean 'sgemm'?", "run", "--routine", "saxpy,sgemmm");
    assert_refused("did you mean 'standard'?", "run", "--tier", "standart");
    assert_refused("did you mean 'numeric'?", "list", "--group", "numerics");
    assert_refused("choose from: all, direct, jni", "run", "--binding", "haskell");
    assert_refused("did you mean 'ludovic'?", "run", "--binding", "ludovik");
}

TEST(an_unknown_device_gets_the_list) {
    assert_refused("no device matches 'alll'; did you mean 'all'? The devices are:\n", "run",
                   NARROW, "--device", "alll");
    assert_refused("no device matches '99:99'", "run", NARROW, "--device", "99:99");
}

TEST(misplaced_words) {
    assert_refused("list does not take --device", "list", "--device", "gpu");
    assert_refused("unexpected argument 'sgemm'", "run", "sgemm");
    assert_refused("replay needs 'CASE'", "replay");
    assert_refused("--tier", "run", "--tier");
    assert_refused("exclude each other", "run", "--known-defects", "a", "--no-known-defects");
    assert_refused("--tuning is given twice", "run", "--tuning", "a.json", "--tuning=b.json");
    assert_refused("--jar is given twice", "doctor", "--jar", "a.jar", "--jar", "b.jar");
    assert_refused("--tuning-since needs --tuning", "list", "--tuning-since", "old");
}

TEST(bad_numbers) {
    assert_refused("--jobs needs a whole number from 1", "run", "--jobs", "0");
    assert_refused("--seed needs a whole number", "run", "--seed", "4294967296");
    assert_refused("--shard needs I/N", "run", "--shard", "0/4");
    assert_refused("--shard needs I/N", "run", "--shard", "5/4");
    assert_refused("such as 60 or 0.5, not '1,5'", "run", "--timeout", "1,5");
    assert_refused("--timeout needs", "run", "--timeout", "nan");
    assert_refused("such as 1.6.3, not 'latest'", "run", "--clblast-version", "latest");
}

TEST(empty_values) {
    assert_refused("--clblast is empty", "run", NARROW, "--clblast", "");
    assert_refused("--junit is empty", "run", NARROW, "--junit=");
    assert_refused("--device is empty", "run", NARROW, "--device", "");
    assert_refused("--routine is empty", "run", "--routine", " , ");
}

TEST(a_selection_that_matches_nothing) {
    assert_refused("no test", "run", "--test", "numeric.direct.nothing.*");
}

TEST(a_file_that_is_not_clblast) {
    assert_refused("absent.so: No such file", "run", NARROW, "--clblast", "absent.so");
    assert_refused("holds no libclblast.so", "run", NARROW, "--clblast", ".");
    assert_refused("notes.so", "run", NARROW, "--clblast", harness_write("notes.so", "INPUT(x)\n"));
    const char *other_library = CONFORM_HOME "/placeholder.so";
    assert_refused("is not CLBlast", "run", NARROW, "--clblast", other_library);
}

TEST(no_opencl_platform) {
    harness_write("vendors/README", "");
    g_autofree char *vendors = g_strconcat("OCL_ICD_VENDORS=", harness_scratch("vendors"), NULL);
    const char *const *environment = WORDS(vendors, "OCL_ICD_FILENAMES");
    assert_refused_in(environment, WORDS("run", NARROW), "there is no OpenCL platform");
    g_autoptr(finished) listed = harness_conform(environment, WORDS("list", NARROW));
    assert_status(listed, 0);
    assert_contains(listed->out, "numeric.direct.saxpy.");
}

TEST(java_that_is_not_there) {
    assert_refused("holds no JVM", "run", "--routine", "saxpy", "--java-home", ".");
    assert_refused(*CONFORM_JAVA_HOME ? "absent.jar" : "without a JDK", "run", "--routine", "saxpy",
                   "--classpath", "absent.jar");
}

TEST(a_malformed_replay_case) {
    assert_refused("n must be a whole number", "replay", "saxpy n=four");
    assert_refused("did you mean 'alpha'?", "replay", "saxpy n=4 aplha=2");
}

TEST(a_malformed_defects_file) {
    harness_write("mine.yaml", "defects:\n  - id: one\n    sumary: Wrong.\n");
    assert_refused("mine.yaml:3: unknown key 'sumary'; did you mean 'summary'?", "run", NARROW,
                   "--known-defects", "mine.yaml");
    assert_refused("cannot read absent.yaml", "run", NARROW, "--known-defects", "absent.yaml");
}

TEST(an_unwritable_report_path) {
    harness_write("file", "");
    assert_refused("cannot write file/report.xml", "run", NARROW, "--junit", "file/report.xml");
    assert_refused("cannot write .: it is a folder", "run", NARROW, "--junit", ".");
    assert_refused("cannot write /proc/report.xml", "run", NARROW, "--junit", "/proc/report.xml");
}

TEST(words_may_be_typed_loosely) {
    const char *clean = harness_output(WORDS(CONFORM_PROGRAM, "list", "--routine", "saxpy,sdot",
                                             "--group", "numeric", "--tier", "standard"));
    assert_contains(clean, "numeric.direct.sdot.");
    assert_string_equal(
        clean, harness_output(WORDS(CONFORM_PROGRAM, "LIST", "--routine=SAXPY, ", "--tier=Standard",
                                    "--routine", "Sdot\r", "--group", "Numeric")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_names_get_the_nearest),
        cmocka_unit_test(an_unknown_device_gets_the_list),
        cmocka_unit_test(misplaced_words),
        cmocka_unit_test(bad_numbers),
        cmocka_unit_test(empty_values),
        cmocka_unit_test(a_selection_that_matches_nothing),
        cmocka_unit_test(a_file_that_is_not_clblast),
        cmocka_unit_test(no_opencl_platform),
        cmocka_unit_test(java_that_is_not_there),
        cmocka_unit_test(a_malformed_replay_case),
        cmocka_unit_test(a_malformed_defects_file),
        cmocka_unit_test(an_unwritable_report_path),
        cmocka_unit_test(words_may_be_typed_loosely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
