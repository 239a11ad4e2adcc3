/* Programs in C++, in Python and for the Netlib API. Those in C++ and for the Netlib API share
   their checks with the programs in C, which test_emit.c tries. */
#include "programs.h"

#define STRIDED "saxpy n=3 alpha=2 x_offset=1 y_offset=2 y_inc=2"
#define EMPTY "saxpy n=3 alpha=2 break=zero:n"
#define SEARCH "isamax n=3 imax_offset=1"
#define SIGNED_ZERO "scopy n=3 data=negative_zero"
#define NAN_SCALAR "saxpy n=3 alpha=nan"
#define WITH_EVENT "saxpy n=3 alpha=2 event=profiled"
#define TUNED "saxpy n=3 tuning=Xaxpy:VW=1,WGS=32,WPT=1"
#define BADLY_TUNED "saxpy n=3 tuning=Xaxpy:VW=1"
#define BATCH "caxpybatched n=2 alpha=0.5-3i batch_count=2 data=fractions"

typedef struct {
    const char *text, *fault;
    int status;
    const char *said;
} expectation;

static void expect_all(language which, const expectation *rows) {
    for (const expectation *row = rows; row->text; row++) {
        if (row == rows || !g_str_equal(row->text, row[-1].text))
            programs_build(which, WORDS(row->text));
        g_autoptr(finished) run = programs_run(which, row->text, row->fault, NULL, NULL);
        assert_status(run, row->status);
        assert_contains(row->status == 2 ? run->err : run->out, row->said);
    }
}

TEST(in_cxx) {
    expect_all(IN_CXX, (const expectation[]){
                           {BATCH, NULL, 0, "y[1]: expected "},
                           {TUNED " event=profiled", NULL, 0, "event: expected one"},
                           {BADLY_TUNED, NULL, 2, "OverrideParameters failed"},
                           {"saxpy n=2 break=null:queue", NULL, 0, "expected -36, actual -36"},
                           {"saxpy n=2 x_offset=20000000 data=infinity", NULL, 0, "did right"},
                           {"sgemmwithtempbuffer m=2 n=3 k=2 layout=row", NULL, 0, "c[5]: "},
                           {0}});
    g_autoptr(finished) by_name = harness_conform(NULL, WORDS("replay", EMPTY, "--emit", "C++"));
    assert_string_equal(by_name->out, programs_emit(IN_CXX, EMPTY));
}

TEST(in_python) {
    expect_all(IN_PYTHON, (const expectation[]){
                              {STRIDED, "none", 0, "pyclblast did right."},
                              {STRIDED, "inaccurate", 1, "WRONG"},
                              {STRIDED, "past the end", 1, "y[7]: expected no change"},
                              {STRIDED, "input", 1, "x[1]: expected no change"},
                              {EMPTY, "none", 0, "expected CLBlastInvalidDimension"},
                              {EMPTY, "accepts", 1, "WRONG"},
                              {EMPTY, "wrong status", 1, "CLBlastInvalidVectorX"},
                              {SEARCH, "any", 1, ", actual 3  WRONG"},
                              {SIGNED_ZERO, "any", 1, "expected -0, actual 0  WRONG"},
                              {NAN_SCALAR, "finite", 1, "expected no finite element, actual 0"},
                              {WITH_EVENT, "none", 0, "event: expected profiling times"},
                              {BATCH, NULL, 0, "; imaginary: expected "},
                              {TUNED, NULL, 0, "pyclblast did right."},
                              {BADLY_TUNED, NULL, 2, "OverrideParameters"},
                              {0}});
}

TEST(for_the_netlib_api) {
    expect_all(IN_NETLIB, (const expectation[]){
                              {"saxpy n=3 alpha=2 x_inc=-2 y_offset=1", NULL, 0, "y[3]: "},
                              {"sscal n=0", NULL, 0, "did right"},
                              {"sdot n=3 dot_offset=1 buffers=bare", NULL, 0, "dot[1]: "},
                              {"zdotc n=3 x_offset=1 dot_offset=2", NULL, 0, "dot[2]: "},
                              {SEARCH, NULL, 0, "imax: expected "},
                              {"chemv n=3 layout=row alpha=1-2i beta=3", NULL, 0, "y[2]: "},
                              {"srotmg", NULL, 0, "did right"},
                              /* OpenBLAS reports to xerbla, and not to cblas_xerbla. */
                              {"sgemv break=zero:layout", NULL, 1, "expected a call, actual no"},
                              {0}});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_cxx), cmocka_unit_test(in_python),
                                       cmocka_unit_test(for_the_netlib_api)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
