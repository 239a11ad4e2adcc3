/* Which calls `bench` times, and how much work it counts for them. */
#include "case_text.h"
#include "cases_speed.h"
#include "plan_speed.h"
#include "work.h"

#include "harness.h"

static blas_case parsed(const char *text) {
    blas_case call;
    assert_true(case_parse(text, &call, NULL));
    return call;
}

TEST(work_is_counted_as_in_the_literature) {
    const struct {
        const char *text;
        double work;
    } examples[] = {{"sgemm m=2 n=3 k=5", 60},
                    {"zgemm m=2 n=3 k=5", 240},
                    {"ssyrk n=4 k=5", 100},
                    {"dtrsm side=left m=4 n=3", 48},
                    {"sgemmbatched m=2 n=3 k=5 batch_count=7", 420},
                    {"saxpy n=10 x_inc=3", 120},
                    {"dgemv m=2 n=3", 8 * (6 + 3 + 4)},
                    {"sspmv n=4", 4 * (10 + 4 + 8)}};
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        blas_case call = parsed(examples[i].text);
        double work = work_is_arithmetic(call.function) ? work_flops(&call) : work_bytes(&call);
        assert_float_equal(work, examples[i].work, 0);
    }
}

static GHashTable *routines_timed_through(binding_id id) {
    g_autoptr(GPtrArray) tests = plan_speed_tests(&(selection){.bindings = 1U << id}, NULL);
    GHashTable *timed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tests->len * 2; i++) {
        const test *each = tests->pdata[i / 2];
        blas_case call = plan_speed_case(each, i % 2, NULL);
        assert_true(case_check(&call, NULL));
        assert_true(speed_case_size(&call) > 4);
        g_hash_table_add(timed, (void *)each->function->routine);
    }
    return timed;
}

TEST(every_routine_has_valid_calls_on_every_kind_of_device) {
    g_autoptr(GHashTable) timed = routines_timed_through(BINDING_DIRECT);
    for (const routine *row = routines; row < routines + routine_count; row++)
        assert_int_equal(g_hash_table_contains(timed, row),
                         !row->unimplemented && row->scope != ONLY_IN_BLAS);
}

TEST(every_routine_of_blas_with_a_size_has_valid_calls_on_the_host) {
    g_autoptr(GHashTable) timed = routines_timed_through(BINDING_CBLAS);
    for (const routine *row = routines; row < routines + routine_count; row++)
        assert_int_equal(g_hash_table_contains(timed, row),
                         row->scope != ONLY_IN_CLBLAST && routine_parameter(row, SIZE_N));
}

TEST(the_default_run_has_each_tunable_kernel_in_each_precision) {
    g_autoptr(GPtrArray) tests = plan_speed_tests(&(selection){0}, NULL);
    FOR_EACH (const function, called, function_table())
        FOR_EACH_KERNEL (kernel) {
            bool timed = !called->routine || !routine_runs_kernel(called->routine, kernel->name);
            FOR_EACH_IN (const test, each, tests)
                timed |= each->function->precision == called->precision &&
                         kernel_is_sample(kernel->sample, each->function, true);
            if (!timed)
                fail_msg("%s of %s", kernel->name, called->name);
        }
}

TEST(no_call_is_timed_twice) {
    g_autoptr(GPtrArray) tests = plan_speed_tests(&(selection){0}, NULL);
    for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < tests->len; i++) {
            const test *each = tests->pdata[i];
            blas_case call = plan_speed_case(each, on_cpu, NULL);
            /* A device's threshold can be any size. */
            if (!g_str_has_suffix(each->id, "_threshold") &&
                !g_hash_table_add(seen, case_format(&call)))
                fail_msg("%s repeats an earlier call", each->id);
        }
    }
}

TEST(two_calls_lie_either_side_of_the_devices_threshold) {
    g_autoptr(device_parameters) own = device_parameters_new();
    device_parameters_add(own, &(tuning_set){.kernel = kernel_find("GemmRoutine"),
                                             .values = {320},
                                             .precision = &precisions[PRECISION_S]});
    g_autoptr(GPtrArray) tests =
        plan_speed_tests(&(selection){.ids = (char *[]){"*.sgemm.*_threshold", NULL}}, NULL);
    assert_int_equal(tests->len, 2);
    blas_case below = plan_speed_case(tests->pdata[0], true, own),
              above = plan_speed_case(tests->pdata[1], true, own);
    assert_float_equal(work_flops(&above), 2 * 320 * 320 * 320, 0);
    assert_float_equal(work_flops(&below), 2 * 320 * 320 * 319, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_is_counted_as_in_the_literature),
        cmocka_unit_test(every_routine_has_valid_calls_on_every_kind_of_device),
        cmocka_unit_test(every_routine_of_blas_with_a_size_has_valid_calls_on_the_host),
        cmocka_unit_test(the_default_run_has_each_tunable_kernel_in_each_precision),
        cmocka_unit_test(no_call_is_timed_twice),
        cmocka_unit_test(two_calls_lie_either_side_of_the_devices_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
