/* Which tests there are, and how they are selected and sliced. */
#include "c_header.h"

#include "plans.h"

#include <string.h>

TEST(ids_are_unique_and_well_formed) {
    g_autofree char *offered = g_strjoinv("|", (char **)binding_words);
    g_autofree char *pattern = g_strdup_printf("^[a-z]+\\.(%s)(\\.[a-z0-9_]+){2}\\z", offered);
    g_autoptr(GRegex) form = g_regex_new(pattern, 0, 0, NULL);
    for (tier_id tier = TIER_QUICK; tier <= TIER_FULL; tier++) {
        g_autoptr(GPtrArray) tests = plan_of((selection){tier});
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        FOR_EACH_TEST(each, tests) {
            if (!g_regex_match(form, each->id, 0, NULL) || !g_hash_table_add(seen, each->id))
                fail_msg("%s is malformed, or not the first of that id", each->id);
        }
    }
}

TEST(ids_do_not_depend_on_the_seed) {
    g_autoptr(GPtrArray) one = plan_of((selection){TIER_STANDARD, .seed = 1}),
                         other = plan_of((selection){TIER_STANDARD, .seed = 77});
    g_autofree char *ids = ids_of(one), *other_ids = ids_of(other);
    assert_true(g_str_equal(ids, other_ids));
}

TEST(each_tier_has_the_tests_of_the_one_before) {
    for (tier_id tier = TIER_STANDARD; tier <= TIER_FULL; tier++) {
        g_autoptr(GPtrArray) lower = plan_of((selection){tier - 1}),
                             higher = plan_of((selection){tier});
        g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
        FOR_EACH_TEST(each, higher) {
            g_hash_table_add(ids, each->id);
        }
        FOR_EACH_TEST(each, lower) {
            if (!g_hash_table_contains(ids, each->id))
                fail_msg("%s is not in the %s tier", each->id, tier_words[tier]);
        }
        assert_true(higher->len > lower->len);
    }
}

/* The other bindings lack some functions. */
enum { BOTH_BINDINGS = 1U << BINDING_DIRECT | 1U << BINDING_JNI };

TEST(quick_has_each_routine_and_each_group_by_both_bindings) {
    g_autoptr(GPtrArray) tests = plan_of((selection){TIER_QUICK});
    g_autofree unsigned *of_routine = g_new0(unsigned, routine_count);
    unsigned of_group[GROUP_COUNT] = {0};
    FOR_EACH_TEST(each, tests) {
        of_group[each->group] |= 1U << each->binding;
        if (each->group == GROUP_NUMERIC)
            of_routine[each->function->routine - routines] |= 1U << each->binding;
    }
    for (size_t i = 0; i < routine_count; i++)
        if (routines[i].scope != ONLY_IN_BLAS && (of_routine[i] & BOTH_BINDINGS) != BOTH_BINDINGS)
            fail_msg("the quick tier lacks %s", routines[i].pattern);
    for (group_id group = GROUP_NUMERIC; group <= GROUP_TUNING; group++)
        assert_int_equal(of_group[group] & BOTH_BINDINGS, BOTH_BINDINGS);
}

TEST(standard_has_each_function_by_both_bindings) {
    static const group_id groups[] = {GROUP_NUMERIC, GROUP_ARGUMENTS, GROUP_EVENTS};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_autoptr(GPtrArray) tests = plan_of((selection){TIER_STANDARD, 1U << groups[i]});
        g_autofree unsigned *offered = g_new0(unsigned, function_count());
        FOR_EACH_TEST(each, tests) {
            if (each->function)
                offered[function_position(each->function)] |= 1U << each->binding;
        }
        FOR_EACH_COMPUTING(called) {
            if ((offered[function_position(called)] & BOTH_BINDINGS) != BOTH_BINDINGS)
                fail_msg("the %s group lacks %s", group_words[groups[i]], called->name);
        }
    }
}

TEST(each_function_of_the_header_selects_its_tests_in_the_quick_tier) {
    g_autoptr(c_header) header = c_header_read(CLBLAST_HEADER, NULL);
    g_autoptr(GList) symbols = g_hash_table_get_keys(header->functions);
    assert_int_equal(g_list_length(symbols), function_count());
    for (GList *symbol = symbols; symbol; symbol = symbol->next) {
        const function *named = function_find(symbol->data);
        assert_non_null(named);
        g_autoptr(GPtrArray) tests = plan_of((selection){.routines = GLOBS(symbol->data)});
        FOR_EACH_TEST(each, tests) {
            if (each->function && each->function != named && each->function->size_query != named)
                fail_msg("%s selects %s", named->symbol, each->id);
        }
    }
}

static const char *subjects_of(char *pattern) {
    g_autoptr(GPtrArray) tests =
        plan_of((selection){.routines = GLOBS(pattern), .ids = GLOBS("numeric.direct.*.sizes")});
    g_autoptr(GList) names = NULL;
    FOR_EACH_TEST(each, tests) {
        names = g_list_insert_sorted(names, (char *)each->subject, (GCompareFunc)strcmp);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (GList *name = names; name; name = name->next)
        g_string_append_printf(text, "%s%s", text->len ? " " : "", (char *)name->data);
    return g_intern_string(text->str);
}

TEST(a_routine_is_a_name_a_family_or_a_glob) {
    assert_string_equal(subjects_of("ZGemm"), "zgemm");
    assert_string_equal(subjects_of("gemm"), "cgemm dgemm hgemm sgemm zgemm");
    assert_string_equal(subjects_of("iamax"), "icamax idamax ihamax isamax izamax");
    assert_string_equal(subjects_of("sum"), "dsum dzsum hsum scsum ssum");
    assert_string_equal(subjects_of("z*2k"), "zher2k zsyr2k");
}

static void assert_refused(selection chosen, const char *words) {
    g_autoptr(GError) error = NULL;
    assert_null(plan_tests(&chosen, &error));
    assert_contains(error->message, words);
}

TEST(a_selection_of_nothing_is_an_error) {
    assert_refused((selection){.routines = GLOBS("sgemn")}, "unknown routine 'sgemn'");
    assert_refused((selection){.groups = 1U << GROUP_THREADS, .routines = GLOBS("zher")},
                   "matches no test");
    assert_refused(
        (selection){.ids = GLOBS("numeric.direct.saxpy.*"), .shard = 2, .shard_count = 2},
        "at most 1 shards");
}

/* Returns the cost of the batches, of which none may have been seen, not even earlier in `tests`.
 */
static unsigned claim_batches(const GPtrArray *tests, GHashTable *seen, unsigned *dearest) {
    const char *batch = NULL;
    unsigned cost = 0;
    FOR_EACH_TEST(each, tests) {
        if (each->batch == batch)
            continue;
        batch = each->batch;
        if (!g_hash_table_add(seen, (char *)batch))
            fail_msg("the batch of %s is split", each->id);
        cost += each->cost;
        *dearest = MAX(*dearest, each->cost);
    }
    return cost;
}

static void assert_partition(tier_id tier, unsigned count) {
    g_autoptr(GPtrArray) whole = plan_of((selection){tier});
    g_autoptr(GHashTable) left = g_hash_table_new(g_str_hash, g_str_equal),
                          batches = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_TEST(each, whole) {
        g_hash_table_add(left, each->id);
    }
    unsigned least = G_MAXUINT, most = 0, dearest = 0;
    for (unsigned shard = 1; shard <= count; shard++) {
        g_autoptr(GPtrArray) slice =
            plan_of((selection){tier, .shard = shard, .shard_count = count});
        FOR_EACH_TEST(each, slice) {
            assert_true(g_hash_table_remove(left, each->id));
        }
        unsigned cost = claim_batches(slice, batches, &dearest);
        least = MIN(least, cost);
        most = MAX(most, cost);
    }
    assert_int_equal(g_hash_table_size(left), 0);
    assert_true(most - least <= dearest);
    assert_true(most <= least + least / 4);
}

TEST(shards_are_a_balanced_partition_into_whole_batches) {
    assert_partition(TIER_QUICK, 1);
    assert_partition(TIER_QUICK, 7);
    assert_partition(TIER_STANDARD, 3);
}

TEST(any_id_can_be_replayed) {
    g_autoptr(GPtrArray) tests = plan_of((selection){TIER_FULL});
    for (guint i = 0; i < tests->len; i++) {
        const test *each = tests->pdata[i];
        if (!each->scenario && i % 97 != 0)
            continue;
        blas_case unused;
        g_autoptr(GPtrArray) found = plan_replay(each->id, &(selection){0}, &unused, NULL);
        if (!found || found->len != 1 || !g_str_equal(((test *)found->pdata[0])->id, each->id))
            fail_msg("%s cannot be replayed", each->id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_are_unique_and_well_formed),
        cmocka_unit_test(ids_do_not_depend_on_the_seed),
        cmocka_unit_test(each_tier_has_the_tests_of_the_one_before),
        cmocka_unit_test(quick_has_each_routine_and_each_group_by_both_bindings),
        cmocka_unit_test(standard_has_each_function_by_both_bindings),
        cmocka_unit_test(each_function_of_the_header_selects_its_tests_in_the_quick_tier),
        cmocka_unit_test(a_routine_is_a_name_a_family_or_a_glob),
        cmocka_unit_test(a_selection_of_nothing_is_an_error),
        cmocka_unit_test(shards_are_a_balanced_partition_into_whole_batches),
        cmocka_unit_test(any_id_can_be_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
