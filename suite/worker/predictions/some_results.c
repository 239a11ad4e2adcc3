/* Defects that spoil certain elements of a result, and leave the others right. */
#include "bounds.h"
#include "demands.h"
#include "element.h"
#include "predictions.h"

#include <string.h>

static size_t last_operand(const forecast *self) {
    return self->problem->operand_count - 1;
}

static double complex old_value(const forecast *self, size_t operand, size_t index) {
    const precision *type = self->problem->precision;
    const void *buffer = forecast_before(self, operand);
    return CMPLX(element_load(type, buffer, index * type->components),
                 type->components == 2 ? element_load(type, buffer, 2 * index + 1) : 0);
}

static void expect(forecast *self, size_t operand, size_t index, double complex value) {
    problem *task = forecast_edit(self);
    problem_operand *output = &task->operands[operand];
    if (!output->demands)
        output->demands = g_new0(unsigned char, output->storage.length);
    output->demands[index] = element_is_finite(value) ? DEMAND_VALUE : DEMAND_NOT_FINITE;
    element_set(output->expected, task->precision->components, index, value);
}

static void expect_unchanged(forecast *self, size_t operand, size_t index) {
    expect(self, operand, index, old_value(self, operand, index));
}

/* The kernels compare the two numbers of a work-group as if the first counted rows. */
PREDICTION(far_tiles_skipped) {
    bool upper = case_facts_launched(facts, "XgemmUpper");
    if (!(upper || case_facts_launched(facts, "XgemmLower")) ||
        case_facts_number(facts, "gemmk") != 1)
        return;
    size_t mwg = case_facts_number(facts, "mwg"), nwg = case_facts_number(facts, "nwg"),
           c = last_operand(self);
    storage layout = self->problem->operands[c].storage;
    for (storage_cursor at = {0}; mwg && nwg && storage_next(&layout, &at);) {
        size_t top = at.row / nwg * nwg, left = at.column / mwg * mwg;
        if (upper ? top + nwg < left : top > left + mwg)
            expect_unchanged(self, c, at.index);
    }
}

static size_t common_factor(size_t one, size_t other) {
    while (other) {
        size_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

/* COL2IM has a work-item for every `step`th pixel along one axis. They begin at `first`. */
typedef struct {
    size_t step, first, count;
} lattice;

static lattice lattice_of(size_t extent, size_t pad, size_t stride, size_t dilation) {
    size_t step = common_factor(stride, dilation);
    return (lattice){step,
                     pad         ? (step - pad % step) % step
                     : step == 1 ? 0
                                 : step,
                     (extent - 1) / step + 1};
}

/* A stray write into `col` changes what other work-items read. */
static void stray_into_input(forecast *self, size_t index) {
    const problem *task = self->problem;
    const storage *col = &task->operands[0].storage, *im = &task->operands[1].storage;
    if (task->operands[0].owner != task->operands[1].owner || index < col->offset ||
        index >= col->length)
        return;
    for (storage_cursor at = {0}; storage_next(im, &at);)
        forecast_spare(self, 1, at.index, DEMAND_NOTHING);
}

/* The row below one channel lies in the next, whose own work-items race with it. */
PREDICTION(pixels_shifted) {
    if (!forecast_is_of(self, "col2im"))
        return;
    blas_case call = self->problem->on_host;
    const size_t *size = call.setting;
    size_t height = size[HEIGHT], width = size[WIDTH];
    lattice rows = lattice_of(height, size[PAD_H], size[STRIDE_H], size[DILATION_H]),
            columns = lattice_of(width, size[PAD_W], size[STRIDE_W], size[DILATION_W]);
    storage im = self->problem->operands[1].storage;
    for (size_t i = 0; i < im.extent; i++)
        if ((i / width % height == 0 && rows.first == rows.step) ||
            (i % width == 0 && columns.first == columns.step))
            expect_unchanged(self, 1, im.offset + i);
    size_t last_row = rows.first + (rows.count - 1) * rows.step;
    for (size_t channel = 0; last_row >= height && channel < size[CHANNELS]; channel++) {
        for (size_t column = columns.first; column < width; column += columns.step) {
            size_t index = im.offset + (channel * height + last_row) * width + column;
            if (index < im.length) {
                forecast_spare(self, 1, index, DEMAND_NOTHING);
                continue;
            }
            forecast_stray(self, 1, index);
            stray_into_input(self, index);
        }
    }
}

/* A launch has at least one whole work-group. */
PREDICTION(work_group_overruns) {
    if (!case_facts_launched(facts, "XgemvFast"))
        return;
    size_t y = last_operand(self),
           group = case_facts_number(facts, "wgs2") * case_facts_number(facts, "wpt2");
    storage layout = self->problem->operands[y].storage;
    for (size_t i = layout.rows; i < group; i++)
        forecast_stray(self, y, layout.offset + i * layout.step);
}

PREDICTION(gaps_copied_back) {
    const problem *task = self->problem;
    if (!forecast_is_of(self, "swap") || task->operands[0].owner != task->operands[1].owner)
        return;
    storage x = task->operands[0].storage, y = task->operands[1].storage;
    for (storage_cursor at = {0}; storage_next(&x, &at);)
        if (at.index >= y.offset && at.index < y.offset + y.rows * y.step)
            expect_unchanged(self, 0, at.index);
}

PREDICTION(diagonal_made_real) {
    size_t output = last_operand(self);
    storage layout = self->problem->operands[output].storage;
    if (!self->problem->call.strict || self->problem->call.alpha != 0 ||
        layout.parameter->form != HERMITIAN || !(layout.parameter->role & OUT))
        return;
    for (size_t i = 0; i < layout.rows; i++)
        forecast_edit(self)->operands[output].expected[2 * storage_index(&layout, i, i) + 1] = 0;
}

/* An imaginary part that is unwritten counts as 0, and any other as wrong. */
static void expect_real_sum(forecast *self, bool adds_parts) {
    if (!forecast_is_of(self, "sum") || self->problem->precision->components == 1)
        return;
    problem *task = forecast_edit(self);
    size_t first = 2 * task->operands[0].storage.offset, size = task->precision->component_size;
    double *sum = task->operands[0].expected + first;
    sum[0] += adds_parts ? sum[1] : 0;
    sum[1] = 0;
    char *after = forecast_result(self, 0);
    const char *before = forecast_before(self, 0);
    bool unwritten = memcmp(after + (first + 1) * size, before + (first + 1) * size, size) == 0;
    element_store(task->precision, after, first + 1, unwritten ? 0 : NAN);
}

PREDICTION(parts_added) {
    expect_real_sum(self, true);
}

PREDICTION(real_part_only) {
    expect_real_sum(self, false);
}

static double expected_norm(const problem *task) {
    return task->operands[0]
        .expected[task->operands[0].storage.offset * task->precision->components];
}

PREDICTION(summed_in_single) {
    if (self->problem->call.function->routine->sums_in_double)
        forecast_edit(self)->sums_in_single = true;
}

/* Only a quotient of two scalars that are not 0 can be inexact. */
PREDICTION(scalars_divided) {
    const blas_case *call = &self->problem->call;
    if (routine_parameter(call->function->routine, BETA) && call->alpha != 0 && call->beta != 0)
        forecast_edit(self)->may_round = true;
}

/* In a complex square, two products that overflow are subtracted, which gives NaN. */
PREDICTION(squares_overflow) {
    const problem *task = self->problem;
    if (task->reference->rule != RULE_NORM ||
        expected_norm(task) < ldexp(0.99, task->precision->max_exponent / 2))
        return;
    size_t index = task->operands[0].storage.offset;
    expect(self, 0, index, INFINITY);
    if (task->precision->components == 1)
        self->problem->operands[0].demands[index] = DEMAND_VALUE;
}

/* Squares are counted in units of the least number. One below a half is lost, and the others are
   rounded either way, or lost too on a device that flushes denormals. */
PREDICTION(squares_underflow) {
    const problem *task = self->problem;
    const precision *type = task->precision;
    int least = precision_min_exponent(type) + 1 - type->mantissa_bits, half = least / 2;
    if (task->reference->rule != RULE_NORM ||
        expected_norm(task) > ldexp(1, half + 2 * type->mantissa_bits))
        return;
    const problem_operand *x = &task->operands[1];
    double low = 0, high = 0, unit = ldexp(1, least - 2 * half),
           kept = task->arithmetic.flushes_denormals ? ldexp(1, type->mantissa_bits - 1) : 0;
    for (size_t i = 0; i < x->storage.length * type->components; i++) {
        double units = pow(ldexp(x->input[i], -half), 2) / unit;
        low += units < kept ? 0 : floor(units);
        high += units < 0.5 ? 0 : ceil(units);
    }
    low = ldexp(sqrt(low * unit), half);
    high = ldexp(sqrt(high * unit), half);
    size_t index = task->operands[0].storage.offset;
    bounds_set_tolerances(forecast_edit(self));
    expect(self, 0, index, (low + high) / 2);
    double *tolerance = &self->problem->operands[0].tolerance[index];
    *tolerance = high == 0 ? 0 : *tolerance + (high - low) / 2;
}

/* Generated data is finite, but for these kinds and for what lies between the elements. */
static bool may_meet_non_finite(const forecast *self) {
    data_kind data = self->problem->call.data;
    return self->problem->reference->rule != RULE_POSITION &&
           (data == DATA_UNREAD || data_is_infinite(data) ||
            self->problem->call.function->routine->batching == BATCH_STRIDED ||
            self->problem->call.arrays != ARRAYS_PLAIN);
}

PREDICTION(old_output_multiplied) {
    for (size_t i = 0; may_meet_non_finite(self) && i < self->problem->operand_count; i++) {
        storage layout = self->problem->operands[i].storage;
        for (storage_cursor at = {0};
             layout.parameter->role == IN_OUT && storage_next(&layout, &at);)
            if (!element_is_finite(old_value(self, i, at.index)))
                forecast_spare(self, i, at.index, DEMAND_VALUE_IF_FINITE);
    }
}

PREDICTION(infinity_lost) {
    size_t last = self->problem->operand_count - 1;
    const problem_operand *output = &self->problem->operands[last];
    size_t count =
        output->expected ? output->storage.length * self->problem->precision->components : 0;
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= fabs(output->expected[i]) == INFINITY;
    for (storage_cursor at = {0}; any && storage_next(&output->storage, &at);)
        if (isinf(output->expected[at.index * self->problem->precision->components]))
            forecast_spare(self, last, at.index, DEMAND_NOT_FINITE);
}

PREDICTION(inputs_multiplied) {
    const routine *row = self->problem->call.function->routine;
    if (!may_meet_non_finite(self) || !routine_parameter(row, ALPHA) ||
        self->problem->call.alpha != 0)
        return;
    problem *task = forecast_edit(self);
    const void *buffers[MAX_OPERANDS] = {NULL};
    unsigned factors = 0;
    for (size_t i = 0; i < task->operand_count; i++) {
        buffers[i] = forecast_before(self, i);
        if (task->operands[i].storage.parameter->role == IN || routine_parameter(row, DIAGONAL))
            factors |= 1U << i;
    }
    self->spared += demands_follow_non_finite(task, buffers, factors, DEMAND_VALUE_IF_FINITE);
}

PREDICTION(outputs_written) {
    for (size_t i = 0; !self->computed && i < self->problem->operand_count; i++) {
        storage layout = self->problem->operands[i].storage;
        for (storage_cursor at = {0}; self->problem->call.breakage == BREAK_SHORT &&
                                      layout.parameter->role & OUT && storage_next(&layout, &at);)
            forecast_stray(self, i, at.index);
    }
}
