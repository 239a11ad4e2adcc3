/* Stored cases got their data from GLib's generator, so ours must give the same numbers. */
#include "twister.h"

#include "harness.h"

static const uint32_t seeds[] = {0, 1, 5489, 0x80000000, UINT32_MAX};

TEST(each_kind_of_number_is_glibs) {
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        g_autoptr(GRand) theirs = g_rand_new_with_seed(seeds[i]);
        twister ours;
        twister_seed(&ours, seeds[i]);
        for (int32_t round = 1; round < 3000; round++) {
            assert_int_equal(twister_word(&ours), g_rand_int(theirs));
            assert_int_equal(twister_boolean(&ours), g_rand_boolean(theirs));
            assert_true(twister_fraction(&ours) == g_rand_double(theirs));
            /* The widest of these ranges reject a quarter of the words. */
            int32_t end = round % 2 ? round : round << 19;
            assert_int_equal(twister_range(&ours, -2, end), g_rand_int_range(theirs, -2, end));
        }
    }
}

TEST(small_numbers_in_bulk_are_those_drawn_one_by_one) {
    g_autoptr(GRand) theirs = g_rand_new_with_seed(7);
    twister ours;
    twister_seed(&ours, 7);
    int32_t numbers[7 * TWISTER_SMALL_BOUND];
    for (int32_t end = 2; end <= TWISTER_SMALL_BOUND; end++) {
        twister_small_numbers(&ours, end, numbers, 7 * (size_t)end);
        for (int32_t i = 0; i < 7 * end; i++)
            assert_int_equal(numbers[i], g_rand_int_range(theirs, 0, end));
    }
}

/* By chance that happens to one word in forty million. */
TEST(an_unfair_word_is_passed_over_in_bulk_too) {
    twister bulk;
    twister_seed(&bulk, 1);
    twister_refill(&bulk);
    bulk.words[5] = bulk.words[TWISTER_WORDS - 1] = UINT32_MAX;
    twister single = bulk;
    int32_t numbers[TWISTER_WORDS + 9];
    twister_small_numbers(&bulk, 198, numbers, G_N_ELEMENTS(numbers));
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        assert_int_equal(numbers[i], twister_range(&single, 0, 198));
    assert_int_equal(bulk.used, 11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_number_is_glibs),
        cmocka_unit_test(small_numbers_in_bulk_are_those_drawn_one_by_one),
        cmocka_unit_test(an_unfair_word_is_passed_over_in_bulk_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
