/* How a watched program starts and ends, and the signals that it gets in between. */
#include "watching.h"

#define WATCH_FAULTY(name, task)                                                                   \
    WATCH_WITH(WORDS("FAULT=" name), "--", "env", "LD_PRELOAD=" STAND_IN, APPLICATION, task)

static const char *layer_of_exit(void) {
    return trial_property("watch.any.program.exit", "layer");
}

TEST(a_crash_that_repeats_alone_is_the_librarys) {
    g_autoptr(finished) inside = WATCH_FAULTY("crash", "subtract");
    assert_contains(inside->err, "and its call of saxpy goes wrong alone too.");
    assert_string_equal(layer_of_exit(), "library");
    g_autoptr(finished) at_exit = WATCH_FAULTY("always_crash_at_exit", "axpy");
    assert_contains(at_exit->err, "so the program is not the cause");
}

TEST(a_crash_that_does_not_is_the_programs) {
    g_autoptr(finished) run = WATCH("stale_pointer");
    assert_status(run, 1);
    assert_contains(run->err, "Replayed alone on the same data, that call does not crash. So the "
                              "cause lies in the program's process");
    assert_string_equal(layer_of_exit(), "program");
}

TEST(a_symbol_that_takes_the_place_of_opencls_is_named) {
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", LOOKALIKE, "axpy");
    assert_status(run, 1);
    assert_contains(run->err, "that call does not crash.");
    assert_contains(run->err, "/lookalike exports a variable named clGetCommandQueueInfo");
}

static void build(const char *library, const char *source, const char *option) {
    harness_write("library.c", source);
    harness_write("main.c", "int value(void); int main(void) { return value(); }");
    harness_output(WORDS("cc", "-shared", "-fPIC", "library.c", "-o", library));
    harness_output(WORDS("cc", option, "main.c", harness_scratch(library), "-o", "program"));
}

TEST(a_program_that_cannot_be_loaded_gets_the_loaders_error) {
    build("libclblast.so", "int value(void) { return 0; }", "-w");
    harness_output(WORDS("cc", "-shared", "-xc", "/dev/null", "-o", "libclblast.so"));
    g_autoptr(finished) lacking = WATCH_WITH(NULL, "--", "./program");
    assert_status(lacking, 2);
    assert_contains(trial_text("watch.any.program.exit"), "undefined symbol: value");
    harness_output(WORDS("rm", "libclblast.so"));
    g_autoptr(finished) gone = WATCH_WITH(NULL, "--", "sh", "-c", "./program | cat");
    assert_status(gone, 2);
    assert_contains(trial_text("watch.any.program.exit"), "libclblast.so: cannot open shared");
    assert_contains(trial_text("watch.any.program.exit"), "A copy is installed as /");
    assert_lacks(gone->err, "container");
}

/* As jemalloc and the sanitizers have it. */
TEST(a_library_with_much_static_tls_starts) {
    build("liblarge.so",
          "#include <stdio.h>\n"
          "__attribute__((tls_model(\"initial-exec\"))) __thread char all[300000];\n"
          "int value(void) { return puts(\"started\") < 0 || all[7]; }",
          "-w");
    g_autoptr(finished) run = WATCH_WITH(
        NULL, "--", "sh", "-c", "./program && LD_PRELOAD=./liblarge.so \"$0\" axpy", APPLICATION);
    assert_status(run, 0);
    assert_contains(run->out, "started\n0x");
    assert_contains(run->err, "PASSED: ");
}

/* The library's thread-local variable is the first small block that is allocated. */
TEST(the_leak_checker_of_a_sanitized_program_works) {
    build("libsmall.so", "__thread int own; int value(void) { return own; }", "-fsanitize=address");
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", "sh", "-c", "./program; echo $?");
    assert_string_equal(run->out, "0\n");
}

TEST(each_signal_arrives_once) {
    const char *wanted = "got: group 2, process 1, SIGTERM 1, SIGALRM 1, SIGWINCH 1, value 7\n";
    g_autoptr(finished) alone = harness_run(NULL, WORDS(SIGNALS, "send", SIGNALS, "count")),
                        watched = harness_run(NULL, WORDS(SIGNALS, "send", CONFORM_PROGRAM, "watch",
                                                          "--", SIGNALS, "count"));
    assert_contains(alone->err, wanted);
    assert_contains(watched->err, wanted);
}

TEST(a_program_under_oclgrind_ends_well) {
    harness_require("oclgrind");
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", "oclgrind", APPLICATION, "axpy");
    assert_status(run, 0);
    assert_contains(run->err, "Oclgrind Simulator");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_that_repeats_alone_is_the_librarys),
        cmocka_unit_test(a_crash_that_does_not_is_the_programs),
        cmocka_unit_test(a_symbol_that_takes_the_place_of_opencls_is_named),
        cmocka_unit_test(a_program_that_cannot_be_loaded_gets_the_loaders_error),
        cmocka_unit_test(a_library_with_much_static_tls_starts),
        cmocka_unit_test(the_leak_checker_of_a_sanitized_program_works),
        cmocka_unit_test(each_signal_arrives_once),
        cmocka_unit_test(a_program_under_oclgrind_ends_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
