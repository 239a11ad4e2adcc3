/* Operands that share a buffer, and operands that are far larger than the host keeps them. */
#include "compaction.h"
#include "footprint.h"

#include "device.h"

TEST(one_operand_twice_has_one_set_of_values) {
    g_autoptr(device) on = device_new(case_of("ddot n=4 shared=x,y"), (arithmetic){0});
    double squares = 0;
    for (ptrdiff_t i = 0; i < 4; i++)
        squares += pow(creal(device_read(on, 1, i)), 2);
    assert_true(squares > 0 && on->problem->operands[0].expected[0] == squares);
}

TEST(a_stray_write_in_a_shared_buffer_is_laid_to_the_operand_that_it_hits) {
    static const struct {
        ptrdiff_t position;
        const char *operand, *region;
    } rows[] = {{3, "x_buffer", "element 3, part of an input"},
                {2, "y_buffer", "element 2, in a gap"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(device) on =
            device_new(case_of("saxpy n=2 x_inc=3 y_offset=1 y_inc=3 shared=x,y"), (arithmetic){0});
        device_write_expected(on);
        device_write(on, 0, rows[i].position, 0.5);
        assert_faults(on, OVERWRITTEN);
        assert_contains(on->text->str, rows[i].operand);
        assert_contains(on->text->str, rows[i].region);
    }
}

static void spread_out(GRand *random, blas_case *call) {
    const function *called = call->function;
    for (const argument *field = called->fields; field < called->fields + called->field_count;
         field++)
        if (field->part >= PART_OFFSET && field->part <= PART_STRIDE && g_rand_boolean(random))
            *case_slot(call, field) = ((size_t)1 << g_rand_int_range(random, 8, 33)) + 1;
}

static void assert_stretches_match(const blas_case *call, size_t operand) {
    enum { GUARD = 100 };
    blas_case compact = compaction_of(call);
    storage real = storage_of(call, operand), kept = storage_of(&compact, operand);
    g_autoptr(GArray) stretches = compaction_stretches(call, operand, GUARD);
    storage_cursor on_device = {0};
    for (storage_cursor at = {0}; storage_next(&kept, &at);) {
        assert_true(storage_next(&real, &on_device));
        assert_int_equal(compaction_locate(stretches, (ptrdiff_t)at.index), on_device.index);
    }
    ptrdiff_t end = -GUARD;
    for (guint i = 0; stretches && i < stretches->len; i++) {
        assert_int_equal(g_array_index(stretches, stretch, i).on_host, end);
        end += g_array_index(stretches, stretch, i).length;
    }
    assert_true(!stretches || end == (ptrdiff_t)kept.length + GUARD);
    assert_true(kept.length <= 1 << 24);
}

TEST(each_element_of_a_compacted_operand_has_its_real_place) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        for (int round = 0; round < 5; round++) {
            blas_case call = random_case(random, called);
            spread_out(random, &call);
            assert_round_trip(&call);
            for (size_t i = 0; i < called->operand_count; i++)
                assert_stretches_match(&call, i);
        }
    }
}

TEST(a_finding_gives_the_real_index) {
    g_autoptr(device) on = device_new(case_of("sscal n=2 x_inc=4294967296"), (arithmetic){0});
    assert_true(on->problem->operands[0].image_size < 1 << 20);
    device_write(on, 0, (ptrdiff_t)on->problem->operands[0].storage.length, 1);
    assert_faults(on, OVERWRITTEN);
    assert_contains(on->text->str, "element 4294967297, in the guard region after");
}

TEST(only_the_device_needs_room_for_the_gaps) {
    blas_case far = case_of("sscal x_offset=4294967296"),
              deep = case_of("sgemm m=400 n=400 k=1100000");
    assert_true(footprint_of(&far, true).largest_buffer > 0x1p34);
    assert_true(footprint_of(&far, true).host < 1e6);
    assert_true(footprint_of(&deep, false).largest_buffer < 0x1p32);
    assert_true(footprint_of(&deep, false).host > 2 * 400 * 1100000.0 * sizeof(double));
}

/* The bound then comes from the image. */
TEST(a_very_large_input_is_judged_without_its_doubles) {
    g_autoptr(device) on = device_new(case_of("sasum n=16777217"), (arithmetic){0});
    assert_null(on->problem->operands[1].input);
    g_autofree double *magnitudes = problem_magnitudes(on->problem, 1, NULL);
    assert_true(magnitudes[16777216] >= 0.5);
    assert_true(magnitudes[16777216] == fabs(creal(device_read(on, 1, 16777216))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_operand_twice_has_one_set_of_values),
        cmocka_unit_test(a_stray_write_in_a_shared_buffer_is_laid_to_the_operand_that_it_hits),
        cmocka_unit_test(each_element_of_a_compacted_operand_has_its_real_place),
        cmocka_unit_test(a_finding_gives_the_real_index),
        cmocka_unit_test(only_the_device_needs_room_for_the_gaps),
        cmocka_unit_test(a_very_large_input_is_judged_without_its_doubles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
