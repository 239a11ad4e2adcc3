/* Full disks, closed pipes, odd homes and locales: the right result, or a clear error. */
#include "harness.h"

#include <string.h>

#define RUN "\"$0\" run --routine sscal --group numeric --jobs 1 --junit out/report.xml"
#define RUN_DIRECT RUN " --binding direct"
#define RUN_UNRULY RUN_DIRECT " --clblast \"$LIBRARY\""

static const char library[] = "LIBRARY=" UNRULY_LIBRARY;

static const char *in_report(const char *expression) {
    return harness_xpath(harness_scratch("out/report.xml"), expression);
}

static void assert_green(const char *const *environment, const char *script) {
    harness_output(WORDS("rm", "-rf", "out"));
    g_autoptr(finished) run = harness_shell(environment, script);
    assert_status(run, 0);
    assert_string_equal(run->err, "");
    assert_string_equal(in_report("count(//error | //failure)"), "0");
    assert_string_not_equal(in_report("count(//property[@value='passed'])"), "0");
}

/* A limit on file sizes fails a write half-way, as a full disk does, and needs no privilege. */
TEST(a_full_disk_spares_the_earlier_report) {
    assert_green(NULL, RUN_DIRECT);
    const char *earlier = harness_read(harness_scratch("out/report.xml"));
    g_autoptr(finished) run =
        harness_shell(NULL, "ulimit -f 1; POCL_CACHE_DIR=$PWD/cache " RUN_DIRECT);
    assert_status(run, 2);
    assert_contains(run->err, "cannot write");
    assert_contains(run->err, "File too large");
    assert_string_equal(harness_read(harness_scratch("out/report.xml.previous")), earlier);
    if (g_file_test(harness_scratch("out/report.xml"), G_FILE_TEST_EXISTS))
        assert_string_equal(in_report("count(//testcase[not(error)])"), "0");
    assert_string_equal(harness_output(WORDS("ls", "-A", "-I", "report.xml", "out")),
                        "report.xml.previous\n");
}

TEST(a_disk_that_fills_during_the_run) {
    g_autoptr(finished) run = harness_shell(NULL, RUN_DIRECT " --html /dev/full");
    assert_status(run, 2);
    assert_contains(run->err, "cannot write /dev/full: No space left on device");
}

TEST(a_full_disk_under_standard_output) {
    g_autoptr(finished) run = harness_shell(NULL, "\"$0\" list >/dev/full");
    assert_status(run, 2);
    assert_contains(run->err, "cannot write to standard output");
}

TEST(a_closed_pipe) {
    assert_green(NULL, "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " RUN_DIRECT " >&4");
}

TEST(closed_streams) {
    assert_green(NULL, RUN_DIRECT " <&- >&- 2>&-");
}

/* Not even root can write to /proc. */
TEST(a_read_only_or_missing_home) {
    for (const char *const *home = WORDS("HOME=/proc", "HOME=/proc/absent", "HOME"); *home; home++)
        assert_green(WORDS(*home, "XDG_CACHE_HOME", "POCL_CACHE_DIR"), RUN " --test '*.sizes'");
}

TEST(a_missing_temporary_folder) {
    g_autoptr(finished) run = harness_shell(WORDS("TMPDIR=/proc/absent"), RUN_DIRECT);
    assert_status(run, 2);
    assert_contains(run->err, "TMPDIR chooses the place");
}

/* A JVM adopts the locale for its whole process. */
TEST(a_locale_with_a_decimal_comma) {
    harness_require("localedef");
    g_autoptr(finished) made = harness_shell(NULL, "localedef -i de_DE -f ISO-8859-1 ./de_DE");
    if (made->status != 0) {
        print_message("the sources of locales are not installed\n");
        skip();
    }
    g_autofree char *place = g_strconcat("LOCPATH=", harness_scratch(""), NULL);
    const char *const *german = WORDS(place, "LC_ALL=de_DE");
    g_autoptr(finished) point = harness_run(german, WORDS("locale", "decimal_point"));
    assert_string_equal(point->out, ",\n");

    assert_green(german, RUN " --timeout 180.5");
    assert_string_equal(in_report("count(//@time[not(contains(., '.'))])"), "0");
    const char *replay =
        "\"$0\" replay 'snrm2 n=9 data=tiny' --no-known-defects --jobs 1 | tail -n +2";
    g_autoptr(finished) local = harness_shell(german, replay),
                        plain = harness_shell(WORDS("LC_ALL=C"), replay);
    assert_contains(plain->out, "snrm2");
    assert_string_equal(local->out, plain->out);
}

TEST(a_driver_that_prints_megabytes) {
    assert_green(WORDS(library, "UNRULY=flood"), RUN_UNRULY);
    g_autoptr(finished) run =
        harness_shell(WORDS(library, "UNRULY=flood and die"), RUN_UNRULY " --test '*.sizes'");
    assert_status(run, 1);
    assert_contains(in_report("//error"), "SIGKILL");
    assert_true(strlen(run->out) + strlen(harness_read(harness_scratch("out/report.xml"))) <
                100000);
}

TEST(a_parent_that_ignores_sigchld) {
    g_autoptr(finished) run =
        harness_shell(WORDS(library, "UNRULY=die at exit"),
                      "env --ignore-signal=CHLD " RUN_UNRULY " --test '*.sizes'");
    assert_status(run, 1);
    assert_contains(in_report("//error"), "SIGKILL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_spares_the_earlier_report),
        cmocka_unit_test(a_disk_that_fills_during_the_run),
        cmocka_unit_test(a_full_disk_under_standard_output),
        cmocka_unit_test(a_closed_pipe),
        cmocka_unit_test(closed_streams),
        cmocka_unit_test(a_read_only_or_missing_home),
        cmocka_unit_test(a_missing_temporary_folder),
        cmocka_unit_test(a_locale_with_a_decimal_comma),
        cmocka_unit_test(a_driver_that_prints_megabytes),
        cmocka_unit_test(a_parent_that_ignores_sigchld),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
