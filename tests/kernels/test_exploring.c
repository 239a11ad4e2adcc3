/* `run --explore`: its cases are valid and repeatable, and what fails is shrunk and recorded. */
#include "case_builder.h"
#include "case_text.h"
#include "explorer.h"
#include "support.h"

#include "harness.h"

#include "planting.h"

#include <string.h>

/* A rare kernel, which needs whole tiles and no offsets. */
static const char *kernels_of(const blas_case *call) {
    bool plain =
        !call->placement[0].offset && !call->placement[1].offset && !call->placement[0].step_excess;
    return plain && call->setting[SIZE_M] == 64 && call->setting[SIZE_N] % 64 == 0 ? "Rare" : "Any";
}

/* The text of the first handfuls. `rare` counts those of the rare kernel. */
static const char *explore(const char *name, uint32_t seed, bool learning, unsigned *rare) {
    g_autoptr(explorer) self = explorer_new(function_find(name), TIER_STANDARD, seed, NULL, false);
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; i < 40; i++) {
        g_autoptr(GArray) cases = explorer_next(self);
        FOR_EACH (const blas_case, call, cases) {
            g_autofree char *text = case_format(call);
            text_join(all, "\n", "%s", text);
            *rare += g_str_equal(kernels_of(call), "Rare");
            explorer_learn(self, call, learning ? kernels_of(call) : "Any");
        }
    }
    return g_intern_string(all->str);
}

TEST(the_seed_decides_the_cases) {
    unsigned rare = 0;
    const char *first = explore("sgemv", 7, true, &rare);
    assert_ptr_equal(first, explore("sgemv", 7, true, &rare));
    assert_ptr_not_equal(first, explore("sgemv", 8, true, &rare));
    assert_contains(first, "tuning=Xgemv");
}

TEST(a_kernel_that_few_calls_select_is_favoured) {
    unsigned blind = 0, guided = 0;
    for (uint32_t seed = 1; seed <= 5; seed++) {
        explore("sgemv", seed, false, &blind);
        explore("sgemv", seed, true, &guided);
    }
    assert_true(guided > 2 * blind);
}

TEST(a_sum_that_only_its_window_makes_long_is_shortened) {
    blas_case call;
    assert_true(case_parse("hconvgemm height=20 width=20 kernel_h=15 kernel_w=15 data=fractions",
                           &call, NULL));
    builder_settle_sizes(&call);
    assert_in_range(call.function->routine->terms(&call), 2, 128);
}

TEST(every_case_of_every_function_reads_back) {
    FOR_EACH (const function, called, function_table()) {
        if (!called->routine || called->routine->unimplemented)
            continue;
        g_autoptr(explorer) self = explorer_new(called, TIER_STANDARD, 1, NULL, false);
        for (int i = 0; i < 4; i++, explorer_end_epoch(self)) {
            g_autoptr(GArray) cases = explorer_next(self);
            FOR_EACH (const blas_case, call, cases) {
                g_autofree char *text = case_format(call);
                g_autoptr(GError) error = NULL;
                blas_case read;
                if (!case_parse(text, &read, &error))
                    fail_msg("%s: %s", text, error->message);
            }
        }
    }
}

#define EXPLORE                                                                                    \
    "run", "--explore", "8", "--routine", "cgemv", "--fast-compile", "--binding", "direct"

TEST(a_failure_is_shrunk_and_recorded_for_run_to_repeat) {
    const char *const *faulty = TAKEN_FOR_ZERO("XgemvFast", "s.x == 1 && s.y != 0");
    g_autoptr(finished) run = harness_conform(faulty, WORDS(EXPLORE, "--record", "found.txt"));
    assert_status(run, 1);
    const char *smallest = harness_xpath(harness_scratch("clblast-conform.xml"),
                                         "string(//property[@name='smallest']/@value)");
    assert_contains(smallest, "cgemv ");
    assert_contains(harness_read(harness_scratch("found.txt")), smallest);
    const char *const *again =
        WORDS("run", "--cases", "found.txt", "--binding", "direct", "--fast-compile");
    g_autoptr(finished) red = harness_conform(faulty, again);
    assert_status(red, 1);
    g_autoptr(finished) sound = harness_conform(NULL, again);
    assert_status(sound, 0);
}

/* In each, two things meet that the generated cases keep apart. */
TEST(what_exploring_brings_together_is_no_false_alarm) {
    const char *const *cases =
        WORDS("sconvgemm pad_w=1 data=infinity data_in=im shared=im,kernel",
              "sgbmv m=4 n=4 kl=0 ku=1 data=infinity data_in=a data_at=2 shared=a,x",
              "sgemmstridedbatched m=128 n=128 k=32 alpha=0 a_offset=1 tuning=" ALWAYS_TILED);
    for (; *cases; cases++) {
        g_autoptr(finished) run =
            harness_conform(NULL, WORDS("replay", *cases, "--binding", "direct", "--fast-compile"));
        assert_status(run, 0);
    }
}

TEST(a_short_run_says_which_functions_it_left_out) {
    g_autoptr(finished) run =
        harness_conform(NULL, WORDS("run", "--explore", "2", "--fast-compile", "--binding",
                                    "direct", "--tier", "quick", "--verbose"));
    assert_status(run, 0);
    assert_contains(run->out, "the time of --explore ran out before its turn");
}

TEST(what_cannot_go_with_it_is_refused) {
    const char *const refused[][2] = {{"--explore soon", "needs a number of seconds"},
                                      {"--explore 0", "needs a number of seconds"},
                                      {"--explore 5 --shard 1/2", "does not go with --shard"},
                                      {"--record r.txt", "--record needs --explore"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(finished) run = harness_shell(NULL, phrase("\"$0\" run %s", refused[i][0]));
        assert_status(run, 2);
        assert_contains(run->err, refused[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seed_decides_the_cases),
        cmocka_unit_test(a_kernel_that_few_calls_select_is_favoured),
        cmocka_unit_test(a_sum_that_only_its_window_makes_long_is_shortened),
        cmocka_unit_test(every_case_of_every_function_reads_back),
        cmocka_unit_test(a_failure_is_shrunk_and_recorded_for_run_to_repeat),
        cmocka_unit_test(what_exploring_brings_together_is_no_false_alarm),
        cmocka_unit_test(a_short_run_says_which_functions_it_left_out),
        cmocka_unit_test(what_cannot_go_with_it_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
