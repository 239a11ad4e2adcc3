#include "case_text.h"
#include "condition.h"
#include "fuzz_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static blas_case call;
    if (!call.function)
        g_assert_true(case_parse("zgemm m=6 n=5 k=4 alpha=2-3i", &call, NULL));
    g_auto(case_facts) facts = {.call = &call};
    /* The YAML reader hands over valid UTF-8 only. */
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(GError) error = NULL;
    condition *parsed = condition_parse(text, &error);
    fuzz_expect_one(parsed != NULL, error);
    if (parsed)
        condition_holds(parsed, &facts);
    condition_free(parsed);
    return 0;
}
