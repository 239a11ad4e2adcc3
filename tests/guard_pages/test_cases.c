/* Every test that is about the ends of buffers has a case in which a guard page can see them. */
#include "plan.h"
#include "storage.h"

#include "harness.h"

static bool ends_at_guard_pages(const blas_case *call) {
    const precision *type = call->function->precision;
    bool all = call->buffers == BUFFERS_BARE;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(call, i);
        size_t size = layout.parameter->kind == INDEX ? 4 : type->components * type->component_size;
        all &= layout.length * size % 128 == 0;
    }
    return all;
}

static void assert_each_has_such_a_case(tier_id tier, const char *ids) {
    selection chosen = {.tier = tier, .ids = (char *[]){(char *)ids, NULL}, .seed = 1};
    g_autoptr(GPtrArray) tests = plan_tests(&chosen, NULL);
    assert_non_null(tests);
    for (guint i = 0; i < tests->len; i++) {
        const test *each = tests->pdata[i];
        /* A set has a second test, for its scalars. */
        if (each->scenario || g_str_has_suffix(each->id, "_scalars"))
            continue;
        g_autoptr(GArray) cases = plan_cases(each, tier, chosen.seed);
        bool found = false;
        for (guint j = 0; j < cases->len; j++)
            found |= ends_at_guard_pages(&g_array_index(cases, blas_case, j));
        if (!found)
            fail_msg("%s has no case whose operands all end at a guard page", each->id);
    }
}

TEST(every_routine_has_its_operands_against_guard_pages) {
    assert_each_has_such_a_case(TIER_QUICK, "numeric.direct.*.tight");
    assert_each_has_such_a_case(TIER_STANDARD, "numeric.direct.*.tight");
}

TEST(so_have_the_tiled_kernel_and_every_tuning_set) {
    assert_each_has_such_a_case(TIER_STANDARD, "numeric.direct.*.tight_tiled");
    assert_each_has_such_a_case(TIER_STANDARD, "tuning.direct.*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_routine_has_its_operands_against_guard_pages),
        cmocka_unit_test(so_have_the_tiled_kernel_and_every_tuning_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
