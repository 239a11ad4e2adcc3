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
