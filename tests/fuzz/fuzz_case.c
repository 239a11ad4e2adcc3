#include "case_text.h"
#include "fuzz_input.h"

/* Whatever is accepted has one spelling, which reads back as itself. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    blas_case call;
    bool parsed = case_parse(text, &call, &error);
    fuzz_expect_one(parsed, error);
    if (error)
        return 0;
    g_autofree char *spelling = case_format(&call);
    case_parse(spelling, &call, &error);
    g_assert_no_error(error);
    g_autofree char *again = case_format(&call);
    g_assert_cmpstr(spelling, ==, again);
    g_ptr_array_unref(case_overrides(&call));
    return 0;
}
