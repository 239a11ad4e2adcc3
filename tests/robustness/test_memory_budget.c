/* Large cases wait for each other where memory is short, and small ones never wait. */
#include "case_text.h"
#include "memory_budget.h"

#include "harness.h"

static const device small_card = {.memory = 256 << 20};
static int started;

static size_t take(const char *text) {
    blas_case call;
    assert_true(case_parse(text, &call, NULL));
    return memory_budget_take(&small_card, &call);
}

static void *run_large_case(G_GNUC_UNUSED void *unused) {
    size_t taken = take("sgemm m=4096 n=4096 k=4096");
    g_atomic_int_set(&started, 1);
    memory_budget_give_back(taken);
    return NULL;
}

TEST(a_second_large_case_waits_for_the_first) {
    size_t first = take("sgemm m=4096 n=4096 k=4096");
    assert_true(first > small_card.memory);
    GThread *second = g_thread_new("second", run_large_case, NULL);
    assert_int_equal(take("sgemm m=64 n=64 k=64"), 0);
    g_usleep(200 * G_TIME_SPAN_MILLISECOND);
    assert_false(g_atomic_int_get(&started));
    memory_budget_give_back(first);
    g_thread_join(second);
    assert_true(g_atomic_int_get(&started));
}

TEST(only_a_cpu_is_spared_very_long_calls) {
    blas_case call;
    assert_true(case_parse("sgemm m=400 n=400 k=1100000", &call, NULL));
    assert_true(memory_budget_too_slow(&(device){.type = "CPU"}, &call));
    assert_false(memory_budget_too_slow(&(device){.type = "GPU"}, &call));
}

TEST(a_far_operand_counts_at_its_real_size) {
    size_t taken = take("sscal x_offset=4294967296");
    assert_true(taken > (size_t)1 << 34);
    memory_budget_give_back(taken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_large_case_waits_for_the_first),
        cmocka_unit_test(only_a_cpu_is_spared_very_long_calls),
        cmocka_unit_test(a_far_operand_counts_at_its_real_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
