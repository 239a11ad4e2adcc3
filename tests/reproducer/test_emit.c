/* Emitted programs notice each kind of fault, and carry all that a case says. */
#include "programs.h"

#include <string.h>

#define STRIDED "saxpy n=3 alpha=2 x_offset=1 y_offset=2 y_inc=2"
#define ROUNDED "saxpy n=3 alpha=0.3 data=fractions"
#define TIGHT "saxpy n=3 alpha=2 buffers=tight"
#define BARE "saxpy n=3 alpha=2 buffers=bare"
#define SHORTENED "saxpy n=3 alpha=2 break=short:y_buffer"
#define EMPTY "saxpy n=3 alpha=2 break=zero:n"
#define WITH_EVENT "saxpy n=3 alpha=2 event=profiled"
#define SEARCH "isamax n=3 imax_offset=1"
#define SOLVE "strsv n=3 data=fractions"

static void expect(language which, const char *text, const char *fault, int status,
                   const char *said) {
    g_autoptr(finished) run = programs_run(which, text, fault, NULL, NULL);
    assert_status(run, status);
    assert_contains(run->out, said);
}

static void check_planted_faults(language which) {
    const char *const *sound = WORDS(STRIDED, ROUNDED, TIGHT, BARE, SHORTENED, EMPTY, WITH_EVENT);
    programs_build(
        which, WORDS(STRIDED, ROUNDED, TIGHT, BARE, SHORTENED, EMPTY, WITH_EVENT, SEARCH, SOLVE));
    for (; *sound; sound++)
        expect(which, *sound, "none", 0, "CLBlast did right.");
    expect(which, STRIDED, "inaccurate", 1, "y[2]: expected ");
    expect(which, ROUNDED, "inaccurate", 1, "WRONG");
    expect(which, STRIDED, "past the end", 1, "y[7]: expected no change");
    expect(which, STRIDED, "gap", 1, "y[3]: expected no change");
    expect(which, STRIDED, "input", 1, "x[1]: expected no change");
    expect(which, STRIDED, "needs room", 0, "CLBlast did right.");
    expect(which, TIGHT, "needs room", 1, "status: expected 0, actual -1007");
    expect(which, BARE, "needs room", 1, "status: expected 0, actual -1007");
    expect(which, EMPTY, "accepts", 1, "status: expected -1017, actual 0");
    expect(which, EMPTY, "wrong status", 1, "status: expected -1017, actual -1019");
    expect(which, WITH_EVENT, "no event", 1, "event: expected one");
    expect(which, SEARCH, "any", 1, ", actual 3  WRONG");
    expect(which, SOLVE, "any", 1, "x[0]: expected ");
}

TEST(c_notices_planted_faults) {
    check_planted_faults(IN_C);
}

TEST(java_notices_planted_faults) {
    check_planted_faults(IN_JAVA);
}

#define INFINITE "saxpy n=3 alpha=2 data=negative_infinity data_in=x data_at=1"
#define NAN_SCALAR "saxpy n=3 alpha=nan"
#define HUGE_SCALAR "saxpy n=3 alpha=-1e30"
#define DENORMAL "saxpy n=3 alpha=0.7 data=denormal"
#define SHARED "saxpy n=3 alpha=2 x_inc=2 y_offset=1 y_inc=2 shared=x,y"
#define FAR "saxpy n=2 alpha=2 x_offset=20000000 y_inc=20000000"
#define SIGNED_ZERO "scopy n=3 data=negative_zero"

TEST(special_data_and_placements_are_carried) {
    static const char *const rows[][3] = {
        {INFINITE, "finite", "y[1]: expected -"},
        {NAN_SCALAR, "finite", "expected no finite element, actual 0"},
        {HUGE_SCALAR, "inaccurate", "WRONG"},
        {DENORMAL, "flushes", "WRONG"},
        {SHARED, "input", "x[0]: expected no change"},
        {FAR, "gap", "y[1]: expected no change"},
    };
    for (language which = IN_C; which <= IN_JAVA; which++) {
        programs_build(
            which, WORDS(INFINITE, NAN_SCALAR, HUGE_SCALAR, DENORMAL, SHARED, FAR, SIGNED_ZERO));
        for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
            expect(which, rows[i][0], "none", 0, "CLBlast did right.");
            expect(which, rows[i][0], rows[i][1], 1, rows[i][2]);
        }
        expect(which, SIGNED_ZERO, NULL, 0, "CLBlast did right.");
        expect(which, SIGNED_ZERO, "any", 1, "y[0]: expected -0");
    }
}

static void expect_right(language which, const char *const *cases) {
    programs_build(which, cases);
    for (; *cases; cases++)
        expect(which, *cases, NULL, 0, "CLBlast did right.");
}

TEST(other_precisions_and_invalid_calls) {
    for (language which = IN_C; which <= IN_JAVA; which++)
        expect_right(which, WORDS("zaxpybatched n=2 alpha=0.1-3i batch_count=3 data=fractions",
                                  "dscal n=2 alpha=0.1 data=fractions", "scnrm2 n=3 data=fractions",
                                  "saxpy n=2 break=null:x_buffer", "saxpy n=2 break=null:queue",
                                  "sgemv m=3 n=2 break=short:a_ld", "saxpy n=20000"));
}

TEST(calls_that_only_java_can_make) {
    expect_right(IN_JAVA, WORDS("saxpy n=2 break=absent:x_buffer", "saxpy n=2 exceptions=on",
                                "saxpy n=2 break=zero:x_inc exceptions=on"));
}

TEST(half_precision_is_right_or_cannot_be_tried) {
    const char *text = "haxpy n=3 alpha=0.5 data=fractions";
    programs_build(IN_C, WORDS(text));
    g_autoptr(finished) run = programs_run(IN_C, text, NULL, NULL, NULL);
    assert_status(run, strstr(run->err, "using this precision") ? 2 : 0);
}

/* CLBlast refuses a set that lacks a parameter, which shows that the set reaches it. */
TEST(tuning_is_applied) {
    const char *whole = "saxpy n=3 tuning=Xaxpy:VW=1,WGS=32,WPT=1",
               *lacking = "saxpy n=3 tuning=Xaxpy:VW=1";
    for (language which = IN_C; which <= IN_JAVA; which++) {
        programs_build(which, WORDS(whole, lacking));
        expect(which, whole, NULL, 0, "CLBlast did right.");
        g_autoptr(finished) run = programs_run(which, lacking, NULL, NULL, NULL);
        assert_status(run, 2);
        assert_contains(run->err, "CLBlastOverrideParameters failed");
    }
}

TEST(a_macro_is_set_or_demanded) {
    const char *text = "saxpy n=3 define=USE_CL_MAD";
    assert_contains(programs_emit(IN_C, text),
                    "setenv(\"CLBLAST_BUILD_OPTIONS\", \"-DUSE_CL_MAD=1 \"");
    expect_right(IN_C, WORDS(text));
    programs_build(IN_JAVA, WORDS(text));
    g_autoptr(finished) unset = programs_run(IN_JAVA, text, NULL, "CLBLAST_BUILD_OPTIONS", NULL),
                        set = programs_run(IN_JAVA, text, "none",
                                           "CLBLAST_BUILD_OPTIONS=-DUSE_CL_MAD=1 ", NULL);
    assert_status(unset, 2);
    assert_contains(unset->err, "set CLBLAST_BUILD_OPTIONS=");
    assert_status(set, 0);
}

TEST(the_user_picks_the_device) {
    for (language which = IN_C; which <= IN_JAVA; which++) {
        programs_build(which, WORDS(TIGHT));
        g_autoptr(finished) first = programs_run(which, TIGHT, "none", NULL, "0:0"),
                            missing = programs_run(which, TIGHT, "none", NULL, "0:63");
        assert_contains(first->out, "Device 0:0, ");
        assert_status(missing, 2);
        assert_contains(missing->err, "choosing the device");
    }
}

TEST(emitting_needs_no_device_or_library) {
    g_autoptr(finished) run = harness_conform(
        WORDS("OCL_ICD_VENDORS=/nonexistent"),
        WORDS("replay", TIGHT, "--emit", "C", "--device", "1:2", "--clblast", "/nonexistent"));
    assert_status(run, 0);
    assert_contains(run->out, "argv[1] : \"1:2\"");
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    assert_in_range(g_strv_length(lines), 50, 160);
}

TEST(what_cannot_be_emitted_is_refused) {
    static const char *const refused[][4] = {
        {"saxpy n=2", "rust", "0:0", "unknown language 'rust'"},
        {"saxpy n=2", "c", "*/ gpu", "as P:D"},
        {"haxpy n=2", "java", "0:0", "no half-precision methods"},
        {"saxpy n=2 exceptions=on", "c", "0:0", "use --emit java"},
        {"saxpy n=0", "cxx", "0:0", "use --emit netlib"},
        {"saxpy n=2 tuning=Xaxpy:VW=1", "netlib", "0:0", "no way to apply kernel parameters"},
        {FAR, "python", "0:0", "so far apart; use --emit c"},
        {"saxpy n=1 break=short:x_buffer", "c", "0:0", "no empty buffers"},
        {"sgemm m=9000 n=9000 k=9000", "c", "0:0", "the limit of 200000"},
        {"api.jni.library.imports", "c", "0:0", "needs one case"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("replay", refused[i][0], "--emit", refused[i][1],
                                        "--device", refused[i][2]));
        assert_status(run, 2);
        assert_contains(run->err, refused[i][3]);
        assert_string_equal(run->out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_notices_planted_faults),
        cmocka_unit_test(java_notices_planted_faults),
        cmocka_unit_test(special_data_and_placements_are_carried),
        cmocka_unit_test(other_precisions_and_invalid_calls),
        cmocka_unit_test(calls_that_only_java_can_make),
        cmocka_unit_test(half_precision_is_right_or_cannot_be_tried),
        cmocka_unit_test(tuning_is_applied),
        cmocka_unit_test(a_macro_is_set_or_demanded),
        cmocka_unit_test(the_user_picks_the_device),
        cmocka_unit_test(emitting_needs_no_device_or_library),
        cmocka_unit_test(what_cannot_be_emitted_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
