/* `watch` sees each call once, however it is made, and records it. */
#include "watching.h"

TEST(a_call_is_seen_once_and_the_first_few_are_checked) {
    g_autoptr(finished) run = WATCH("axpy", "3"),
                        all = WATCH_WITH(NULL, "--check-all", "--html", "page.html", "--",
                                         APPLICATION, "axpy", "20");
    assert_status(run, 0);
    assert_contains(run->err, "PASSED: all checked calls were right. 3 of 3 calls were checked.");
    assert_contains(all->err, "20 of 20 calls were checked.");
    assert_contains(recorded(), "\nsaxpy n=64 alpha=2  # 20 calls\n");
    assert_contains(harness_read(harness_scratch("page.html")),
                    "\"calls\":\"20\",\"checked\":\"20\"");
}

TEST(dlopen_threads_and_children_are_seen) {
    g_autoptr(finished) run = WATCH_WITH(NULL, "--check-all", "--", "sh", "-c",
                                         "\"$0\" opened && \"$0\" threads", APPLICATION);
    assert_status(run, 0);
    assert_contains(run->err, "6 of 6 calls were checked.");
    assert_contains(recorded(), "sscal n=64 alpha=3  # 1 call");
}

TEST(complex_scalars_arrive_whole) {
    g_autoptr(finished) run = WATCH("complex_scalars");
    assert_status(run, 0);
    assert_contains(recorded(), "caxpy n=64 alpha=2-3i  # 1 call");
    assert_contains(recorded(), "zaxpy n=64 alpha=0.5+4i  # 1 call");
}

TEST(the_record_runs_as_cases) {
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", "sh", "-c",
                                         "\"$0\" unusual_places && \"$0\" overridden", APPLICATION),
                        again = harness_conform(
                            NULL, WORDS("run", "--cases", "calls.txt", "--binding", "direct"));
    assert_status(run, 0);
    assert_contains(run->err, "3 of 3 calls were checked.");
    assert_contains(recorded(), "saxpy n=32 alpha=2 x_inc=2 y_offset=1 y_inc=2 shared=x,y  #");
    assert_contains(recorded(), "saxpy n=64 alpha=2 tuning=Xaxpy:VW=1,WGS=32,WPT=2  #");
    assert_status(again, 0);
    assert_contains(again->out, "(3 calls judged)");
}

TEST(shapes_past_the_limit_are_counted_and_the_record_still_reads) {
    g_autoptr(finished) at_limit = WATCH("many_shapes", "10000"),
                        past = WATCH("many_shapes", "10002"),
                        listed = harness_conform(NULL, WORDS("list", "--cases", "calls.txt"));
    assert_status(at_limit, 0);
    assert_lacks(at_limit->err, "more than 10000 shapes");
    assert_status(past, 0);
    assert_contains(past->err, "more than 10000 shapes");
    assert_contains(recorded(), "\n# left out: sscal, of further shapes  # 2 calls\n");
    assert_status(listed, 0);
}

/* The program of `replay --emit` for one case, in the file of that name. */
static void emit(const char *text, const char *language, const char *file) {
    harness_write(file, harness_output(WORDS(CONFORM_PROGRAM, "replay", text, "--emit", language)));
}

TEST(the_cxx_api_is_seen) {
    harness_require("c++");
    emit("cher2 n=5 alpha=2-3i", "cxx", "program.cpp");
    harness_output(WORDS("c++", "-w", "-fno-plt", "program.cpp", "-lclblast", "-lOpenCL"));
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", "./a.out");
    assert_status(run, 0);
    assert_contains(recorded(), "cher2 layout=column triangle=upper n=5 alpha=2-3i  # 1 call");
}

/* The jar's CLBlast takes this scalar on the stack. */
TEST(joclblast_is_seen_with_its_own_clblast) {
    if (!harness_has_java())
        skip();
    emit("caxpy n=5 alpha=2-3i", "java", "Program.java");
    g_autofree char *temporary = g_strconcat("-Djava.io.tmpdir=", harness_scratch(""), NULL);
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", CONFORM_JAVA_HOME "/bin/java", temporary,
                                         "-cp", CONFORM_HOME "/jars/*", "Program.java");
    assert_status(run, 0);
    assert_contains(run->err, "CLBlast: 1.5.2, ");
    assert_contains(recorded(), "caxpy n=5 alpha=2-3i  # 1 call");
}

TEST(pyclblast_is_seen) {
    const char *python = CONFORM_HOME "/python/bin/python";
    harness_require(python);
    emit("sdot n=5", "python", "program.py");
    g_autoptr(finished) run = WATCH_WITH(NULL, "--", python, "program.py");
    assert_status(run, 0);
    assert_contains(recorded(), "sdot n=5  # 1 call");
}

TEST(without_a_call_it_says_why) {
    harness_write(
        "static.c",
        "const char *source = \"#define MultiplyAdd(c,a,b)\"; int main(void) { return !source; }");
    harness_output(WORDS("cc", "static.c", "-o", "static"));
    harness_write("calls.txt", "kept");
    g_autoptr(finished) idle = WATCH("nothing"), other = WATCH_WITH(NULL, "--", "true"),
                        linked = WATCH_WITH(NULL, "--", "./static"),
                        missing = WATCH_WITH(NULL, "--", "./missing");
    assert_status(idle, 2);
    assert_contains(idle->err, "and called none of its routines");
    assert_status(other, 2);
    assert_contains(other->err, "neither the program nor its children loaded CLBlast");
    assert_status(linked, 2);
    assert_contains(linked->err, "CLBlast is linked statically into");
    assert_status(missing, 2);
    assert_string_equal(recorded(), "kept");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_is_seen_once_and_the_first_few_are_checked),
        cmocka_unit_test(dlopen_threads_and_children_are_seen),
        cmocka_unit_test(complex_scalars_arrive_whole),
        cmocka_unit_test(the_record_runs_as_cases),
        cmocka_unit_test(shapes_past_the_limit_are_counted_and_the_record_still_reads),
        cmocka_unit_test(the_cxx_api_is_seen),
        cmocka_unit_test(joclblast_is_seen_with_its_own_clblast),
        cmocka_unit_test(pyclblast_is_seen),
        cmocka_unit_test(without_a_call_it_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
