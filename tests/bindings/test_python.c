/* The real pyclblast: its listed defects, the user's own interpreter, and an older one as baseline.
 */
#include "runs.h"

static finished *replay(const char *text) {
    require_python();
    return harness_conform(
        NULL, WORDS("replay", text, "--binding", "python", "--fast-compile", "--no-known-defects"));
}

TEST(each_kind_of_array_is_judged) {
    static const struct {
        const char *text, *words; /* NULL if it passes */
    } rows[] = {
        {"sscal n=3 alpha=2 arrays=views", NULL},
        {"sscal n=3 alpha=2 x_offset=2 arrays=views", "elements of x"},
        {"sscal n=3 alpha=2 x_inc=2 arrays=views", "elements of x"},
        {"sger layout=row m=3 n=2 a_ld=5 arrays=views", NULL},
        {"sger layout=column m=3 n=3 arrays=fortran", "elements of a are wrong"},
        {"isamax n=9 result=uint32", NULL},
        {"isamax n=9 result=uint64", "the index in imax is wrong"},
        {"sdot n=9 result=float64", NULL},
        {"saxpy event=held", "leaks 1 reference(s) to an OpenCL event"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(finished) run = replay(rows[i].text);
        assert_status(run, rows[i].words ? 1 : 0);
        assert_contains(run->out, rows[i].words ? rows[i].words : "PASS numeric.python.");
    }
}

/* An environment of the same interpreter, which sees the packages of ours unless it is `empty`. */
static const char *environment(const char *name, bool empty, const char *start_up) {
    harness_output(WORDS(INTERPRETER, "-m", "venv", "--without-pip", name));
    g_autofree char *interpreter = g_strconcat(harness_scratch(name), "/bin/python", NULL);
    const char *ask = "import site; print(site.getsitepackages()[0], end='')";
    g_autofree char *file = g_strconcat(harness_output(WORDS(interpreter, "-c", ask)), "/ours.pth",
                                        NULL),
                    *text = g_strjoin("\n", harness_output(WORDS(INTERPRETER, "-c", ask)), start_up,
                                      NULL);
    assert_true(empty || g_file_set_contents(file, text, -1, NULL));
    return harness_scratch(name);
}

#define RUN(...)                                                                                   \
    harness_conform(NULL, WORDS("run", "--fast-compile", "--test", "numeric.python.saxpy.offsets", \
                                __VA_ARGS__))

TEST(the_users_interpreter_is_tested_or_refused_with_the_cause) {
    require_python();
    g_autoptr(finished) own = RUN("--python", environment("my env", false, ""));
    assert_status(own, 0);
    assert_contains(own->out, "pyclblast 1.4.0 on Python 3.");
    g_autoptr(finished) empty = RUN("--python", environment("empty", true, ""));
    assert_status(empty, 2);
    assert_contains(empty->err, "the interpreter cannot import pyclblast: ModuleNotFoundError");
    g_autoptr(finished) nothing = RUN("--python", "no-such-python");
    assert_status(nothing, 2);
    assert_contains(nothing->err, "--python no-such-python is neither a program nor a virtual");
}

TEST(a_change_to_pyclblast_is_a_regression_against_the_old_environment) {
    require_python();
    const char *changed = environment(
        "changed", false,
        "import pyclblast, functools; pyclblast.axpy = functools.partial(lambda real, **k: "
        "real(**dict(k, y_offset=0)), pyclblast.axpy)\n");
    g_autoptr(finished) run = RUN("--python", changed, "--baseline", CONFORM_HOME "/python");
    assert_status(run, 1);
    assert_contains(run->out, "REGRESSED");
    assert_contains(run->out, "So the fault lies in pyclblast.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_array_is_judged),
        cmocka_unit_test(the_users_interpreter_is_tested_or_refused_with_the_cause),
        cmocka_unit_test(a_change_to_pyclblast_is_a_regression_against_the_old_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
