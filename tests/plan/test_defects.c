/* Which versions, tests, cases and findings a known defect applies to. */
#include "defects.h"

#include "plans.h"

#include <string.h>

/* The array holds one defect, with these keys beside its id and summary. */
static GPtrArray *defect_with(const char *keys) {
    g_autofree char *text = g_strdup_printf("defects: [{id: a, summary: Off., %s}]\n", keys);
    GPtrArray *defects = defects_new();
    g_autoptr(GError) error = NULL;
    if (!defects_read(defects, harness_write("defects.yaml", text), &error))
        fail_msg("%s", error->message);
    return defects;
}

TEST(a_defect_affects_its_versions_and_devices) {
    static const struct {
        const char *keys;
        defect_context context;
        bool affects;
    } rows[] = {
        {"clblast: {fixed: 1.6.0}", {"1.5.3"}, true},
        {"clblast: {fixed: 1.6}", {"1.6.0"}, false},
        {"clblast: {fixed: 1.10}", {"1.9.9"}, true},
        {"clblast: {since: 1.6.1}", {"1.6"}, false},
        {"clblast: {since: 1.6.1}", {"1.6.1"}, true},
        {"clblast: {since: 1.6.1}", {NULL}, true},
        {"clblast: {since: 1.5, fixed: 1.7}", {NULL}, false},
        {"joclblast: {fixed: 1.7.0}", {"1.7.0", {[BINDING_JNI] = "1.5.2"}}, true},
        {"joclblast: {fixed: 1.7.0}", {"1.5.3", {[BINDING_JNI] = "1.7.0"}}, false},
        {"joclblast: {}, clblast: {since: 1.7}", {"1.5.3", {[BINDING_JNI] = "1.5.2"}}, false},
        {"devices: ['*nvidia*', '*Mali*']", {.device = "H100 NVIDIA CUDA 580"}, true},
        {"devices: '*nvidia*'", {.device = "pthread Portable Computing Language"}, false},
        {"system: Linux", {0}, true},
        {"system: windows", {0}, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *keys = g_strconcat("routines: axpy, failure: value, ", rows[i].keys, NULL);
        g_autoptr(GPtrArray) defects = defect_with(keys);
        if (defect_affects(defects->pdata[0], &rows[i].context) != rows[i].affects)
            fail_msg("row %zu: %s", i, rows[i].keys);
    }
}

TEST(a_defect_concerns_its_routines_tests_and_binding) {
    static const struct {
        const char *keys;
        char *id;
        bool concerns;
    } rows[] = {
        {"routines: axpy", "numeric.jni.daxpy.sizes", true},
        {"routines: axpy", "numeric.direct.saxpybatched.sizes", false},
        {"routines: saxpy", "numeric.direct.daxpy.sizes", false},
        {"routines: max", "numeric.direct.isamax.sizes", false},
        {"routines: '*'", "api.direct.library.exports", false},
        {"routines: axpy, joclblast: {}", "numeric.direct.saxpy.sizes", false},
        {"routines: axpy, joclblast: {}", "numeric.jni.saxpy.sizes", true},
        {"tests: api.*.exports", "api.direct.library.exports", true},
        {"routines: axpy, tests: events.*", "numeric.direct.saxpy.sizes", false},
        {"routines: dot, tests: numeric.*", "numeric.direct.saxpy.sizes", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *keys = g_strconcat("failure: value, ", rows[i].keys, NULL);
        g_autoptr(GPtrArray) defects = defect_with(keys),
                             tests = plan_of((selection){.ids = GLOBS(rows[i].id)});
        if (defect_concerns(defects->pdata[0], tests->pdata[0]) != rows[i].concerns)
            fail_msg("%s and %s", rows[i].keys, rows[i].id);
    }
}

static bool explains(const char *keys, char *id, failure_kind kind, char *subject) {
    g_autoptr(GPtrArray) defects = defect_with(keys),
                         tests = plan_of((selection){.ids = GLOBS(id)});
    return defect_lists(defects->pdata[0], tests->pdata[0], &(finding){kind, subject});
}

TEST(a_defect_explains_its_kinds_and_subjects) {
    const char *keys = "routines: axpy, failure: [status, nan], subjects: ['-30', y]";
    char *id = "numeric.direct.saxpy.sizes";
    assert_true(explains(keys, id, FAILURE_STATUS, "-30"));
    assert_true(explains(keys, id, FAILURE_NAN, "y"));
    assert_false(explains(keys, id, FAILURE_STATUS, "-300"));
    assert_false(explains(keys, id, FAILURE_VALUE, "y"));
}

TEST(without_subjects_a_defect_explains_damage_to_outputs_only) {
    const char *keys = "tests: '*', failure: [overwrite, overread, status]";
    char *id = "numeric.direct.scol2im.sizes";
    for (failure_kind kind = FAILURE_OVERWRITE; kind <= FAILURE_OVERREAD; kind++) {
        assert_true(explains(keys, id, kind, "im"));
        assert_false(explains(keys, id, kind, "col"));
        assert_false(explains(keys, id, kind, "scratch"));
        assert_false(explains(keys, "numeric.direct.sim2col.sizes", kind, "im"));
        assert_false(explains(keys, "api.direct.library.exports", kind, "y"));
    }
    assert_true(explains(keys, id, FAILURE_STATUS, "-30"));
    assert_true(
        explains("tests: '*', failure: overwrite, subjects: col", id, FAILURE_OVERWRITE, "col"));
}

TEST(a_gpu_that_gives_up_shows_a_listed_read_only_if_a_cure_can_confirm_that) {
    const char *cured = "routines: axpy, failure: overread, cure: separate-items";
    char *id = "numeric.direct.saxpy.tight";
    assert_true(explains(cured, id, FAILURE_DRIVER, "clFinish"));
    assert_false(explains(cured, id, FAILURE_DRIVER, "clCreateBuffer"));
    assert_false(explains("routines: axpy, failure: overread", id, FAILURE_DRIVER, "clFinish"));
}

TEST(a_condition_holds_as_it_reads) {
    static const struct {
        const char *text;
        bool holds;
    } rows[] = {
        {"n = 12", true},
        {"n = 1", false},
        {"n != 12", false},
        {"n>11 and n>=12 and n<=12 and n<13", true},
        {"n > 12 or n < 12", false},
        {"n > 9", true},
        {"m < n", true},
        {"n multiple_of m", true},
        {"n not_multiple_of 5", true},
        {"n multiple_of 0", false},
        {"n shares_factor_with 9", true},
        {"n shares_factor_with 25", false},
        {"n = 12 or m = 1 and k = 1", true},
        {"m = 1 and k = 1 or n = 12", true},
        {"n = 12 and m = 1 or k = 1", false},
        {"m = 1 or n = 12 and k = 1", false},
        {"a_offset = 0 and a_ld = 7", true},
        {"beta = 0 and alpha != 0", true},
        {"layout = row and precision = s", true},
        {"data = huge | unread", true},
        {"data != huge|unread", false},
        {"break = wrap:*", true},
        {"break = wrap:a_offset", false},
        {"kernel = Xgemm", true},
        {"kernel != Xgemm", false},
        {"kernel = XgemmDirect*", false},
        {"MWG != NWG and GEMMK = 1", true},
        {"XGEMM_MIN_INDIRECT_SIZE = 0", true},
        {"x_inc = 1", false},
        {"x_inc != 1", false},
        {"n > WGD", false},
        {"n != WGD", false},
        {"n != 5|WGD", false},
        {"n = 12|WGD", true},
        {"n not_multiple_of x_inc", false},
        {"n shares_factor_with kl", false},
        {"kernel = XaxpyFast or kernel = Xgem?", true},
        {"tuning = Gemm*:*", true},
    };
    blas_case call = case_of("sgemm layout=row m=4 n=12 k=7 alpha=2 beta=0 data=unread "
                             "break=wrap:c_offset tuning=GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=0");
    outcome came = {.kernels = "CopyPadMatrix,Xgemm", .parameters = " GEMMK=1 MWG=32 NWG=16"};
    g_auto(case_facts) facts = {.call = &call, .result = &came};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        condition *parsed = condition_parse(rows[i].text, NULL);
        if (!parsed || condition_holds(parsed, &facts) != rows[i].holds)
            fail_msg("'%s' should be %s", rows[i].text, rows[i].holds ? "true" : "false");
        condition_free(parsed);
    }
}

static bool holds(const char *text, case_facts *facts) {
    condition *parsed = condition_parse(text, NULL);
    assert_non_null(parsed);
    bool answer = condition_holds(parsed, facts);
    condition_free(parsed);
    return answer;
}

/* A crash leaves no word of the kernels that ran. */
TEST(after_a_crash_the_device_supplies_the_parameters) {
    g_autoptr(device_parameters) own = parameters_with_gemm(1, 32, 16, 64);
    blas_case large = case_of("sgemm m=64 n=64 k=64"),
              small = case_of("ssymm side=right m=100 n=51"),
              overridden =
                  case_of("sgemm tuning=Xgemm:MWG=16;GemmRoutine:XGEMM_MIN_INDIRECT_SIZE=0"),
              other = case_of("dgemm m=64 n=64 k=64");
    const struct {
        const blas_case *call;
        const char *text;
        bool holds;
    } rows[] = {
        {&large, "GEMMK = 1 and MWG != NWG and gemm_path = tiled", true},
        {&large, "kernel != Xgemm", false},
        {&small, "gemm_path = direct", true},
        {&overridden, "MWG = NWG and gemm_path = tiled", true},
        {&other, "GEMMK = 1 or GEMMK != 1 or gemm_path != tiled", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(case_facts) facts = {.call = rows[i].call, .own = own};
        if (holds(rows[i].text, &facts) != rows[i].holds)
            fail_msg("row %zu: %s", i, rows[i].text);
    }
}

TEST(a_defect_cannot_happen_only_if_the_device_rules_it_out) {
    static const struct {
        const char *keys, *precisions;
        bool can;
    } rows[] = {
        {"routines: syrk, when: GEMMK = 1 and n > MWG", "S", false},
        {"routines: syrk, when: GEMMK = 0 and n > MWG", "S", true},
        {"routines: syrk, when: GEMMK = 1 or n > 5", "S", true},
        {"routines: syrk, when: GEMMK = 1", "SD", true}, /* the parameters of D are unknown */
        {"routines: gemm, when: MWG != NWG and gemm_path = tiled", "S", false},
        {"routines: gemm, when: k not_multiple_of VWM", "S", false},
        {"routines: gemm, when: k not_multiple_of MWG", "S", true},
        {"routines: haxpy", "SDCZ", false},
        {"routines: axpy, when: precision = D", "SC", false},
        {"tests: cache.*", "S", true},
    };
    g_autoptr(device_parameters) own = parameters_with_gemm(0, 32, 32, 64);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *keys = g_strconcat("failure: value, ", rows[i].keys, NULL);
        g_autoptr(GPtrArray) defects = defect_with(keys);
        if (defect_can_happen(defects->pdata[0], rows[i].precisions, own) != rows[i].can)
            fail_msg("%s", rows[i].keys);
    }
}

TEST(a_malformed_condition_is_refused) {
    static const char *const rows[][2] = {
        {"", "comparisons such as"},
        {"n >", "comparisons such as"},
        {"n > 1 and", "comparisons such as"},
        {"x_ofset > 0", "'x_offset'"},
        {"n => 1", "unknown comparison"},
        {"n > 1 xor m > 1", "word after a comparison"},
        {"kernel = XgemvFats", "'XgemvFast'"},
        {"kernel != Xgemm|Xgemn*Direct", "did you mean"},
        {"kernel = XgemmDirect", "did you mean 'XgemmDirect"},
        {"tuning != Xgemmm:*", "'Xgemm'"},
        {"gemm_path = indirect", "direct"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(condition_parse(rows[i][0], &error));
        assert_contains(error->message, rows[i][1]);
    }
}

static GPtrArray *shipped_defects(void) {
    GPtrArray *defects = defects_new();
    assert_true(defects_read(defects, CONFORM_HOME "/known-defects.yaml", NULL));
    return defects;
}

TEST(each_shipped_defect_has_a_cause_and_concerns_a_test) {
    g_autoptr(GPtrArray) defects = shipped_defects(), tests = plan_of((selection){TIER_FULL});
    for (guint i = 0; i < defects->len; i++) {
        const defect *each = defects->pdata[i];
        guint position = 0;
        while (position < tests->len && !defect_concerns(each, tests->pdata[position]))
            position++;
        if (!each->cause || position == tests->len)
            fail_msg("%s has no cause, or concerns no test", each->id);
    }
}

/* Only a driver's defect, which timing decides, has no example. */
TEST(each_shipped_defect_has_a_workaround_and_an_example_that_it_concerns) {
    g_autoptr(GPtrArray) defects = shipped_defects();
    for (guint i = 0; i < defects->len; i++) {
        const defect *each = defects->pdata[i];
        if (!each->workaround || (!each->example && !each->devices))
            fail_msg("%s has no workaround or no example", each->id);
        if (!each->example)
            continue;
        blas_case call;
        g_autoptr(GPtrArray) tests = plan_replay(
            each->example, &(selection){.bindings = 1U << defect_binding(each)}, &call, NULL);
        if (!tests || !defect_concerns(each, tests->pdata[0]) ||
            (((const test *)tests->pdata[0])->only_case &&
             binding_cannot_express(bindings[defect_binding(each)], &call)))
            fail_msg("the example of %s is none that it concerns", each->id);
    }
}

static bool excuses_wrong_values(const GPtrArray *defects, const test *which,
                                 const blas_case *call) {
    const defect_context context = {.clblast_version = "1.5.3",
                                    .product_versions[BINDING_JNI] = "1.5.2",
                                    .device = "a device with no defect of its own"};
    g_auto(case_facts) facts = {.call = call};
    for (guint i = 0; i < defects->len; i++) {
        const defect *each = defects->pdata[i];
        if (each->failures & 1U << FAILURE_VALUE && defect_affects(each, &context) &&
            defect_concerns(each, which) && defect_covers(each, &facts))
            return true;
    }
    return false;
}

/* A list that grew too wide would let a routine return anything. */
TEST(the_shipped_defects_leave_each_routine_cases_that_count) {
    g_autoptr(GPtrArray) defects = shipped_defects(),
                         tests = plan_of(
                             (selection){TIER_QUICK, 1U << GROUP_NUMERIC, 1U << BINDING_JNI});
    g_autofree unsigned *counting = g_new0(unsigned, function_count());
    FOR_EACH_TEST(each, tests) {
        g_autoptr(GArray) cases = plan_cases(each, TIER_QUICK, 1);
        for (guint i = 0; i < cases->len; i++)
            counting[function_position(each->function)] +=
                !excuses_wrong_values(defects, each, &g_array_index(cases, blas_case, i));
    }
    FOR_EACH_TEST(each, tests) {
        if (!each->if_exposed && counting[function_position(each->function)] < 10)
            fail_msg("nearly any result of %s is excused", each->function->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_defect_affects_its_versions_and_devices),
        cmocka_unit_test(a_defect_concerns_its_routines_tests_and_binding),
        cmocka_unit_test(a_defect_explains_its_kinds_and_subjects),
        cmocka_unit_test(without_subjects_a_defect_explains_damage_to_outputs_only),
        cmocka_unit_test(a_gpu_that_gives_up_shows_a_listed_read_only_if_a_cure_can_confirm_that),
        cmocka_unit_test(a_condition_holds_as_it_reads),
        cmocka_unit_test(after_a_crash_the_device_supplies_the_parameters),
        cmocka_unit_test(a_defect_cannot_happen_only_if_the_device_rules_it_out),
        cmocka_unit_test(each_shipped_defect_has_a_workaround_and_an_example_that_it_concerns),
        cmocka_unit_test(a_malformed_condition_is_refused),
        cmocka_unit_test(each_shipped_defect_has_a_cause_and_concerns_a_test),
        cmocka_unit_test(the_shipped_defects_leave_each_routine_cases_that_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
