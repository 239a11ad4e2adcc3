/* Storage indexing against the formulas of CBLAS, written out for each scheme and layout. */
#include "storage.h"

#include "cases.h"

enum { UNREFERENCED = -1 };

static ptrdiff_t packed_index(bool row_major, bool upper, ptrdiff_t n, ptrdiff_t i, ptrdiff_t j) {
    if (row_major)
        return upper ? j + i * (2 * n - i - 1) / 2 : j + i * (i + 1) / 2;
    return upper ? i + j * (j + 1) / 2 : i + j * (2 * n - j - 1) / 2;
}

static ptrdiff_t banded_index(const blas_case *call, const storage *layout, ptrdiff_t i,
                              ptrdiff_t j) {
    const size_t *setting = call->setting;
    ptrdiff_t kl = (ptrdiff_t)setting[BAND_KL], ku = (ptrdiff_t)setting[BAND_KU];
    ptrdiff_t ld = (ptrdiff_t)layout->step;
    if (layout->parameter->form != GENERAL)
        *(setting[TRIANGLE] == UPPER ? &ku : &kl) = (ptrdiff_t)setting[BAND_K];
    if (i - j > kl || j - i > ku)
        return UNREFERENCED;
    return setting[LAYOUT] == ROW_MAJOR ? kl + j - i + i * ld : ku + i - j + j * ld;
}

static ptrdiff_t textbook_index(const blas_case *call, const storage *layout, ptrdiff_t i,
                                ptrdiff_t j) {
    matrix_form form = layout->parameter->form;
    bool row_major = call->setting[LAYOUT] == ROW_MAJOR, upper = call->setting[TRIANGLE] == UPPER;
    ptrdiff_t step = (ptrdiff_t)layout->step;
    if ((form != GENERAL && (upper ? i > j : i < j)) ||
        (form == TRIANGULAR && call->setting[DIAGONAL] == UNIT && i == j))
        return UNREFERENCED;
    switch (layout->parameter->kind) {
    case MATRIX:
        return row_major ? i * step + j : i + j * step;
    case BANDED:
        return banded_index(call, layout, i, j);
    case PACKED:
        return packed_index(row_major, upper, (ptrdiff_t)layout->rows, i, j);
    default:
        return i * step;
    }
}

static void assert_textbook(const blas_case *call, size_t operand) {
    storage layout = storage_of(call, operand);
    size_t referenced = 0, visited = 0;
    for (size_t i = 0; i < layout.rows * layout.columns; i++)
        referenced += textbook_index(call, &layout, (ptrdiff_t)(i % layout.rows),
                                     (ptrdiff_t)(i / layout.rows)) != UNREFERENCED;
    g_autofree bool *seen = g_new0(bool, layout.length);
    for (storage_cursor at = {0}; storage_next(&layout, &at); visited++) {
        ptrdiff_t index = textbook_index(call, &layout, (ptrdiff_t)at.row, (ptrdiff_t)at.column);
        if (index == UNREFERENCED || at.row >= layout.rows || at.column >= layout.columns ||
            at.index != storage_item_offset(&layout, at.item) + (size_t)index ||
            at.index >= layout.length || seen[at.index])
            fail_msg("%s: %s[%zu,%zu] is not at %zu", text_of(call), layout.parameter->name, at.row,
                     at.column, at.index);
        seen[at.index] = true;
    }
    assert_int_equal(visited, referenced * layout.items);
    /* The minimum length has no slack, except for the unused corner of a band or a unit diagonal.
     */
    assert_true(seen[layout.length - 1] || layout.parameter->kind == BANDED ||
                layout.unit_diagonal);
}

static void assert_runs(const blas_case *call, size_t operand) {
    storage layout = storage_of(call, operand);
    storage_cursor at = {0};
    for (storage_run run = {0}; storage_next_run(&layout, &run);) {
        for (size_t i = 0; i < run.count; i++) {
            storage_cursor in_run = storage_in_run(&layout, &run, i);
            assert_true(storage_next(&layout, &at));
            if (in_run.index != at.index || in_run.row != at.row || in_run.column != at.column ||
                in_run.item != at.item ||
                (at.row == at.column && layout.parameter->form != GENERAL && run.count > 1))
                fail_msg("%s: a run is wrong at %s[%zu,%zu]", text_of(call), layout.parameter->name,
                         at.row, at.column);
        }
    }
    assert_false(storage_next(&layout, &at));
}

TEST(each_referenced_element_is_visited_once_where_the_textbook_has_it) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FOR_EACH_COMPUTING(called) {
        for (int round = 0; round < 60; round++) {
            blas_case call = random_case(random, called);
            for (size_t i = 0; i < called->operand_count; i++) {
                assert_textbook(&call, i);
                assert_runs(&call, i);
            }
        }
    }
}

TEST(minimum_steps_and_lengths_are_those_of_cblas) {
    static const struct {
        const char *text;
        size_t operand, minimum_step, length;
    } rows[] = {
        {"saxpy n=4 x_offset=2 x_inc=3", 0, 1, 12},
        {"sgemv layout=column m=2 n=5 a_ld=7", 0, 2, 30},
        {"sgemv layout=row a_transpose=yes m=2 n=5 a_ld=7", 0, 5, 12},
        {"sgemm layout=row a_transpose=yes m=2 n=3 k=5", 0, 2, 10},
        {"sgemm layout=column b_transpose=yes m=2 n=3 k=5", 1, 3, 15},
        {"sgbmv layout=row m=3 n=9 kl=1 ku=2 a_ld=5", 0, 4, 14},
        {"stbmv n=4 k=6", 0, 7, 28},
        {"strmm side=right m=2 n=3", 0, 3, 9},
        {"sspr n=4 ap_offset=1", 1, 1, 11},
        {"sgemmstridedbatched m=2 n=3 c_stride=10 batch_count=3", 2, 2, 26},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case call = case_of("%s", rows[i].text);
        assert_int_equal(storage_of(&call, rows[i].operand).minimum_step, rows[i].minimum_step);
        assert_int_equal(storage_of(&call, rows[i].operand).length, rows[i].length);
    }
}

TEST(listed_items_are_out_of_order_and_strided_ones_in_order) {
    blas_case listed = case_of("sgemmbatched c_offset=5 c_stride=10 batch_count=4"),
              strided = case_of("sgemmstridedbatched c_offset=5 c_stride=10 batch_count=4");
    storage scattered = storage_of(&listed, 2), ordered = storage_of(&strided, 2);
    static const size_t offsets[] = {15, 5, 35, 25};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        assert_int_equal(storage_item_offset(&scattered, i), offsets[i]);
        assert_int_equal(storage_item_offset(&ordered, i), 5 + 10 * i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_referenced_element_is_visited_once_where_the_textbook_has_it),
        cmocka_unit_test(minimum_steps_and_lengths_are_those_of_cblas),
        cmocka_unit_test(listed_items_are_out_of_order_and_strided_ones_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
