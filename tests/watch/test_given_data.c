/* What is asked of a result when the data is an application's. */
#include "case_text.h"
#include "element.h"
#include "given_data.h"
#include "judge.h"

#include "harness.h"

typedef struct {
    given_facts facts;
    unsigned findings;
    bool overflowed;
} judged;

static void count_finding(G_GNUC_UNUSED judged_fault fault, G_GNUC_UNUSED const char *operand,
                          G_GNUC_UNUSED const char *text, void *count) {
    ++*(unsigned *)count;
}

enum { LONGEST = 4 };

/* Each operand has up to four real numbers. `results` are those of the operand at `output`. */
static judged judge(const char *text, const double (*inputs)[LONGEST], size_t output,
                    const double *results) {
    blas_case call;
    assert_true(case_parse(text, &call, NULL));
    const precision *type = call.function->precision;
    double stored[MAX_OPERANDS][LONGEST];
    const void *buffers[MAX_OPERANDS];
    for (size_t i = 0; i < call.function->operand_count; i++) {
        for (size_t j = 0; j < LONGEST; j++)
            element_store(type, stored[i], j, inputs[i][j]);
        buffers[i] = stored[i];
    }
    judged came = {0};
    g_autoptr(problem) task = given_data_problem(&call, (arithmetic){0}, buffers, &came.facts);
    if (!task)
        return came;
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < task->operand_count; i++)
        g_ptr_array_add(images, g_memdup2(task->operands[i].image, task->operands[i].image_size));
    for (size_t j = 0; j < task->operands[output].storage.length; j++)
        element_store(type, (char *)images->pdata[output] + task->operands[output].guard_size, j,
                      results[j]);
    came.overflowed = given_data_overflowed(task, (unsigned char *const *)images->pdata);
    judge_images(task, (unsigned char *const *)images->pdata, true, count_finding, &came.findings);
    return came;
}

#define INPUTS(...) ((const double[][LONGEST]){__VA_ARGS__})
#define RESULTS(...) ((const double[LONGEST]){__VA_ARGS__})

TEST(nan_excuses_only_the_results_that_it_reaches) {
    const char *text = "sgemv m=2 n=2 alpha=1 beta=0";
    judged right = judge(text, INPUTS({NAN, 2, 3, 4}, {1, 1}, {0}), 2, RESULTS(NAN, 6));
    assert_int_equal(right.findings, 0);
    assert_string_equal(right.facts.not_finite, "a");
    assert_int_equal(
        judge(text, INPUTS({NAN, 2, 3, 4}, {1, 1}, {0}), 2, RESULTS(NAN, NAN)).findings, 1);
}

TEST(nan_that_blas_does_not_read_excuses_nothing) {
    judged came = judge("sgemv m=1 n=1 alpha=1 beta=0", INPUTS({2}, {3}, {NAN}), 2, RESULTS(NAN));
    assert_int_equal(came.findings, 1);
    assert_null(came.facts.not_finite);
    assert_int_equal(came.facts.kind, DATA_UNREAD);
}

TEST(half_precision_may_overflow_only_where_the_sums_are_large) {
    const char *text = "hgemv m=2 n=2 alpha=1 beta=0";
    judged came = judge(text, INPUTS({300, 1, 300, 1}, {200, 200}, {0}), 2, RESULTS(INFINITY, 400));
    assert_true(came.overflowed);
    assert_int_equal(came.findings, 0);
    assert_int_equal(
        judge(text, INPUTS({300, 1, 300, 1}, {200, 200}, {0}), 2, RESULTS(INFINITY, INFINITY))
            .findings,
        1);
}

TEST(a_singular_triangle_allows_no_verdict) {
    assert_contains(judge("strsv n=2", INPUTS({0, 0, 1, 1}, {1, 2}), 1, RESULTS(0)).facts.obstacle,
                    "singular");
    assert_int_equal(judge("strsv n=2", INPUTS({2, 0, 1, 1}, {4, 2}), 1, RESULTS(1, 2)).findings,
                     0);
    assert_int_equal(
        judge("strsv n=2", INPUTS({2, 0, 1, 1}, {4, 2}), 1, RESULTS(1.001, 2)).findings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nan_excuses_only_the_results_that_it_reaches),
        cmocka_unit_test(nan_that_blas_does_not_read_excuses_nothing),
        cmocka_unit_test(half_precision_may_overflow_only_where_the_sums_are_large),
        cmocka_unit_test(a_singular_triangle_allows_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
