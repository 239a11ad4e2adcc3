#include "generators.h"

#include "storage.h"

#include <math.h>

/* Extents: any that builder_case draws, or so few that the bounds are at their tightest. */
enum { ANY_SIZE = 0, SHORT_SUMS = 3 };

/* What ROTMG makes of a weight of 0, and a complex ROTG of an a of 0, differs between libraries. */
bool special_can_be_zero(const function *called) {
    return !g_str_equal(called->family, "rotmg") &&
           !(g_str_equal(called->family, "rotg") && called->precision->components == 2);
}

/* `operand` may be NULL for all. Adds nothing where that data does not apply. */
static void add_special(case_builder *self, blas_case call, data_kind data,
                        const parameter *operand, size_t at) {
    call.data = data;
    call.data_in = operand;
    call.data_at = at;
    if (data != DATA_ZERO || special_can_be_zero(self->function))
        builder_add_if_valid(self, call);
}

static size_t count_inputs(const function *called) {
    size_t count = 0;
    for (size_t i = 0; i < called->operand_count; i++)
        count += (called->operands[i]->role & IN) != 0;
    return count;
}

static size_t repeats(const case_builder *self) {
    return builder_budget(self)->special_rounds;
}

static void zeros_in(case_builder *self, const parameter *operand) {
    add_special(self, builder_case_of_size(self, 1), DATA_ZERO, operand, 0);
    add_special(self, builder_case(self), DATA_ZERO, operand, 0);
    add_special(self, builder_case_of_size(self, builder_fast_size(self)), DATA_ZERO, operand, 0);
    add_special(self, builder_case(self), DATA_SPARSE, operand, 0);
    add_special(self, builder_case_of_size(self, SHORT_SUMS), DATA_SPARSE, operand, SHORT_SUMS - 1);
    for (size_t first = 0; first < 2; first++) {
        add_special(self, builder_case(self), DATA_NEGATIVE_ZERO, operand, first);
        add_special(self, builder_case(self), DATA_ZERO_ROWS, operand, first);
        if (!operand || (operand->kind != VECTOR && operand->kind != ARRAY))
            add_special(self, builder_case(self), DATA_ZERO_COLUMNS, operand, first);
    }
    /* Only a routine that merely moves data must keep the sign of a zero. */
    blas_case aligned = builder_case_of_size(self, builder_fast_size(self));
    if (self->function->routine->terms(&aligned) == 0)
        add_special(self, aligned, DATA_NEGATIVE_ZERO, operand, 0);
}

void special_zeros(case_builder *self) {
    const function *called = self->function;
    if (!special_can_be_zero(called))
        return;
    for (size_t round = 0; round < repeats(self); round++) {
        for (size_t i = 0; i < called->operand_count; i++)
            zeros_in(self, called->operands[i]);
        if (count_inputs(called) > 1) {
            add_special(self, builder_case(self), DATA_ZERO, NULL, 0);
            add_special(self, builder_case(self), DATA_SPARSE, NULL, 0);
        }
    }
}

/* A search compares within a work-item, within a work-group, and between groups. */
void special_ties(case_builder *self) {
    static const size_t lengths[] = {2, 3, 7, 65, 300, 2048, 40001};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths) * repeats(self); i++) {
        size_t length = lengths[i % G_N_ELEMENTS(lengths)];
        add_special(self, builder_case_of_size(self, length), DATA_TIES, NULL, 0);
        add_special(self, builder_case_of_size(self, length), DATA_TIES, NULL,
                    builder_draw(self, 1, length - 1));
    }
}

/* The real numbers that the call reads from the operand. */
static size_t count_numbers(blas_case call, size_t operand) {
    builder_settle_sizes(&call);
    storage layout = storage_of(&call, operand);
    size_t count = 0;
    for (storage_run run = {0}; storage_next_run(&layout, &run);)
        count += run.count * call.function->precision->components;
    return count;
}

/* A band can leave out the last rows or columns, and a window can step over pixels. In this case,
   each element of each input counts in some result. */
static blas_case case_that_reads_all(case_builder *self, size_t size) {
    bool convolves = routine_parameter(self->function->routine, KERNEL_MODE);
    blas_case call =
        builder_case_of_size(self, convolves && size == ANY_SIZE ? builder_draw(self, 4, 8) : size);
    if (routine_parameter(self->function->routine, BAND_KL))
        call.setting[SIZE_M] = call.setting[SIZE_N];
    call.setting[STRIDE_H] = call.setting[STRIDE_W] = 1;
    call.setting[DILATION_H] = call.setting[DILATION_W] = 1;
    call.setting[PAD_H] = call.setting[PAD_W] = 0;
    return call;
}

static void infinity_in(case_builder *self, size_t operand, data_kind data) {
    const parameter *row = self->function->operands[operand];
    size_t parts = self->function->precision->components;
    /* Each part of the first element and of the last. */
    for (size_t i = 0; i < 2 * parts; i++) {
        blas_case call = case_that_reads_all(self, ANY_SIZE);
        size_t count = count_numbers(call, operand);
        if (count > 0)
            add_special(self, call, data, row, i < parts ? i : count + i - 2 * parts);
    }
    /* The second element, and one somewhere within an operand of each kernel's size. */
    add_special(self, case_that_reads_all(self, SHORT_SUMS), data, row, parts);
    blas_case call =
        builder_case_of_size(self, data == DATA_INFINITY ? builder_fast_size(self) : ANY_SIZE);
    size_t count = count_numbers(call, operand);
    add_special(self, call, data, row, builder_draw(self, count / 4, count - count / 4));
    add_special(self, builder_case_of_size(self, 1), data, row, 0);
}

/* Nothing is defined of a solve with an infinity in its triangle. */
static size_t first_with_infinity(const function *called) {
    return g_str_has_suffix(called->family, "sv") || g_str_has_suffix(called->family, "sm");
}

bool special_can_be_infinite(const function *called, size_t operand) {
    return operand >= first_with_infinity(called);
}

void special_infinity(case_builder *self) {
    const function *called = self->function;
    for (size_t round = 0; round < repeats(self); round++) {
        for (size_t i = first_with_infinity(called); i < called->operand_count; i++) {
            infinity_in(self, i, DATA_INFINITY);
            infinity_in(self, i, DATA_NEGATIVE_INFINITY);
        }
    }
}

static blas_case case_with_fractions(case_builder *self, size_t size) {
    blas_case call = case_that_reads_all(self, size);
    builder_use_fractions(self, &call, DATA_FRACTIONS);
    return call;
}

void special_denormals(case_builder *self) {
    const size_t sizes[] = {1, 2, SHORT_SUMS, ANY_SIZE, builder_fast_size(self)};
    const function *called = self->function;
    for (size_t i = 0; i < called->operand_count; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(sizes) * repeats(self); j++)
            add_special(self, case_with_fractions(self, sizes[j % G_N_ELEMENTS(sizes)]),
                        DATA_DENORMAL, called->operands[i], 0);
}

/* Makes the scalar's parts that many powers of two larger. The real part gets the sign. */
static void scale_scalar(blas_case *call, const argument *field, double sign, int real,
                         int imaginary) {
    double complex value = *case_scalar_slot(call, field);
    case_set_scalar(
        call, field,
        CMPLX(copysign(ldexp(creal(value), real), sign), ldexp(cimag(value), imaginary)));
}

void special_scale_scalar(blas_case *call, const argument *field, int exponent) {
    scale_scalar(call, field, creal(*case_scalar_slot(call, field)), exponent, exponent);
}

static void add_scaled(case_builder *self, const argument *field, size_t size, double sign,
                       int real, int imaginary) {
    blas_case call = case_with_fractions(self, size);
    scale_scalar(&call, field, sign, real, imaginary);
    builder_add(self, call);
}

int special_extreme_exponent(const precision *type) {
    return type->max_exponent - 5;
}

static void magnitudes_of(case_builder *self, const argument *field) {
    const precision *type = self->function->precision;
    int bits = type->mantissa_bits, extreme = special_extreme_exponent(type);
    const int exponents[] = {
        precision_min_exponent(type) - 2, -extreme, -bits, -bits / 2, bits / 2, bits, extreme};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(exponents); i++)
        add_scaled(self, field, builder_draw(self, 2, 5), i % 2 ? -1 : 1, exponents[i / 2],
                   exponents[i / 2]);
    add_scaled(self, field, builder_fast_size(self), 1, -extreme, -extreme);
    add_scaled(self, field, builder_fast_size(self), -1, extreme, extreme);

    /* A scalar that is nearly 1 must not be taken for 1. */
    const double offsets[] = {ldexp(1, -bits / 2), ldexp(-1, -bits / 2), ldexp(1, 7 - bits)};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        blas_case call = case_with_fractions(self, SHORT_SUMS);
        case_set_scalar(&call, field, 1 + offsets[i]);
        builder_add(self, call);
    }
    if (function_scalar_components(self->function, field) == 1)
        return;
    /* One part is small, but still shows; then one is negligible, and the other must not be lost.
     */
    const int smaller[] = {-bits / 2, -extreme};
    for (size_t i = 0; i < G_N_ELEMENTS(smaller); i++) {
        add_scaled(self, field, SHORT_SUMS, 1, smaller[i], 0);
        add_scaled(self, field, SHORT_SUMS, -1, 0, smaller[i]);
    }
}

/* Both scalars are extreme, each in either direction. */
static void magnitudes_of_both(case_builder *self) {
    int half_way = special_extreme_exponent(self->function->precision) / 2;
    for (unsigned directions = 0; directions < 4; directions++) {
        blas_case call = case_with_fractions(self, SHORT_SUMS);
        FOR_EACH_FIELD (field, self->function) {
            if (field->part != PART_SCALAR)
                continue;
            int exponent =
                directions & (field->parameter->kind == ALPHA ? 1 : 2) ? half_way : -half_way;
            scale_scalar(&call, field, 1, exponent, exponent);
        }
        builder_add(self, call);
    }
}

void special_magnitudes(case_builder *self) {
    for (size_t round = 0; round < repeats(self); round++) {
        FOR_EACH_FIELD (field, self->function)
            if (field->part == PART_SCALAR)
                magnitudes_of(self, field);
        if (routine_parameter(self->function->routine, BETA))
            magnitudes_of_both(self);
    }
}

void special_in_brief(case_builder *self) {
    const function *called = self->function;
    int extreme = special_extreme_exponent(called->precision);
    for (size_t i = 0; i < called->operand_count; i++) {
        add_special(self, builder_case(self), DATA_ZERO, called->operands[i], 0);
        add_special(self, builder_case(self), DATA_INFINITY, called->operands[i],
                    builder_draw(self, 0, 8));
    }
    add_special(self, case_with_fractions(self, SHORT_SUMS), DATA_DENORMAL, NULL, 0);
    FOR_EACH_FIELD (field, called) {
        if (field->part != PART_SCALAR)
            continue;
        add_scaled(self, field, SHORT_SUMS, -1, -extreme, -extreme);
        add_scaled(self, field, SHORT_SUMS, 1, extreme, extreme);
    }
}

/* The corners of a matrix are read by the code for whole tiles, for each cut edge, and for both. */
static size_t corner_of(const blas_case *call, size_t operand, unsigned corner) {
    storage layout = storage_of(call, operand);
    size_t count = MAX(count_numbers(*call, operand), 1),
           line = (layout.row_major ? layout.columns : layout.rows) *
                  call->function->precision->components,
           along = corner % 2 ? MIN(line, count) - 1 : 0;
    return corner < 2 ? along : count - 1 - along;
}

void special_each_kind(case_builder *self, blas_case (*next)(void *context, data_kind),
                       void *context) {
    for (data_kind data = DATA_ZERO; data < DATA_KIND_COUNT; data++) {
        for (size_t i = data_is_infinite(data) ? first_with_infinity(self->function) : 0;
             i < self->function->operand_count; i++) {
            const parameter *operand = self->function->operands[i];
            bool is_matrix = operand->kind != VECTOR && operand->kind != ARRAY;
            if (data == DATA_ZERO_COLUMNS && !is_matrix)
                continue;
            /* Each sign has two opposite corners. */
            for (unsigned place = 0; place < 1U + data_is_infinite(data); place++) {
                blas_case call = next(context, data);
                size_t at = corner_of(&call, i, 2 * place + (data == DATA_NEGATIVE_INFINITY));
                add_special(self, call, data, operand, data_is_infinite(data) ? at : 0);
            }
        }
    }
}
