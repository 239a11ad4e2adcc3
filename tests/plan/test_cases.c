/* The cases that the tests generate. */
#include "case_builder.h"

#include "plans.h"

#include <string.h>

#define FOR_EACH_CASE(call, cases)                                                                 \
    for (const blas_case *call = (const blas_case *)(cases)->data;                                 \
         call < (const blas_case *)(cases)->data + (cases)->len; call++)

/* A worker gets a case as text, so one that reads back differently would not be the one planned. */
TEST(each_case_of_each_tier_is_valid_and_survives_its_text) {
    for (tier_id tier = TIER_QUICK; tier <= TIER_FULL; tier++) {
        g_autoptr(GPtrArray) tests = plan_of((selection){tier, .bindings = 1U << BINDING_JNI});
        size_t count = 0;
        FOR_EACH_TEST(each, tests) {
            g_autoptr(GArray) cases = each->function ? plan_cases(each, tier, 5) : NULL;
            for (guint i = 0; cases && i < cases->len; i++, count++) {
                const blas_case *call = &g_array_index(cases, blas_case, i);
                assert_ptr_equal(call->function, each->function);
                assert_int_equal(call->seed, 5);
                /* Parsing checks that the case is valid. */
                assert_round_trip(call);
            }
        }
        print_message("%s: %zu cases\n", tier_words[tier], count);
    }
}

/* The cases of the direct tests that match, for one function. */
static GArray *cases_of(tier_id tier, const function *called, char *glob) {
    GArray *all = g_array_new(false, false, sizeof(blas_case));
    g_autoptr(GPtrArray) tests =
        plan_tests(&(selection){tier, 1U << GROUP_NUMERIC | 1U << GROUP_ARGUMENTS,
                                .routines = GLOBS((char *)called->symbol), .ids = GLOBS(glob)},
                   NULL);
    for (guint i = 0; tests && i < tests->len; i++) {
        const test *each = tests->pdata[i];
        g_autoptr(GArray) cases = each->function ? plan_cases(each, tier, 1) : NULL;
        if (cases)
            g_array_append_vals(all, cases->data, cases->len);
    }
    return all;
}

TEST(both_bindings_get_the_same_cases) {
    FOR_EACH_COMPUTING(called) {
        g_autoptr(GArray) direct = cases_of(TIER_QUICK, called, "numeric.direct.*"),
                          java = cases_of(TIER_QUICK, called, "numeric.jni.*");
        assert_int_equal(direct->len, java->len);
        for (guint i = 0; i < direct->len; i++)
            assert_string_equal(text_of(&g_array_index(direct, blas_case, i)),
                                text_of(&g_array_index(java, blas_case, i)));
    }
}

/* BLAS allows two of three transpositions in the complex rank-k updates. */
static size_t combinations_in_blas(const function *called) {
    size_t count = 1;
    FOR_EACH_FIELD (field, called) {
        parameter_kind kind = field->parameter->kind;
        bool three = (kind == A_TRANSPOSE || kind == B_TRANSPOSE) &&
                     !(called->precision->components == 2 && g_str_has_suffix(called->name, "k"));
        count *= !parameter_is_option(kind) ? 1 : three ? 3 : 2;
    }
    return count;
}

static void assert_all_options(tier_id tier, const function *called, char *glob) {
    g_autoptr(GArray) cases = cases_of(tier, called, glob);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH_CASE(call, cases) {
        size_t key = 0;
        for (parameter_kind kind = LAYOUT; parameter_is_option(kind); kind++)
            key = 3 * key + call->setting[kind];
        g_hash_table_add(seen, GSIZE_TO_POINTER(key));
    }
    if (g_hash_table_size(seen) != combinations_in_blas(called))
        fail_msg("%s of %s has %u combinations of options", glob, called->name,
                 g_hash_table_size(seen));
}

TEST(each_combination_of_options_appears) {
    FOR_EACH_COMPUTING(called) {
        assert_all_options(TIER_QUICK, called, "numeric.direct.*");
        assert_all_options(TIER_STANDARD, called, "numeric.direct.*.offsets");
        assert_all_options(TIER_STANDARD, called, "numeric.direct.*.tight");
        if (routine_runs_kernel(called->routine, "GemmRoutine"))
            assert_all_options(TIER_STANDARD, called, "numeric.direct.*.tiled");
    }
}

static void assert_varies(const GArray *cases, const argument *field) {
    unsigned least = 0, more = 0, scalars = 0;
    FOR_EACH_CASE(each, cases) {
        blas_case call = *each;
        if (field->part == PART_SCALAR) {
            double complex value = *case_scalar_slot(&call, field);
            scalars |= value == 0 ? 1U : value == 1 ? 2U : value == -1 ? 4U : 0U;
            scalars |= call.data == DATA_FRACTIONS && creal(value) != (int)creal(value) ? 8U : 0U;
            continue;
        }
        size_t minimum =
            field->part == PART_SETTING ? parameter_minimum(field->parameter->kind) : 0;
        ++*(*case_slot(&call, field) == minimum ? &least : &more);
    }
    if (field->part == PART_SCALAR ? scalars != 15 : !least || !more)
        fail_msg("%s of %s lacks a value", field->name,
                 g_array_index(cases, blas_case, 0).function->name);
}

/* So a library that ignores an argument cannot pass even the quick tier. */
TEST(each_argument_is_tried_at_its_least_and_above) {
    FOR_EACH_COMPUTING(called) {
        g_autoptr(GArray) cases = cases_of(TIER_QUICK, called, "numeric.direct.*");
        FOR_EACH_FIELD (field, called)
            assert_varies(cases, field);
    }
}

TEST(each_argument_is_broken_in_each_way_that_applies) {
    FOR_EACH_COMPUTING(called) {
        g_autoptr(GArray) cases = cases_of(TIER_FULL, called, "arguments.jni.*");
        unsigned ways[MAX_ARGUMENTS] = {0};
        FOR_EACH_CASE(call, cases) {
            if (call->breakage)
                ways[call->broken - called->arguments] |= 1U << call->breakage;
        }
        blas_case batch = case_smallest(called);
        batch.setting[BATCH_COUNT] = 2;
        for (size_t i = 0; i < called->argument_count; i++)
            for (break_kind how = BREAK_ZERO; how <= BREAK_NEGATIVE; how++) {
                blas_case broken = batch;
                broken.breakage = how;
                broken.broken = &called->arguments[i];
                if (case_can_break(&batch, how, broken.broken) &&
                    !binding_cannot_express(bindings[BINDING_JNI], &broken) &&
                    !(ways[i] & 1U << how))
                    fail_msg("%s lacks break=%s:%s", called->name, break_words[how],
                             called->arguments[i].name);
            }
    }
}

/* A narrowed type shows only with fractions, and only in the kernel that has it. */
TEST(the_sizes_of_fast_kernels_get_fractions_too) {
    FOR_EACH_COMPUTING(called) {
        g_autoptr(GArray) cases = cases_of(TIER_STANDARD, called, "numeric.direct.*.aligned");
        if (!routine_parameter(called->routine, SIZE_N) &&
            !routine_parameter(called->routine, HEIGHT))
            continue;
        unsigned fractions = 0;
        FOR_EACH_CASE(call, cases) {
            fractions += call->data == DATA_FRACTIONS;
        }
        if (!fractions)
            fail_msg("%s has no aligned case with fractions", called->name);
    }
}

TEST(the_full_tier_lies_on_both_sides_of_each_gemm_threshold) {
    g_autoptr(GArray) cases = cases_of(TIER_FULL, function_find("sgemm"), "numeric.direct.*");
    for (size_t threshold = 64; threshold <= 2048; threshold += 64) {
        size_t cube = threshold * threshold * threshold;
        bool at = false, below = false;
        FOR_EACH_CASE(call, cases) {
            size_t work = call->setting[SIZE_M] * call->setting[SIZE_N] * call->setting[SIZE_K];
            at |= !call->tuning && work == cube;
            below |= !call->tuning && work == cube - threshold * threshold;
        }
        assert_true(at && below);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_of_each_tier_is_valid_and_survives_its_text),
        cmocka_unit_test(both_bindings_get_the_same_cases),
        cmocka_unit_test(each_combination_of_options_appears),
        cmocka_unit_test(the_sizes_of_fast_kernels_get_fractions_too),
        cmocka_unit_test(the_full_tier_lies_on_both_sides_of_each_gemm_threshold),
        cmocka_unit_test(each_argument_is_tried_at_its_least_and_above),
        cmocka_unit_test(each_argument_is_broken_in_each_way_that_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
