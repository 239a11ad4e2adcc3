#include "cases.h"

#include <string.h>

static void add_extras(GRand *random, blas_case *call) {
    const function *called = call->function;
    for (size_t i = 0; i < called->field_count; i++) {
        double real = g_rand_double_range(random, 0.07, 7);
        if (called->fields[i].part == PART_SCALAR && g_rand_boolean(random))
            case_set_scalar(
                call, &called->fields[i],
                CMPLX(g_rand_boolean(random) ? real : -real, g_rand_double_range(random, -7, 7)));
    }
    call->data = (data_kind)g_rand_int_range(random, 0, DATA_SMALL + 1);
    call->buffers = (buffer_kind)g_rand_int_range(random, 0, BUFFERS_BARE + 1);
    call->event = (event_kind)g_rand_int_range(random, 0, EVENT_PROFILED + 1);
    call->throwing = g_rand_boolean(random);
    call->seed = g_rand_boolean(random) ? g_rand_int(random) : CASE_DEFAULT_SEED;
    call->tuning = g_rand_boolean(random) ? g_intern_string("Xdot:WGS1=32,WGS2=64;Pad:A=0") : NULL;
    call->define = g_rand_boolean(random) ? g_intern_string("USE_CL_MAD") : NULL;
    break_kind how = (break_kind)g_rand_int_range(random, 0, BREAK_NEGATIVE + 1);
    const argument *which =
        &called->arguments[g_rand_int_range(random, 0, (gint32)called->argument_count)];
    if (case_can_break(call, how, which)) {
        call->breakage = how;
        call->broken = which;
    }
}

TEST(any_case_reads_back_as_itself) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        for (int round = 0; round < 40; round++) {
            blas_case call = random_case(random, called);
            add_extras(random, &call);
            assert_round_trip(&call);
        }
    }
}

/* Whatever an edit makes of a case, it is refused with a message, or is a case like any other. */
TEST(a_damaged_case_is_refused_or_valid) {
    static const char letters[] = "0123456789=:;,.-+ieE_ '\t\xff";
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    unsigned accepted = 0, refused = 0;
    FOR_EACH_COMPUTING(called) {
        for (int round = 0; round < 30; round++) {
            blas_case call = random_case(random, called);
            add_extras(random, &call);
            g_autofree char *text = case_format(&call);
            size_t position = (size_t)g_rand_int_range(random, 0, (gint32)strlen(text));
            text[position] = letters[g_rand_int_range(random, 0, sizeof letters)];
            g_autoptr(GError) error = NULL;
            bool valid = case_parse(text, &call, &error);
            assert_int_equal(valid, error == NULL);
            if (valid)
                assert_round_trip(&call);
            ++*(valid ? &accepted : &refused);
        }
    }
    assert_true(accepted > 100 && refused > 100);
}

TEST(a_pasted_case_reads_like_a_clean_one) {
    static const char *const spellings[] = {
        "caxpy n=4 alpha=2-3i x_inc=3",
        "CLBlastCaxpy X_INC=3 Alpha=2-3I N=4",
        "  'caxpy n = 4\talpha=2-3i \\\r\n x_inc=3'\r\n",
        ("\xEF\xBB\xBF\xE2\x80\x9C"
         "caxpy\xC2\xA0n=4 alpha=2.0-3e0i x_inc=3\xE2\x80\x9D"),
        "caxpy n=4 alpha=2-3i x_inc=3 y_inc=1 x_offset=0 data=exact break=none tuning=none seed=1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        blas_case call = case_of("%s", spellings[i]);
        assert_string_equal(text_of(&call), spellings[0]);
    }
}

TEST(the_words_of_blas_are_read) {
    static const char *const rows[][2] = {
        {"cblas_saxpy n=4 incx=2 INCY=3 offx=1", "saxpy n=4 x_inc=2 y_inc=3 x_offset=1"},
        {"cgemm_ order=CblasRowMajor transa=T trans_b=C m=2 lda=5 ldb=6 ldc=7",
         "cgemm layout=row a_transpose=yes b_transpose=conjugate m=2 a_ld=5 b_ld=6 c_ld=7"},
        {"strsm side=R uplo=L transA=112 diag=U layout=CLBlastLayoutRowMajor",
         "strsm side=right triangle=lower a_transpose=yes diagonal=unit layout=row"},
        {"strsm side=L uplo=U trans=N diag=N layout=C", "strsm"},
        {"ssyr2k trans=T", "ssyr2k ab_transpose=yes"},
        {"sgemmstridedbatched batchCount=2 strideA=9",
         "sgemmstridedbatched batch_count=2 a_stride=9"},
        {"cblas_cdotu_sub", "cdotu"},
        {"sgemv m=3 break=short:lda", "sgemv m=3 break=short:a_ld"},
        {"cgemv alpha=-i beta=i", "cgemv alpha=0-1i beta=0+1i"},
        {"cgemv alpha=2-i beta=1+3j", "cgemv alpha=2-1i beta=1+3i"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case theirs = case_of("%s", rows[i][0]), ours = case_of("%s", rows[i][1]);
        assert_string_equal(text_of(&theirs), text_of(&ours));
    }
}

TEST(a_bad_case_gets_a_message_that_names_the_cause) {
    static const char *const rows[][2] = {
        {"", "the case is empty"},
        {"saxpi n=4", "'saxpy'"},
        {"gemm m=4", "names one precision"},
        {"clearcache", "computes nothing"},
        {"saxpy n", "expected NAME=VALUE, not 'n'"},
        {"saxpy n=4 n=5", "n is given twice"},
        {"saxpy x_ofset=1", "'x_offset'"},
        {"saxpy lda=4",
         "saxpy has no argument 'lda'. Its arguments are n, alpha, x_offset, x_inc,"},
        {"sscal incy=2", "no argument 'incy'. Its"},
        {"saxpy incx=2 x_inc=2", "x_inc is given twice"},
        {"sgemv trans=X", "choose from: no, yes, conjugate"},
        {"caxpy alpha=ii", "alpha must be a number"},
        {"caxpy alpha=inx", "alpha must be a number"},
        {"saxpy n=-1", "n must be a whole number"},
        {"saxpy n=18446744073709551617", "n must be a whole number"},
        {"sim2col width=0", "break=zero:width"},
        {"saxpy x_inc=0", "x_inc must be at least 1"},
        {"saxpy alpha=1,5", "alpha must be a number"},
        {"caxpy alpha=1+2", "alpha must be a number"},
        {"saxpy alpha=2i", "is real"},
        {"cherk alpha=1+1i", "is real"},
        {"saxpy data=zero data_in=z", "unknown operand 'z'"},
        {"saxpy data_in=x", "do not apply to data=exact"},
        {"scopy data=infinity data_in=y", "data=infinity does not apply to y of scopy"},
        {"saxpy data=ties", "data=ties does not apply to saxpy"},
        {"sdot shared=x", "at least two operands"},
        {"sdot shared=x,,y", "unknown operand ''"},
        {"saxpy n=4 y_offset=3 shared=x,y", "x and y both have element 3"},
        {"isamax imax_offset=9 shared=imax,x", "imax holds an index"},
        {"sdot shared=x,y break=zero:n", "both shared and break"},
        {"saxpy x_offset=1099511627777", "x_offset must be a whole number"},
        {"saxpybatched batch_count=1099511627776 x_stride=1099511627776", "more than the limit"},
        {"sgemv layout=diagonal", "unknown layout"},
        {"sgemv m=5 a_ld=4", "a_ld must be at least 5"},
        {"cherk a_transpose=yes", "BLAS does not allow this a_transpose"},
        {"sgemmstridedbatched c_stride=0", "c_stride must be at least 1"},
        {"sim2col kernel_h=2", "larger than the padded image"},
        {"sgemm m=200000000 n=200000000 k=200000000", "more than the limit"},
        {"saxpy n=200000000 x_inc=200000000", "more than the limit"},
        {"saxpy break=short", "must end in ':' and an argument"},
        {"saxpy break=zero:alpha", "break=zero does not apply to alpha"},
        {"saxpybatched batch_count=1 break=short:x_offsets", "does not apply to x_offsets"},
        {"saxpybatched batch_count=1 break=short:alphas", "does not apply to alphas"},
        {"saxpy tuning=Xaxpy", "tuning must look like"},
        {"saxpy define=$(id)", "define must look like"},
        {"saxpy seed=4294967296", "seed must be a whole number"},
        {"saxpy n=\xff", "not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case call;
        g_autoptr(GError) error = NULL;
        if (case_parse(rows[i][0], &call, &error))
            fail_msg("'%s' was accepted", rows[i][0]);
        assert_contains(error->message, rows[i][1]);
    }
}

TEST(a_scalar_is_rounded_as_the_precision_does) {
    static const char *const rows[][2] = {
        {"sscal alpha=1e-60", "sscal n=1 alpha=0"},
        {"sscal alpha=1.5e-45", "sscal n=1 alpha=1e-45"},
        {"sscal alpha=-1e60", "sscal n=1 alpha=-inf"},
        {"dscal alpha=1e60", "dscal n=1 alpha=1e+60"},
        {"dscal alpha=4.9e-324", "dscal n=1 alpha=5e-324"},
        {"hscal alpha=65519", "hscal n=1 alpha=65504"},
        {"hscal alpha=65520", "hscal n=1 alpha=inf"},
        {"cscal alpha=nan-Infinityi", "cscal n=1 alpha=NaN-infi"},
        {"cscal alpha=1+nani", "cscal n=1 alpha=1+NaNi"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case call = case_of("%s", rows[i][0]), again = case_of("%s", rows[i][1]);
        assert_string_equal(text_of(&call), rows[i][1]);
        assert_string_equal(text_of(&again), rows[i][1]);
    }
}

TEST(a_case_past_the_limit_is_refused) {
    g_autofree char *longest = g_strdup_printf("%-*s", CASE_MAX_TEXT, "saxpy"),
                    *longer = g_strconcat(longest, " ", NULL);
    blas_case call = case_of("%s", longest);
    g_autoptr(GError) error = NULL;
    assert_false(case_parse(longer, &call, &error));
    assert_contains(error->message, "limit of 4096 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_case_reads_back_as_itself),
        cmocka_unit_test(a_damaged_case_is_refused_or_valid),
        cmocka_unit_test(a_pasted_case_reads_like_a_clean_one),
        cmocka_unit_test(the_words_of_blas_are_read),
        cmocka_unit_test(a_bad_case_gets_a_message_that_names_the_cause),
        cmocka_unit_test(a_scalar_is_rounded_as_the_precision_does),
        cmocka_unit_test(a_case_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
