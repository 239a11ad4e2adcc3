#include "case_builder.h"

#include "shapes.h"
#include "storage.h"

#include <math.h>

size_t builder_draw(case_builder *self, size_t least, size_t most) {
    return (size_t)g_rand_int_range(self->random, (gint32)least, (gint32)most + 1);
}

int builder_level(const case_builder *self) {
    const routine *row = self->function->routine;
    if (routine_parameter(row, SIZE_K) || routine_parameter(row, SIDE) ||
        routine_parameter(row, KERNEL_MODE))
        return 3;
    return routine_parameter(row, LAYOUT) ? 2 : 1;
}

bool builder_is_extent(const argument *field) {
    parameter_kind kind = field->parameter->kind;
    return parameter_is_dimension(kind) || kind == HEIGHT || kind == WIDTH || kind == NUM_KERNELS;
}

bool builder_is_placement(const argument *field) {
    return field->part == PART_OFFSET || field->part == PART_STEP || field->part == PART_STRIDE;
}

void builder_set_extents(blas_case *call, size_t size) {
    FOR_EACH_FIELD (field, call->function)
        if (builder_is_extent(field))
            *case_slot(call, field) = size;
}

/* The values that an option may take, and how many there are. */
static size_t allowed_values(const function *called, const parameter *option, size_t *values) {
    size_t count = 0;
    for (size_t value = 0; value <= CONJUGATED; value++)
        if (case_option_allowed(called, option, value))
            values[count++] = value;
    return count;
}

size_t builder_option_count(const case_builder *self) {
    size_t count = 1, values[CONJUGATED + 1];
    FOR_EACH_FIELD (field, self->function)
        if (field->type == ARGUMENT_OPTION)
            count *= allowed_values(self->function, field->parameter, values);
    return count;
}

static size_t draw_size(case_builder *self, const blas_case *call, const argument *field) {
    parameter_kind kind = field->parameter->kind;
    if (parameter_is_bandwidth(kind))
        return builder_draw(self, 1, call->setting[SIZE_N] / 2 + 1);
    if (!builder_is_extent(field))
        return kind == BATCH_COUNT ? builder_draw(self, 2, 4)
                                   : builder_draw(self, parameter_minimum(kind), 3);
    size_t most = builder_budget(self)->largest_random[builder_level(self)], size = 0;
    do
        size = builder_draw(self, 3, most);
    while (size == call->setting[SIZE_M] || size == call->setting[SIZE_N] ||
           size == call->setting[HEIGHT]);
    return size;
}

static double draw_whole(case_builder *self) {
    static const double values[] = {2, -2, 3, -3};
    return values[builder_draw(self, 0, G_N_ELEMENTS(values) - 1)];
}

blas_case builder_case_with_options(case_builder *self, size_t combination) {
    blas_case call = case_smallest(self->function);
    FOR_EACH_FIELD (field, self->function) {
        if (field->type == ARGUMENT_OPTION) {
            size_t values[CONJUGATED + 1] = {0}, count = allowed_values(self->function,
                                                                        field->parameter, values);
            g_assert(count > 0);
            *case_slot(&call, field) = values[combination % count];
            combination /= count;
        } else if (field->part == PART_SETTING) {
            *case_slot(&call, field) = draw_size(self, &call, field);
        } else if (field->part == PART_SCALAR) {
            double real = draw_whole(self);
            case_set_scalar(&call, field, CMPLX(real, builder_draw(self, 0, 1) ? 1 : -1));
        }
    }
    return call;
}

blas_case builder_case(case_builder *self) {
    return builder_case_with_options(self, builder_draw(self, 0, builder_option_count(self) - 1));
}

blas_case builder_case_of_size(case_builder *self, size_t size) {
    blas_case call = builder_case(self);
    if (size)
        builder_set_extents(&call, size);
    return call;
}

bool builder_choose_tiled(case_builder *self) {
    self->tuning = g_intern_static_string(ALWAYS_TILED);
    return !self->on_host && routine_runs_kernel(self->function->routine, "GemmRoutine");
}

size_t builder_rounds(const case_builder *self, size_t least) {
    size_t rounds = builder_budget(self)->option_rounds;
    return rounds ? MAX(builder_option_count(self), least) * rounds : 2;
}

blas_case builder_round_case(case_builder *self, size_t round) {
    return builder_budget(self)->option_rounds ? builder_case_with_options(self, round)
                                               : builder_case(self);
}

void builder_scatter(case_builder *self, blas_case *call) {
    size_t turn = builder_draw(self, 0, MAX_OPERANDS - 1);
    FOR_EACH_FIELD (field, self->function) {
        size_t distinct = 1 + (turn + field->operand) % MAX_OPERANDS;
        if (field->part == PART_STEP)
            *case_slot(call, field) = distinct;
        else if (builder_is_placement(field))
            *case_slot(call, field) = distinct + MAX_OPERANDS * builder_draw(self, 0, 3);
    }
}

static double draw_fraction(case_builder *self) {
    double magnitude = g_rand_double_range(self->random, 0.5, 2);
    return builder_draw(self, 0, 1) ? magnitude : -magnitude;
}

void builder_use_fractions(case_builder *self, blas_case *call, data_kind data) {
    call->data = data;
    FOR_EACH_FIELD (field, self->function) {
        if (field->part != PART_SCALAR)
            continue;
        double real = draw_fraction(self);
        case_set_scalar(call, field, CMPLX(real, draw_fraction(self)));
    }
}

static bool is_window(const argument *field) {
    parameter_kind kind = field->parameter->kind;
    return kind == CHANNELS || kind == KERNEL_H || kind == KERNEL_W;
}

/* False if all those fields were 1 already. */
static bool halve(blas_case *call, bool (*is_chosen)(const argument *)) {
    bool changed = false;
    FOR_EACH_FIELD (field, call->function) {
        if (!is_chosen(field))
            continue;
        size_t *size = case_slot(call, field);
        changed |= *size > 1;
        *size = (*size + 1) / 2;
    }
    return changed;
}

/* Keeps the error bound below 1/16 of the magnitude; a wider one would pass almost anything. */
static void shorten_sums(blas_case *call) {
    const function *called = call->function;
    while (ldexp((double)called->routine->terms(call), -called->precision->mantissa_bits) >
               1.0 / 16 &&
           (halve(call, builder_is_extent) || halve(call, is_window)))
        continue;
}

size_t builder_fast_size(const case_builder *self) {
    static const by_level sizes = LEVELS(2048, 128, 32);
    return routine_parameter(self->function->routine, KERNEL_MODE) ? 16
                                                                   : sizes[builder_level(self)];
}

void builder_settle_sizes(blas_case *call) {
    if (data_has_fractions(call->data))
        shorten_sums(call);
    while (shape_convolved(call).rows == 0)
        call->setting[PAD_H]++;
    while (shape_convolved(call).columns == 0)
        call->setting[PAD_W]++;
}

/* A host library's threads spin while they wait for each other, and so are slow beside other
   workers. One case in so many gets two of them, if it is large enough for a library to share it
   out. */
enum { THREADED_SHARE = 12, LEAST_THREADED_WORK = 1 << 13 };

void builder_add(case_builder *self, blas_case call) {
    builder_settle_sizes(&call);
    if (self->on_host && !call.threads)
        call.threads = 1U + (self->cases->len % THREADED_SHARE == THREADED_SHARE / 2 &&
                             storage_work(&call) >= LEAST_THREADED_WORK);
    call.tuning = call.tuning ? call.tuning : self->tuning;
    call.define = self->define;
    call.seed = self->seed;
    g_array_append_val(self->cases, call);
}

void builder_add_if_valid(case_builder *self, blas_case call) {
    builder_settle_sizes(&call);
    if (case_check(&call, NULL))
        builder_add(self, call);
}

void builder_add_twins(case_builder *self, blas_case call) {
    builder_add(self, call);
    builder_use_fractions(self, &call, DATA_FRACTIONS);
    if (builder_budget(self)->variants)
        builder_add(self, call);
}
