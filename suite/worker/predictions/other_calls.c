/* Defects by which a call computes what another would on the same buffers. */
#include "bounds.h"
#include "element.h"
#include "predictions.h"
#include "sharing.h"
#include "tiled_gemm.h"

#include <string.h>

static void spare_item(forecast *self, size_t operand, size_t item) {
    storage layout = self->problem->operands[operand].storage;
    for (storage_cursor at = {0}; storage_next(&layout, &at);)
        if (at.item == item)
            forecast_spare(self, operand, at.index, DEMAND_NOTHING);
}

/* Once its operands have moved, an output may overlap an input, so that timing decides the result.
   And releases differ in how they order complex numbers whose parts have other signs. */
static void as_if_moved(forecast *self, const blas_case *call) {
    if (memcmp(call->placement, self->problem->call.placement, sizeof call->placement) == 0 ||
        !forecast_as_if(self, call, false))
        return;
    const problem *task = self->problem;
    if (sharing_check(call, NULL) &&
        !(task->reference->constrain && task->precision->components == 2))
        return;
    for (size_t i = 0; i < task->operand_count; i++)
        for (size_t item = 0; task->operands[i].expected && item < case_batches(call); item++)
            spare_item(self, i, item);
}

PREDICTION(views_ignored) {
    blas_case call = self->problem->call;
    if (call.arrays != ARRAYS_VIEWS)
        return;
    for (size_t i = 0; i < call.function->operand_count; i++) {
        call.placement[i].offset = 0;
        if (call.function->operands[i]->kind == VECTOR)
            call.placement[i].step_excess = 0;
    }
    as_if_moved(self, &call);
}

/* Where lines or items would then overlap, the result is a cure's matter. */
PREDICTION(layout_ignored) {
    blas_case call = self->problem->call;
    if (call.arrays != ARRAYS_FORTRAN || call.setting[LAYOUT] == ROW_MAJOR)
        return;
    call.setting[LAYOUT] = ROW_MAJOR;
    for (size_t i = 0; i < call.function->operand_count; i++) {
        storage given = storage_of(&self->problem->call, i);
        size_t least = storage_of(&call, i).minimum_step;
        if (given.step < least)
            return;
        call.placement[i].step_excess = given.step - least;
        size_t extent = storage_of(&call, i).extent;
        if (given.items == 1)
            continue;
        if (given.stride < extent)
            return;
        call.placement[i].stride_excess = given.stride - extent;
    }
    forecast_as_if(self, &call, false);
}

PREDICTION(conjugation_ignored) {
    blas_case call = self->problem->call;
    if (!forecast_is_of(self, "omatcopy") || call.setting[A_TRANSPOSE] != CONJUGATED ||
        self->problem->precision->components == 1)
        return;
    call.setting[A_TRANSPOSE] = TRANSPOSED;
    forecast_as_if(self, &call, false);
}

/* Items that overlap take less room than adjacent ones. What lies past their end is a cure's
 * matter. */
PREDICTION(items_taken_as_adjacent) {
    blas_case call = self->problem->call;
    if (call.function->routine->batching != BATCH_STRIDED)
        return;
    for (size_t i = 0; i < call.function->operand_count; i++) {
        storage layout = storage_of(&call, i);
        if (!tiled_gemm_uses_in_place(facts, &call, i))
            continue;
        if (case_batches(&call) > 1 && layout.stride < layout.extent)
            return;
        call.placement[i] = (placement){0};
    }
    as_if_moved(self, &call);
    /* What lies between the items is then read, whatever alpha is. */
    if (self->edited && call.data != DATA_UNREAD && !data_is_infinite(call.data))
        predict_inputs_multiplied(self, facts);
}

PREDICTION(imaginary_parts_ignored) {
    blas_case call = self->problem->call;
    if (self->problem->precision->components == 2 &&
        (forecast_is_of(self, "amax") || forecast_is_of(self, "amin") ||
         forecast_is_of(self, "asum")))
        forecast_as_if(self, &call, true);
}

PREDICTION(addend_ignored) {
    blas_case call = self->problem->call;
    if (!forecast_is_of(self, "dsdot") || !routine_parameter(call.function->routine, BETA) ||
        call.beta == 0)
        return;
    call.beta = 0;
    forecast_as_if(self, &call, false);
}

static double float_of_halves(const blas_case *call, parameter_kind which, size_t item) {
    uint16_t halves[2];
    float value = 0;
    for (size_t i = 0; i < 2; i++)
        halves[i] = element_to_half(creal(case_scalar(call, which, 2 * item + i)));
    memcpy(&value, halves, sizeof value);
    return precision_round(call->function->precision, value);
}

static void expect_item(forecast *self, size_t output, size_t item) {
    problem *task = forecast_edit(self);
    blas_case one = task->on_host;
    one.setting[BATCH_COUNT] = 1;
    one.alpha = float_of_halves(&task->call, ALPHA, item);
    one.beta = float_of_halves(&task->call, BETA, item);
    for (size_t i = 0; i < task->operand_count; i++)
        one.placement[i].offset = storage_item_offset(&task->operands[i].storage, item);
    g_autoptr(problem) alone = forecast_pose(task, &one, false);
    bounds_set_tolerances(task);
    bounds_set_tolerances(alone);
    const problem_operand *from = &alone->operands[output];
    problem_operand *to = &task->operands[output];
    for (storage_cursor at = {0}; storage_next(&from->storage, &at);) {
        to->expected[at.index] = from->expected[at.index];
        to->tolerance[at.index] = from->tolerance[at.index];
        if (from->demands && from->demands[at.index])
            forecast_spare(self, output, at.index, from->demands[at.index]);
    }
}

/* The scalars of the later half of the items lie past the end of the list. */
PREDICTION(scalars_read_as_floats) {
    blas_case call = self->problem->call;
    if (call.function->precision->id != PRECISION_H ||
        call.function->routine->batching != BATCH_LISTED)
        return;
    for (size_t item = 0; item < case_batches(&call); item++)
        (item < case_batches(&call) / 2 ? expect_item
                                        : spare_item)(self, call.function->operand_count - 1, item);
}
