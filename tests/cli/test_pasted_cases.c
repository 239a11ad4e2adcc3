/* A replay case survives the trip through a terminal, a mail or a web page. */
#include "case_text.h"

#include "harness.h"

static void assert_same(const char *text) {
    blas_case call;
    g_autoptr(GError) error = NULL;
    if (!case_parse(text, &call, &error))
        fail_msg("%s: %s", text, error->message);
    g_autofree char *spelling = case_format(&call);
    assert_string_equal(spelling, "caxpy n=7 alpha=-0.5+2i x_inc=3");
}

static void assert_refused(const char *text, const char *message) {
    blas_case call;
    g_autoptr(GError) error = NULL;
    assert_false(case_parse(text, &call, &error));
    assert_contains(error->message, message);
}

TEST(pasted) {
    assert_same("'caxpy n=7 alpha=-0.5+2i x_inc=3'");
    assert_same("`caxpy n=7 alpha=-0.5+2i x_inc=3`\r\n");
    assert_same("\u2018caxpy n=7 alpha=-0.5+2i x_inc=3\u2019");
    assert_same("\uFEFFcaxpy\u00A0n=7\talpha=-0.5+2i\r\n    x_inc=3");
    assert_same("caxpy n=7 \\\n  alpha=-0.5+2i \\\r\n  x_inc=3");
}

TEST(typed) {
    assert_same("CAXPY X_INC=3 N=7 Alpha=-0.5+2I");
    assert_same("caxpy n = 7 alpha = \"-.50+2.0i\" x_inc = 03 x_offset=0 data=EXACT");
}

TEST(mistakes_name_their_cause) {
    assert_refused("caxpy n=7 alpha=0,5", "alpha must be a number such as -1, 0.75 or 2-3i");
    assert_refused("caxpy n=7 alpha=\u22121", "alpha must be a number");
    assert_refused("caxpy n=7.0", "n must be a whole number");
    assert_refused("caxpy n=7 n=8", "n is given twice");
    assert_refused("caxpy n=7 x_in", "expected NAME=VALUE, not 'x_in'");
    assert_refused("caxpy n=7\xA0x_inc=3", "not UTF-8");
    assert_refused("axpy n=7", "a case names one precision");
    assert_refused(" '' ", "the case is empty");
}

TEST(limits) {
    g_autofree char *endless = g_strnfill(CASE_MAX_TEXT + 1, 'n');
    assert_refused(endless, "longer than the limit of 4096 bytes");
    assert_refused("saxpy n=99999999999999999999", "n must be a whole number from 0 to");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pasted),
        cmocka_unit_test(typed),
        cmocka_unit_test(mistakes_name_their_cause),
        cmocka_unit_test(limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
