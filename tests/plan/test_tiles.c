/* Sizes follow from the device's parameters, and ids do not. */
#include "plans.h"

#include <string.h>

static GArray *cases_on(char *id, tier_id tier, const device_parameters *own) {
    g_autoptr(GPtrArray) tests = plan_of((selection){tier, .ids = GLOBS(id)});
    return plan_cases_on(tests->pdata[0], tier, 1, own);
}

#define FOR_EACH_CASE(each, cases)                                                                 \
    for (const blas_case *each = (const void *)(cases)->data;                                      \
         each < (const blas_case *)(const void *)(cases)->data + (cases)->len; each++)

TEST(each_routine_on_the_tiled_kernel_spans_several_tiles_in_the_quick_tier) {
    static const char *const names[] = {"sgemm",
                                        "ssymm",
                                        "strmm",
                                        "strsm",
                                        "ssyrk",
                                        "ssyr2k",
                                        "sgemmbatched",
                                        "sgemmstridedbatched",
                                        "sgemmwithtempbuffer"};
    g_autoptr(device_parameters) own = parameters_with_gemm(1, 256, 128, 896);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const routine *row = function_find(names[i])->routine;
        bool chooses = routine_runs_kernel(row, "GemmRoutine"), ragged = false, whole = false;
        g_autofree char *id =
            g_strdup_printf("numeric.direct.%s.device_%stiles", names[i], chooses ? "gemm_" : "");
        g_autoptr(GArray) cases = cases_on(id, TIER_QUICK, own);
        FOR_EACH_CASE(each, cases) {
            size_t n = each->setting[SIZE_N],
                   m = routine_parameter(row, SIZE_M) ? each->setting[SIZE_M] : n,
                   k = routine_parameter(row, SIZE_K) ? each->setting[SIZE_K] : 9;
            ragged |= m > 512 && m % 128 && n > 256 && n % 128 && k > 8 && k % 8;
            whole |= m > 256 && m % 256 == 0 && n > 128 && n % 128 == 0;
            assert_int_equal(each->tuning != NULL, chooses);
        }
        if (!ragged || !whole)
            fail_msg("%s lacks ragged or whole tiles", id);
    }
}

TEST(the_fast_gemv_kernels_get_whole_tiles_with_every_option) {
    g_autoptr(device_parameters) own = device_parameters_new();
    device_parameters_learn(own, function_find("sgemv"),
                            " WGS1=32 WPT1=1 VW2=1 WGS2=48 WPT2=2 VW3=1 WGS3=80 WPT3=8");
    g_autoptr(GArray) cases = cases_on("numeric.direct.sgemv.device_tiles", TIER_QUICK, own);
    unsigned fast = 0, rotated = 0;
    FOR_EACH_CASE(each, cases) {
        size_t m = each->setting[SIZE_M], n = each->setting[SIZE_N];
        unsigned options = 1U << (each->setting[LAYOUT] + 2 * each->setting[A_TRANSPOSE]);
        if (each->placement[0].offset)
            continue;
        /* Where n is no multiple of m's tile, a check of the wrong size shows. */
        fast |= m % 96 == 0 && n % 48 == 0 && n % 96 ? options : 0;
        rotated |= m % 640 == 0 && n % 80 == 0 && n % 640 ? options : 0;
    }
    assert_int_equal(fast & 0xf, 0xf);
    assert_int_equal(rotated & 0xf, 0xf);
}

TEST(the_standard_tier_crosses_the_threshold_that_the_device_has) {
    g_autoptr(device_parameters) own = parameters_with_gemm(0, 32, 32, 192);
    g_autoptr(GArray) cases = cases_on("numeric.direct.sgemm.device_threshold", TIER_STANDARD, own);
    assert_int_equal(cases->len, 3);
    for (guint i = 0; i < cases->len; i++) {
        const blas_case *each = &g_array_index(cases, blas_case, i);
        assert_null(each->tuning);
        assert_int_equal(each->setting[SIZE_M] * each->setting[SIZE_N] * each->setting[SIZE_K],
                         (191 + i) * 192 * 192);
    }
}

TEST(a_kernel_takes_its_parameters_from_its_own_program) {
    g_autoptr(device_parameters) own = device_parameters_new();
    device_parameters_learn(own, function_find("cdotc"), " PRECISION=3232 WGS1=128 WGS2=32");
    device_parameters_learn(own, function_find("cgerc"), " WGS1=16 WGS2=4 WPT=2");
    device_parameters_learn(own, function_find("caxpy"), " WGS=64 WPT=0 VW=1");
    const precision *type = &precisions[PRECISION_C];
    assert_int_equal(device_parameters_of(own, kernel_find("Xdot"), type)->values[0], 128);
    assert_int_equal(device_parameters_of(own, kernel_find("Xger"), type)->values[0], 16);
    assert_null(device_parameters_of(own, kernel_find("Xgemv"), type));
    assert_null(device_parameters_of(own, kernel_find("Xaxpy"), type));
    assert_null(device_parameters_of(own, kernel_find("Xdot"), &precisions[PRECISION_S]));
}

/* Stored reports are compared with later runs, on other libraries too. */
TEST(no_other_aspect_depends_on_the_device) {
    g_autoptr(device_parameters) own = parameters_with_gemm(1, 256, 128, 192);
    g_autoptr(GPtrArray) tests =
        plan_of((selection){TIER_QUICK, 1U << GROUP_NUMERIC, 1U << BINDING_DIRECT,
                            .routines = GLOBS("sgemm", "ssyrk")});
    FOR_EACH_TEST(each, tests) {
        g_autoptr(GArray) usual = plan_cases(each, TIER_QUICK, 1),
                          cases = plan_cases_on(each, TIER_QUICK, 1, own);
        for (guint i = 0; !strstr(each->id, ".device_") && i < usual->len; i++) {
            g_autofree char *one = case_format(&g_array_index(usual, blas_case, i)),
                            *other = case_format(&g_array_index(cases, blas_case, i));
            assert_string_equal(one, other);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_routine_on_the_tiled_kernel_spans_several_tiles_in_the_quick_tier),
        cmocka_unit_test(the_fast_gemv_kernels_get_whole_tiles_with_every_option),
        cmocka_unit_test(the_standard_tier_crosses_the_threshold_that_the_device_has),
        cmocka_unit_test(a_kernel_takes_its_parameters_from_its_own_program),
        cmocka_unit_test(no_other_aspect_depends_on_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
