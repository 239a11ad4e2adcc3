/* The shrinker, on faults that are conditions on a case. */
#include "condition.h"
#include "shrink.h"

#include "plans.h"

#define BIG_GEMM                                                                                   \
    "sgemm layout=row a_transpose=conjugate b_transpose=yes m=200 n=77 k=31 alpha=-3 a_offset=5 "  \
    "a_ld=300 b_offset=9 beta=0.7 c_offset=3 c_ld=99 data=fractions buffers=tight"

typedef struct {
    condition *when;
    unsigned calls, builds;
    const char *built[16];
} fault;

static bool shows(const blas_case *call, void *pointer) {
    fault *self = pointer;
    assert_true(case_check(call, NULL));
    self->calls++;
    g_autofree char *build = g_strconcat(call->define ? call->define : "", " ", call->tuning, NULL);
    if (!g_strv_contains(self->built, build) && self->builds + 1 < G_N_ELEMENTS(self->built))
        self->built[self->builds++] = g_intern_string(build);
    g_auto(case_facts) facts = {.call = call};
    return condition_holds(self->when, &facts);
}

/* Whatever the budget, it is kept, and the result still fails. */
static blas_case shrunk(const char *start, const char *when, unsigned calls, unsigned builds,
                        char **matters) {
    fault planted_fault = {condition_parse(when, NULL)};
    blas_case first = case_of("%s", start);
    assert_true(shows(&first, &planted_fault));
    blas_case smallest =
        shrink_case(&(shrinker){shows, &planted_fault, calls, builds}, &first, matters);
    assert_true(planted_fault.calls <= 1 + calls);
    assert_true(planted_fault.builds <= 1 + builds);
    assert_true(shows(&smallest, &planted_fault));
    condition_free(planted_fault.when);
    return smallest;
}

TEST(the_smallest_case_is_found_and_explained) {
    static const struct {
        const char *start, *when, *smallest, *matters;
    } rows[] = {
        {"saxpy n=300 alpha=-3 x_offset=9 x_inc=3 y_offset=4 y_inc=2 event=held", "n > 0",
         "saxpy n=1 alpha=1", ""},
        {"saxpy n=300 alpha=-3 x_offset=9 x_inc=3 y_offset=4", "x_offset > 0",
         "saxpy n=1 alpha=1 x_offset=1", "x_offset is not 0"},
        {"sdot n=300007 y_inc=5", "n > 128 and y_inc > 1", "sdot n=129 y_inc=2",
         "n is more than 1 and y_inc is more than 1"},
        {"caxpy n=9 alpha=0 data=unread", "alpha = 0 and data = unread",
         "caxpy n=1 alpha=0 data=unread", "data is unread and alpha is 0"},
        {BIG_GEMM, "layout = row and m > 32 and c_ld > n",
         "sgemm layout=row a_transpose=no b_transpose=no m=33 n=1 k=1 alpha=1 beta=1 c_ld=2",
         "m is more than 1 and layout is row and c_ld is more than the minimum"},
        {BIG_GEMM, "a_transpose = conjugate and m > n",
         "sgemm layout=column a_transpose=conjugate b_transpose=no m=2 n=1 k=1 alpha=1 beta=1",
         "m is more than 1 and a_transpose is conjugate"},
        {"sdot n=9 dot_offset=40 x_offset=3 y_offset=3 data=infinity data_in=y data_at=5 "
         "shared=dot,x,y",
         "shared = *x,y and data = infinity", "sdot n=1 data=infinity data_in=y shared=x,y",
         "data is infinity and operands share a buffer"},
        {"saxpy n=9 x_offset=4294967304 y_offset=2147483656", "x_offset > 2147483647",
         "saxpy n=1 alpha=1 x_offset=4294967304", "x_offset is not 0"},
        {"saxpybatched n=9 batch_count=4 break=short:x_offsets", "n > 0",
         "saxpybatched n=1 alpha=1 batch_count=2 break=short:x_offsets", ""},
        {"saxpy n=9 tuning=Xaxpy:VW=4,WGS=256,WPT=8 define=USE_CL_MAD", "WPT > 0",
         "saxpy n=1 alpha=1 tuning=Xaxpy:VW=1,WGS=64,WPT=1", "Xaxpy is overridden"},
        {"saxpy n=9 tuning=Xaxpy:VW=4,WGS=256,WPT=8 define=USE_CL_MAD", "define = USE_CL_MAD",
         "saxpy n=1 alpha=1 define=USE_CL_MAD", "USE_CL_MAD is defined"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *matters = NULL;
        blas_case smallest = shrunk(rows[i].start, rows[i].when, 400, 6, &matters);
        assert_string_equal(text_of(&smallest), rows[i].smallest);
        assert_string_equal(matters, rows[i].matters);
    }
}

TEST(a_case_that_passes_by_luck_gets_other_data) {
    g_autofree char *matters = NULL;
    blas_case smallest = shrunk("saxpy n=300", "n = 300 or seed = 3", 400, 0, &matters);
    assert_string_equal(text_of(&smallest), "saxpy n=1 alpha=1 seed=3");
}

TEST(any_budget_is_kept_and_nothing_untried_is_said_to_matter) {
    for (unsigned calls = 0; calls < 120; calls += 1 + calls / 8) {
        g_autofree char *matters = NULL;
        shrunk(BIG_GEMM " tuning=Copy:COPY_DIMX=32,COPY_DIMY=32,COPY_VW=8,COPY_WPT=8",
               "k > 20 and COPY_VW > 4", calls, calls % 3, &matters);
        assert_lacks(matters, "offset");
        assert_lacks(matters, "layout");
    }
}

TEST(only_valid_cases_are_tried_for_any_routine) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        blas_case first = random_case(random, called), least = case_smallest(called);
        g_autofree char *matters = NULL;
        blas_case smallest = shrunk(text_of(&first), "seed = 1", 400, 0, &matters);
        assert_string_equal(matters, "");
        /* An image can shrink only after its kernel, and its padding only after both. */
        if (!routine_parameter(called->routine, KERNEL_MODE))
            assert_string_equal(text_of(&smallest), text_of(&least));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_case_is_found_and_explained),
        cmocka_unit_test(a_case_that_passes_by_luck_gets_other_data),
        cmocka_unit_test(any_budget_is_kept_and_nothing_untried_is_said_to_matter),
        cmocka_unit_test(only_valid_cases_are_tried_for_any_routine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
