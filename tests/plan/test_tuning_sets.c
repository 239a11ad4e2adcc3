/* The generated parameter sets. */
#include "tuning_sets.h"

#include "plans.h"

static const tuning_set *set_at(guint position) {
    return position < tuning_generated_sets()->len ? tuning_generated_sets()->pdata[position]
                                                   : NULL;
}

static bool has_value(const kernel_family *kernel, size_t position, size_t value) {
    for (guint i = 0; set_at(i); i++)
        if (set_at(i)->kernel == kernel && set_at(i)->values[position] == value)
            return true;
    return false;
}

/* Whether any set that the tuner's constraints allow has `lower` below `higher`. */
static bool order_is_possible(const kernel_family *kernel, size_t lower, size_t higher) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        size_t values[MAX_TUNABLES] = {0};
        for (size_t i = 0; kernel->tunables[i].name; i++)
            for (values[i] = kernel->tunables[i].least;
                 values[i] < kernel->tunables[i].most && g_rand_boolean(random);)
                values[i] = MAX(2 * values[i], 1);
        if (values[lower] < values[higher] && kernel->needs(values).valid)
            return true;
    }
    return false;
}

/* The full tier takes only the asymmetric sets to every routine, so those must have the orders. */
static void assert_order(const kernel_family *kernel, size_t lower, size_t higher) {
    for (guint i = 0; set_at(i); i++)
        if (set_at(i)->kernel == kernel && set_at(i)->asymmetric &&
            set_at(i)->values[lower] < set_at(i)->values[higher])
            return;
    if (order_is_possible(kernel, lower, higher))
        fail_msg("no set of %s has %s < %s", kernel->name, kernel->tunables[lower].name,
                 kernel->tunables[higher].name);
}

TEST(each_value_of_each_parameter_appears) {
    for (const kernel_family *kernel = kernel_families; kernel->name; kernel++) {
        for (size_t i = 0; kernel->tunables[i].name; i++) {
            const tunable *each = &kernel->tunables[i];
            for (size_t value = each->least; value <= each->most; value = MAX(2 * value, 1))
                if (!has_value(kernel, i, value))
                    fail_msg("no set of %s has %s=%zu", kernel->name, each->name, value);
        }
    }
}

TEST(each_mirrored_pair_appears_in_both_orders) {
    for (const kernel_family *kernel = kernel_families; kernel->name; kernel++) {
        for (size_t i = 0; kernel->tunables[i].name; i++) {
            if (!kernel->tunables[i].mirror)
                continue;
            int mirror = kernel_tunable_position(kernel, kernel->tunables[i].mirror);
            assert_true(mirror >= 0);
            assert_order(kernel, i, (size_t)mirror);
            assert_order(kernel, (size_t)mirror, i);
        }
    }
}

/* With one pass of a loop, or no padding, much of a kernel's index arithmetic multiplies by 0. */
TEST(each_vector_width_of_gemm_appears_with_its_loops_and_padding_at_work) {
    size_t direct = 0, tiled = 0;
    for (guint i = 0; set_at(i); i++) {
        const tuning_set *set = set_at(i);
#define VALUE(name) set->values[kernel_tunable_position(set->kernel, name)]
        if (set->kernel == kernel_find("XgemmDirect"))
            direct |= VALUE("PADA") * VALUE("VWMD") | VALUE("PADB") * VALUE("VWND") << 8;
        else if (set->kernel == kernel_find("Xgemm") &&
                 VALUE("MWG") > VALUE("MDIMC") * VALUE("VWM") &&
                 VALUE("NWG") > VALUE("NDIMC") * VALUE("VWN"))
            tiled |= VALUE("VWM") | VALUE("VWN") << 8;
    }
    assert_int_equal(direct, 0x1F1F);
    assert_int_equal(tiled, 0x1F1F);
}

TEST(each_set_is_valid_and_survives_its_text) {
    for (guint i = 0; set_at(i); i++) {
        const tuning_set *set = set_at(i);
        if (!set->kernel)
            continue;
        assert_true(set->kernel->needs(set->values).valid);
        assert_true(tuning_set_check(set, NULL));
        blas_case call = case_of("saxpy tuning=%s", tuning_set_text(set));
        g_autoptr(GPtrArray) overrides = case_overrides(&call);
        tuning_set back;
        assert_true(tuning_set_from_override(overrides->pdata[0], &back));
        assert_memory_equal(back.values, set->values, sizeof back.values);
    }
}

static bool plans(const GPtrArray *tests, const tuning_set *set, const routine *row) {
    FOR_EACH_TEST(each, tests) {
        if (each->tuning_set == set && (!row || each->function->routine == row))
            return true;
    }
    return false;
}

TEST(standard_runs_each_set_and_full_takes_the_asymmetric_ones_to_each_routine) {
    g_autoptr(GPtrArray) standard = plan_of((selection){TIER_STANDARD, 1U << GROUP_TUNING}),
                         full = plan_of((selection){TIER_FULL, 1U << GROUP_TUNING});
    for (guint i = 0; set_at(i); i++) {
        const tuning_set *set = set_at(i);
        assert_true(plans(standard, set, NULL));
        for (const routine *row = routines; set->asymmetric && row < routines + routine_count;
             row++)
            assert_int_equal(plans(full, set, row), routine_runs_kernel(row, set->kernel->name));
    }
}

/* Its kernels skip tiles by their own rule, and many GPUs have such parameters. */
TEST(standard_runs_syrk_with_each_of_the_two_tiled_kernels) {
    g_autoptr(GPtrArray) tests = plan_of((selection){TIER_STANDARD, 1U << GROUP_TUNING});
    unsigned seen = 0;
    FOR_EACH_TEST(each, tests) {
        if (each->tuning_set && each->tuning_set->kernel == kernel_find("Xgemm") &&
            each->function == function_find("ssyrk"))
            seen |= 1U << tuning_set_value(each->tuning_set, "GEMMK");
    }
    assert_int_equal(seen, 3);
}

/* A kernel that a row misspells would silently never be swept on that routine. */
TEST(each_kernel_of_each_row_is_known) {
    for (const routine *row = routines; row < routines + routine_count; row++) {
        g_auto(GStrv) names = g_strsplit(row->kernels, " ", -1);
        for (char **name = names; *name; name++)
            assert_non_null(kernel_find(*name));
        assert_int_equal(*names == NULL, row->unimplemented || row->scope == ONLY_IN_BLAS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_value_of_each_parameter_appears),
        cmocka_unit_test(each_mirrored_pair_appears_in_both_orders),
        cmocka_unit_test(each_vector_width_of_gemm_appears_with_its_loops_and_padding_at_work),
        cmocka_unit_test(each_set_is_valid_and_survives_its_text),
        cmocka_unit_test(standard_runs_each_set_and_full_takes_the_asymmetric_ones_to_each_routine),
        cmocka_unit_test(standard_runs_syrk_with_each_of_the_two_tiled_kernels),
        cmocka_unit_test(each_kernel_of_each_row_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
