/* The suite in another project's ctest, through find_package and through FetchContent. */
#include "installed.h"

#include <string.h>
#include <sys/stat.h>

static const char consumer[] = CONFORM_SOURCE_DIR "/tests/packaging/consumer";

#define ctest(...) harness_run(NULL, WORDS(CTEST, "--test-dir", "their build", __VA_ARGS__))

static void build_consumer(const char *option) {
    harness_output(WORDS("rm", "-rf", "their build"));
    harness_output(WORDS(CMAKE, "-S", consumer, "-B", "their build", "-G", GENERATOR,
                         "-DCLBLAST_CONFORM_JNI=OFF", option));
    harness_output(WORDS(CMAKE, "--build", "their build", "--parallel", "2"));
}

static const char *in_report(const char *name, const char *expression) {
    g_autofree char *path = g_build_filename("their build", name, NULL);
    return harness_xpath(harness_scratch(path), expression);
}

static void assert_entries_are_the_selection(void) {
    g_autoptr(finished) all = ctest("-N"), named = ctest("-N", "-R", "swap", "-L", "numeric");
    assert_contains(all->out, "Total Tests: 11\n");
    assert_contains(all->out, " events.saxpy\n");
    assert_string_equal(all->err, "");
    assert_contains(named->out, "Total Tests: 4\n");
    assert_contains(named->out, " file.numeric.sswap\n");
}

static void assert_their_library_is_judged(void) {
    g_autoptr(finished) sound =
                            ctest("-j", "2", "-L", "^saxpy$", "-E", "^huge", "--output-on-failure"),
                        broken = ctest("-R", "^numeric.sswap$");
    assert_status(sound, 0);
    assert_contains(in_report("junit/events.saxpy.xml", "//property[@name='clblast']/@value"),
                    "libbroken.so");
    assert_string_not_equal(
        in_report("junit/events.saxpy.xml", "count(//property[@value='passed'])"), "0");
    assert_int_not_equal(broken->status, 0);
    assert_string_not_equal(in_report("junit/numeric.sswap.xml", "count(//failure)"), "0");
}

/* The file is named relative to their sources, and ctest runs in their build folder. */
static void assert_their_cases_are_run(void) {
    g_autoptr(finished) listed = ctest("-N", "-R", "^own"),
                        sound = ctest("-R", "^own.numeric.saxpy$", "--output-on-failure"),
                        broken = ctest("-R", "^own.numeric.sswap$"), unrun = ctest("-R", "^huge");
    assert_contains(unrun->out, "huge.numeric.saxpy (Failed)");
    assert_contains(listed->out, "Total Tests: 2\n");
    assert_status(sound, 0);
    assert_string_equal(in_report("junit/own.numeric.saxpy.xml", "count(//testcase)"), "1");
    assert_string_equal(
        in_report("junit/own.numeric.saxpy.xml", "//property[@name='cases']/@value"), "1");
    assert_int_not_equal(broken->status, 0);
    assert_contains(in_report("junit/own.numeric.sswap.xml", "//testcase[@name='cases']/failure"),
                    "sswap n=7 x_inc=2");
}

/* The keywords name the broken library, and each of these options is refused if it stands twice. */
static void assert_their_arguments_replace_ours(void) {
    g_autoptr(finished) run = ctest("-R", "^theirs.numeric.sswap$", "--output-on-failure");
    assert_status(run, 0);
    assert_string_equal(in_report("theirs.xml", "//property[@name='jobs']/@value"), "2");
    assert_false(g_file_test(harness_scratch("their build/junit/theirs.numeric.sswap.xml"),
                             G_FILE_TEST_EXISTS));
}

TEST(find_package) {
    const char *prefix = harness_scratch(AWKWARD);
    harness_output(WORDS(CMAKE, "--install", CONFORM_BINARY_DIR, "--prefix", prefix));
    g_autofree char *option = g_strconcat("-DCMAKE_PREFIX_PATH=", prefix, NULL);
    build_consumer(option);
    assert_entries_are_the_selection();
    assert_their_library_is_judged();
    assert_their_cases_are_run();
    assert_their_arguments_replace_ours();

    g_autoptr(finished) by_file = ctest("-R", "^file"), half = ctest("-R", "^half");
    assert_status(by_file, 0);
    assert_string_equal(
        in_report("other reports/file.numeric.sswap.xml", "//property[@name='seed']/@value"), "7");
    /* The entry is skipped exactly on a device without half precision. */
    assert_status(half, 0);
    const char *ran = in_report("junit/half.numeric.haxpy.xml", "count(//testcase[not(skipped)])");
    assert_int_equal(strstr(half->out, "Skipped") != NULL, g_str_equal(ran, "0"));
}

TEST(the_manuals_project_works_as_printed) {
    g_autoptr(GRegex) block = g_regex_new("```cmake\n(.*?)```", G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    assert_true(g_regex_match(block, harness_read(CONFORM_SOURCE_DIR "/docs/ci.md"), 0, &match));
    g_autofree char *project = g_match_info_fetch(match, 1);
    harness_write("printed/CMakeLists.txt", project);

    const char *prefix = harness_scratch("for the manual");
    g_autofree char *option = g_strconcat("-DCMAKE_PREFIX_PATH=", prefix, NULL);
    harness_output(WORDS(CMAKE, "--install", CONFORM_BINARY_DIR, "--prefix", prefix));
    harness_output(WORDS("rm", "-rf", "their build"));
    harness_output(
        WORDS(CMAKE, "-Werror=dev", "-S", "printed", "-B", "their build", "-G", GENERATOR, option));
    g_autoptr(finished) run = ctest("-R", "^numeric.sswap$", "--output-on-failure");
    assert_status(run, 0);
    assert_string_not_equal(
        in_report("junit/numeric.sswap.xml", "count(//property[@value='passed'])"), "0");
}

/* The sources may be a tarball or have uncommitted changes, so the repository is made here. */
static void make_repository(void) {
    const char *script =
        "set -e; export GIT_CONFIG_GLOBAL=/dev/null GIT_DIR=$PWD/suite.git; "
        "git init --quiet --bare --initial-branch main; cd \"$SOURCE\"; "
        "echo \"${BINARY#\"$SOURCE\"}\" >\"$GIT_DIR/info/exclude\"; git --work-tree . add --all; "
        "git --work-tree . -c user.name=test -c user.email=test commit --quiet --message sources";
    g_autoptr(finished) run =
        harness_shell(WORDS("SOURCE=" CONFORM_SOURCE_DIR, "BINARY=" CONFORM_BINARY_DIR), script);
    assert_status(run, 0);
}

TEST(fetch_content) {
    harness_require("git");
    make_repository();
    g_autofree char *option =
        g_strconcat("-DSUITE_URL=file://", harness_scratch("suite.git"), NULL);
    build_consumer(option);
    assert_entries_are_the_selection();
    assert_their_library_is_judged();
    harness_output(WORDS(CMAKE, "--install", "their build", "--prefix", "theirs"));
    assert_false(g_file_test(harness_scratch("theirs"), G_FILE_TEST_EXISTS));

    /* This build is also the one whose sources can be taken away after installing. */
    const char *prefix = harness_scratch(AWKWARD "/fetched");
    harness_output(WORDS(CMAKE, "-DCLBLAST_CONFORM_INSTALL=ON", "their build"));
    harness_output(WORDS(CMAKE, "--build", "their build"));
    harness_output(WORDS(CMAKE, "--install", "their build", "--prefix", prefix));
    harness_output(WORDS("rm", "-rf", "their build", "suite.git"));
    assert_installed_copy_works(prefix, false);
}

/* Building the whole suite again takes long, so that test has a ctest entry of its own. */
int main(int count, G_GNUC_UNUSED char **arguments) {
    (count > 1 ? cmocka_set_test_filter : cmocka_set_skip_filter)("fetch_content");
    g_unsetenv("DESTDIR");
    umask(022);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(find_package),
        cmocka_unit_test(the_manuals_project_works_as_printed),
        cmocka_unit_test(fetch_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
