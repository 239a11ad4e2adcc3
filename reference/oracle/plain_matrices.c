#include "matrix_view.h"
#include "plain.h"

#include <string.h>

/* By rows, each with its real parts and then its imaginary ones. */
typedef struct {
    double *values;
    size_t columns, parts;
} dense;

static dense dense_new(size_t rows, size_t columns, size_t parts, GPtrArray *kept) {
    dense self = {g_new0(double, rows *columns *parts), columns, parts};
    g_ptr_array_add(kept, self.values);
    return self;
}

static double *dense_row(const dense *self, size_t row) {
    return self->values + row * self->columns * self->parts;
}

static void dense_set(const dense *self, size_t row, size_t column, double complex value) {
    dense_row(self, row)[column] = creal(value);
    if (self->parts == 2)
        dense_row(self, row)[self->columns + column] = cimag(value);
}

static double complex dense_at(const dense *self, size_t row, size_t column) {
    const double *at = dense_row(self, row) + column;
    return CMPLX(*at, self->parts == 2 ? at[self->columns] : 0);
}

static dense dense_of(const matrix_view *from, GPtrArray *kept) {
    dense self = dense_new(from->rows, from->columns, from->parts, kept);
    for (size_t row = 0; row < from->rows; row++)
        for (size_t column = 0; column < from->columns; column++)
            dense_set(&self, row, column, matrix_view_at(from, row, column));
    return self;
}

/* One row of a product, laid out like a dense one, in long doubles if it is `wide`. */
typedef struct {
    void *values;
    bool wide;
    size_t columns, parts;
} sums;

static sums sums_new(size_t columns, size_t parts, bool wide, GPtrArray *kept) {
    void *memory = g_new(long double, columns *parts);
    g_ptr_array_add(kept, memory);
    return (sums){memory, wide, columns, parts};
}

#define DEFINE_SUMMING(name, type)                                                                 \
    static void name(type total[restrict], const matrix_view *left, size_t row,                    \
                     column_range along, const dense *right) {                                     \
        size_t count = right->columns;                                                             \
        memset(total, 0, count * right->parts * sizeof *total);                                    \
        for (size_t k = along.first; k < along.end; k++) {                                         \
            double complex factor = matrix_view_at(left, row, k);                                  \
            const type re = creal(factor), im = cimag(factor);                                     \
            const double *restrict line = dense_row(right, k);                                     \
            for (size_t i = 0; right->parts == 1 && i < count; i++)                                \
                total[i] += re * line[i];                                                          \
            for (size_t i = 0; right->parts == 2 && i < count; i++) {                              \
                total[i] += re * line[i] - im * line[count + i];                                   \
                total[count + i] += re * line[count + i] + im * line[i];                           \
            }                                                                                      \
        }                                                                                          \
    }

WIDE_VECTORS DEFINE_SUMMING(sum_narrow, double) DEFINE_SUMMING(sum_wide, long double)

    static void sums_form(const sums *self, const matrix_view *left, size_t row, column_range along,
                          const dense *right) {
    if (self->wide)
        sum_wide(self->values, left, row, along, right);
    else
        sum_narrow(self->values, left, row, along, right);
}

typedef struct {
    long double re, im;
} wide_number;

static wide_number widened(double complex value) {
    return (wide_number){creal(value), cimag(value)};
}

static double complex narrowed(wide_number value) {
    return CMPLX((double)value.re, (double)value.im);
}

static long double sums_part(const sums *self, size_t position) {
    return self->wide ? ((const long double *)self->values)[position]
                      : ((const double *)self->values)[position];
}

static wide_number sums_at(const sums *self, size_t column) {
    return (wide_number){sums_part(self, column),
                         self->parts == 2 ? sums_part(self, self->columns + column) : 0};
}

/* A factor of 0 leaves the number unread. */
static inline wide_number plus(wide_number total, double complex factor, wide_number number) {
    if (creal(factor) != 0)
        total = (wide_number){total.re + creal(factor) * number.re,
                              total.im + creal(factor) * number.im};
    if (cimag(factor) != 0)
        total = (wide_number){total.re - cimag(factor) * number.im,
                              total.im + cimag(factor) * number.re};
    return total;
}

/* out = the terms + beta out */
typedef struct {
    struct {
        double complex scale;
        matrix_view left, right;
    } terms[2];
    size_t term_count;
    double complex beta;
    matrix_view out;
} formula;

static bool has(const operation *op, parameter_kind kind) {
    return routine_parameter(op->call->function->routine, kind) != NULL;
}

static size_t output_of(const operation *op) {
    return op->call->function->operand_count - 1;
}

/* A matrix on the right is on the left of the transposed formula. */
static formula product_of(const operation *op, GPtrArray *kept) {
    matrix_view a = matrix_view_after(matrix_view_of(op, 0, kept), op, A_TRANSPOSE),
                b = matrix_view_after(matrix_view_of(op, 1, kept), op, B_TRANSPOSE),
                out = matrix_view_of(op, output_of(op), kept);
    if (op->setting[SIDE] == RIGHT) {
        a = matrix_view_transposed(a, false);
        b = matrix_view_transposed(b, false);
        out = matrix_view_transposed(out, false);
    }
    return (formula){
        {{has(op, ALPHA) ? op->alpha : 1, a, b}}, 1, has(op, BETA) ? op->beta : 0, out};
}

static formula update_of(const operation *op, bool conjugates, GPtrArray *kept) {
    matrix_view a = matrix_view_after(matrix_view_of(op, 0, kept), op, A_TRANSPOSE),
                b = matrix_view_after(matrix_view_of(op, output_of(op) - 1, kept), op, A_TRANSPOSE),
                out = matrix_view_of(op, output_of(op), kept);
    conjugates |= out.form == HERMITIAN;
    return (formula){
        {{op->alpha, a, matrix_view_transposed(b, conjugates)},
         {conjugates ? conj(op->alpha) : op->alpha, b, matrix_view_transposed(a, conjugates)}},
        out.form == GENERAL ? 1 : output_of(op),
        has(op, BETA) ? op->beta : 1,
        out};
}

/* Sums of whole numbers are exact in a double, and a solve has none. */
static bool needs_wide_sums(const operation *op) {
    const function *called = op->call->function;
    return !op->magnitudes && called->precision->component_size == sizeof(double) &&
           (data_has_fractions(op->call->data) || reference_plain(called)->rule == RULE_SOLVE);
}

static void evaluate(const operation *op, formula whole, GPtrArray *kept) {
    dense rights[G_N_ELEMENTS(whole.terms)];
    sums totals[G_N_ELEMENTS(whole.terms)];
    for (size_t i = 0; i < whole.term_count; i++) {
        rights[i] = dense_of(&whole.terms[i].right, kept);
        totals[i] = sums_new(whole.out.columns, op->components, needs_wide_sums(op), kept);
    }
    for (size_t row = 0; row < whole.out.rows; row++) {
        for (size_t i = 0; i < whole.term_count; i++)
            sums_form(&totals[i], &whole.terms[i].left, row,
                      matrix_view_filled(&whole.terms[i].left, row), &rights[i]);
        column_range stored = matrix_view_stored(&whole.out, row);
        for (size_t column = stored.first; column < stored.end; column++) {
            wide_number value = plus((wide_number){0}, whole.beta,
                                     widened(matrix_view_at(&whole.out, row, column)));
            for (size_t i = 0; i < whole.term_count; i++)
                value = plus(value, whole.terms[i].scale, sums_at(&totals[i], column));
            matrix_view_set(&whole.out, row, column, narrowed(value));
        }
    }
}

#define KEPT(name) g_autoptr(GPtrArray) name = g_ptr_array_new_with_free_func(g_free)

void plain_product(const operation *op) {
    KEPT(kept);
    evaluate(op, product_of(op, kept), kept);
}

void plain_update(const operation *op) {
    KEPT(kept);
    evaluate(op, update_of(op, false, kept), kept);
}

void plain_gerc(const operation *op) {
    KEPT(kept);
    evaluate(op, update_of(op, true, kept), kept);
}

/* Substitution, one row of unknowns at a time. */
void plain_solve(const operation *op) {
    KEPT(kept);
    formula whole = product_of(op, kept);
    const matrix_view *triangle = &whole.terms[0].left;
    dense unknowns = dense_of(&whole.out, kept);
    sums known = sums_new(unknowns.columns, op->components, needs_wide_sums(op), kept);
    bool forwards = triangle->above == 0;
    for (size_t step = 0; step < triangle->rows; step++) {
        size_t row = forwards ? step : triangle->rows - 1 - step;
        column_range along = matrix_view_stored(triangle, row);
        sums_form(&known, triangle, row,
                  forwards ? (column_range){along.first, row} : (column_range){row + 1, along.end},
                  &unknowns);
        double complex pivot = matrix_view_at(triangle, row, row);
        wide_number parts = widened(pivot);
        long double square = parts.re * parts.re + parts.im * parts.im;
        for (size_t column = 0; column < unknowns.columns; column++) {
            wide_number rest = plus((wide_number){0}, whole.terms[0].scale,
                                    widened(dense_at(&unknowns, row, column)));
            rest = plus((wide_number){0}, conj(pivot), plus(rest, -1, sums_at(&known, column)));
            double complex value = narrowed((wide_number){rest.re / square, rest.im / square});
            dense_set(&unknowns, row, column, value);
            matrix_view_set(&whole.out, row, column, value);
        }
    }
}

enum { PROJECTIONS = 2, LARGEST_WEIGHT = 1 << 13 };

/* Adds scale * left * right to `total`. False if a double would round a part of that. */
static bool add_exactly(const dense *total, double complex scale, const matrix_view *left,
                        const dense *right, GPtrArray *kept) {
    sums one = sums_new(PROJECTIONS, right->parts, true, kept);
    bool exact = true;
    for (size_t row = 0; row < left->rows; row++) {
        sums_form(&one, left, row, matrix_view_filled(left, row), right);
        for (size_t i = 0; i < PROJECTIONS; i++) {
            wide_number sum = plus(widened(dense_at(total, row, i)), scale, sums_at(&one, i));
            exact &= fabsl(sum.re) + fabsl(sum.im) < 0x1p52L;
            dense_set(total, row, i, narrowed(sum));
        }
    }
    return exact;
}

/* Then any error is at least 1, which no sum can lose. */
static bool holds_whole_numbers(const matrix_view *self) {
    for (size_t row = 0; row < self->rows; row++) {
        column_range stored = matrix_view_stored(self, row);
        for (size_t column = stored.first; column < stored.end; column++) {
            const double *parts = self->values + matrix_view_index(self, row, column) * self->parts;
            for (size_t i = 0; i < self->parts; i++)
                if (!(fabs(parts[i]) < 0x1p36) || parts[i] != (double)(int64_t)parts[i] ||
                    (i == 1 && self->form == HERMITIAN && row == column && parts[i] != 0))
                    return false;
        }
    }
    return true;
}

bool plain_projection_agrees(const operation *op, double *result, twister *random) {
    KEPT(kept);
    bool updates = op->call->function->operands[output_of(op)]->form != GENERAL;
    formula whole = updates ? update_of(op, false, kept) : product_of(op, kept);
    matrix_view after = whole.out;
    after.values = result;
    size_t parts = op->components;
    dense weights = dense_new(after.columns, PROJECTIONS, parts, kept),
          difference = dense_new(after.rows, PROJECTIONS, parts, kept);
    for (size_t i = 0; i < after.columns * PROJECTIONS; i++)
        dense_set(&weights, i / PROJECTIONS, i % PROJECTIONS,
                  twister_range(random, 1, LARGEST_WEIGHT));
    bool agrees = holds_whole_numbers(&after) &&
                  add_exactly(&difference, -1, &after, &weights, kept) &&
                  add_exactly(&difference, whole.beta, &whole.out, &weights, kept);
    for (size_t i = 0; agrees && i < whole.term_count; i++) {
        const matrix_view *right = &whole.terms[i].right;
        dense projected = dense_new(right->rows, PROJECTIONS, parts, kept);
        agrees =
            add_exactly(&projected, 1, right, &weights, kept) &&
            add_exactly(&difference, whole.terms[i].scale, &whole.terms[i].left, &projected, kept);
    }
    for (size_t i = 0; agrees && i < after.rows * PROJECTIONS * parts; i++)
        agrees = difference.values[i] == 0;
    return agrees;
}
