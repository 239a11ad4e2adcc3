#include "case_text.h"
#include "condition.h"
#include "fuzz_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static GHashTable *facts;
    if (!facts) {
        blas_case call;
        g_assert_true(case_parse("zgemm m=6 n=5 k=4 alpha=2-3i", &call, NULL));
        g_autoptr(outcome) result = outcome_new();
        facts = condition_facts(&call, result);
    }
    /* The YAML reader hands over valid UTF-8 only. */
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(GError) error = NULL;
    condition *parsed = condition_parse(text, &error);
    fuzz_expect_one(parsed != NULL, error);
    if (parsed)
        condition_holds(parsed, facts);
    condition_free(parsed);
    return 0;
}
