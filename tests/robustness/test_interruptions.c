/* Runs that are stopped half-way: the report tells the truth, and nothing is left behind. */
#include "folder.h"

#include "harness.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUN                                                                                        \
    "run", "--clblast", UNRULY_LIBRARY, "--routine", "saxpy,sscal,sswap", "--group", "numeric",    \
        "--binding", "direct", "--jobs", "1"

/* Only a failing test waits this long. */
enum { PATIENCE_SECONDS = 300 };

#define await(condition)                                                                           \
    for (int ticks = 0; !(condition); ticks++, usleep(10000))                                      \
    assert_true(ticks < PATIENCE_SECONDS * 100)

typedef struct {
    GPid program, worker;
} held_run;

static const char *report_path(void) {
    return harness_scratch("clblast-conform.xml");
}

static long count(const char *expression) {
    return strtol(harness_xpath(report_path(), expression), NULL, 10);
}

static void as_from_a_terminal(G_GNUC_UNUSED void *unused) {
    setpgid(0, 0);
    signal(SIGHUP, SIG_DFL);
}

/* Starts a run, and returns when its worker is inside SSCAL. */
static held_run start(void) {
    unlink(harness_scratch("waiting"));
    unlink(harness_scratch("proceed"));
    g_mkdir_with_parents(harness_scratch("tmp"), 0777);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "UNRULY", "wait", true);
    environment = g_environ_setenv(environment, "TMPDIR", harness_scratch("tmp"), true);
    held_run run = {0};
    assert_true(g_spawn_async(harness_scratch(""), (char **)WORDS(CONFORM_PROGRAM, RUN),
                              environment, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                              as_from_a_terminal, NULL, &run.program, NULL));
    await(access(harness_scratch("waiting"), F_OK) == 0);
    run.worker = (GPid)strtol(harness_read(harness_scratch("waiting")), NULL, 10);
    assert_true(run.worker > 1);
    return run;
}

/* In a container, nobody may reap an orphan. */
static bool is_running(GPid process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && !strstr(text, ") Z ");
}

static bool has_litter(void) {
    g_auto(GStrv) files = folder_list(harness_scratch("tmp"), NULL);
    return files[0] != NULL;
}

static int status_of(held_run run) {
    int status = 0;
    await(waitpid(run.program, &status, WNOHANG) == run.program);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* Leaves a green report, and returns its number of tests. */
static long run_green(void) {
    g_autoptr(finished) run = harness_conform(NULL, WORDS(RUN));
    assert_status(run, 0);
    assert_int_equal(count("count(//error | //failure)"), 0);
    return count("count(//testcase)");
}

static void assert_complete_and_red(long tests) {
    assert_int_equal(count("count(//testcase)"), tests);
    assert_true(count("count(//error)") > 0);
    assert_int_equal(count("/testsuites/@errors"), count("count(//error)"));
}

static void assert_stops_cleanly(int signal_number) {
    long tests = run_green();
    held_run run = start();
    assert_true(has_litter());
    kill(-run.program, signal_number);
    assert_int_equal(status_of(run), 1);
    assert_complete_and_red(tests);
    assert_true(count("count(//property[@value='passed'])") > 0);
    assert_int_equal(count("count(//error[starts-with(@message, 'not run')])"),
                     count("count(//error)"));
    assert_int_equal(count("count(//testcase[contains(@classname, 'sscal')][not(error)])"), 0);
    assert_false(is_running(run.worker));
    assert_false(has_litter());
}

TEST(control_c) {
    assert_stops_cleanly(SIGINT);
}

TEST(sigterm) {
    assert_stops_cleanly(SIGTERM);
}

TEST(a_closed_terminal) {
    assert_stops_cleanly(SIGHUP);
}

TEST(sigkill_leaves_no_green_report) {
    long tests = run_green();
    const char *earlier = harness_read(report_path());
    held_run run = start();
    kill(-run.program, SIGKILL);
    assert_int_equal(status_of(run), 128 + SIGKILL);
    assert_complete_and_red(tests);
    assert_string_equal(harness_read(harness_scratch("clblast-conform.xml.previous")), earlier);
    await(!is_running(run.worker) && !has_litter());
}

TEST(a_worker_killed_for_memory_costs_one_test) {
    long tests = run_green();
    held_run run = start();
    kill(run.worker, SIGKILL);
    harness_write("proceed", "");
    assert_int_equal(status_of(run), 1);
    assert_complete_and_red(tests);
    assert_int_equal(count("count(//error)"), 1);
    assert_contains(harness_xpath(report_path(), "//error"), "lack of memory");
    assert_false(has_litter());
}

TEST(two_runs_in_one_folder) {
    run_green();
    const char *earlier = harness_read(report_path());
    held_run first = start();
    g_autofree char *same_folder = g_strconcat("TMPDIR=", harness_scratch("tmp"), NULL);
    g_autoptr(finished) second =
        harness_conform(WORDS(same_folder), WORDS("run", "--test", "numeric.direct.saxpy.*"));
    assert_status(second, 0);
    assert_true(has_litter());
    assert_string_equal(harness_read(harness_scratch("clblast-conform.xml.previous")), earlier);
    assert_true(count("count(//testcase)") > 0);
    assert_int_equal(count("count(//testcase[error or not(contains(@classname, 'saxpy'))])"), 0);
    harness_write("proceed", "");
    assert_int_equal(status_of(first), 0);
    assert_int_equal(count("count(//error)"), 0);
    assert_true(count("count(//testcase[contains(@classname, 'sscal')])") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(control_c),
        cmocka_unit_test(sigterm),
        cmocka_unit_test(a_closed_terminal),
        cmocka_unit_test(sigkill_leaves_no_green_report),
        cmocka_unit_test(a_worker_killed_for_memory_costs_one_test),
        cmocka_unit_test(two_runs_in_one_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
