/* The likely cause of a change, from what two libraries were seen to do in one call. */
#include "speed_cause.h"

#include "harness.h"

/* The arguments are one parameter each of the kernels Xgemm, Pad and Transpose. */
static outcome *syrk_with(int tile, int pad, int transpose) {
    outcome *seen = outcome_new();
    seen->kernels = g_strdup("CopyPadMatrix,XgemmUpper");
    seen->parameters = g_strdup_printf(
        " GEMMK=0 KREG=1 KWG=32 KWI=2 MDIMA=8 MDIMC=8 MWG=%d NDIMB=8 NDIMC=8 NWG=32 SA=1 SB=1"
        " STRM=0 STRN=0 VWM=2 VWN=2 PAD_DIMX=%d PAD_DIMY=8 PAD_WPTX=1 PAD_WPTY=1"
        " TRA_DIM=%d TRA_PAD=0 TRA_SHUFFLE=0 TRA_WPT=1",
        tile, pad, transpose);
    return seen;
}

TEST(the_kernels_that_ran_are_named_with_the_product_first) {
    g_autoptr(outcome) before = syrk_with(64, 32, 8), after = syrk_with(16, 8, 4);
    g_autofree char *cause = speed_cause_differences(function_find("ssyrk"), before, after);
    assert_string_equal(cause, "other parameters of Xgemm: MWG 16, was 64; "
                               "other parameters of Pad: PAD_DIMX 8, was 32");
}

TEST(a_kernel_that_did_not_run_is_no_cause) {
    g_autoptr(outcome) before = syrk_with(64, 32, 8), after = syrk_with(64, 32, 4);
    assert_null(speed_cause_differences(function_find("ssyrk"), before, after));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernels_that_ran_are_named_with_the_product_first),
        cmocka_unit_test(a_kernel_that_did_not_run_is_no_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
