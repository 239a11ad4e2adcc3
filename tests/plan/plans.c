#include "plans.h"

GPtrArray *plan_of(selection chosen) {
    g_autoptr(GError) error = NULL;
    GPtrArray *tests = plan_tests(&chosen, &error);
    if (tests)
        return tests;
    fail_msg("%s: %s", chosen.routines ? chosen.routines[0] : "the plan", error->message);
    return g_ptr_array_new();
}

char *ids_of(const GPtrArray *tests) {
    GString *text = g_string_new(NULL);
    FOR_EACH_TEST(each, tests) {
        g_string_append_printf(text, "%s\n", each->id);
    }
    return g_string_free(text, false);
}

device_parameters *parameters_with_gemm(int gemmk, int mwg, int nwg, int threshold) {
    g_autofree char *defines = g_strdup_printf(
        " GEMMK=%d KREG=4 KWG=2 KWI=1 MDIMA=4 MDIMC=4 MWG=%d NDIMB=4 NDIMC=4 NWG=%d SA=0 SB=0 "
        "STRM=0 STRN=0 VWM=1 VWN=1 XGEMM_MIN_INDIRECT_SIZE=%d",
        gemmk, mwg, nwg, threshold);
    device_parameters *own = device_parameters_new();
    device_parameters_learn(own, function_find("sgemm"), defines);
    return own;
}
