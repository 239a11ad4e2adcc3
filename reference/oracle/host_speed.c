#include "host_speed.h"

#include "clock.h"
#include "openblas.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

enum { LEAST_CALLS = 2, MOST_CALLS = 50 };
#define ENOUGH_SECONDS 0.02

static double time_one_call(const problem *self, unsigned char *const *copies) {
    const blas_case *call = &self->on_host;
    double *inputs[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *operand = &self->operands[i];
        inputs[i] = (double *)(void *)copies[i];
        if (operand->expected)
            memcpy(copies[i], operand->image, operand->image_size);
    }
    g_autofree operation *items = g_new(operation, case_batches(call));
    for (size_t item = 0; item < case_batches(call); item++) {
        items[item] = reference_operation(call, inputs, false, item);
        items[item].single = self->precision->component_size == sizeof(float);
        for (size_t i = 0; i < self->operand_count; i++) {
            const problem_operand *operand = &self->operands[i];
            items[item].operand[i] =
                (double *)(void *)(copies[i] + operand->guard_size +
                                   storage_item_offset(&operand->storage, item) *
                                       self->precision->component_size *
                                       self->precision->components);
        }
    }
    reference_function *compute = openblas_routine(self->reference);
    double start = clock_seconds();
    for (size_t item = 0; item < case_batches(call); item++)
        compute(&items[item]);
    return clock_seconds() - start;
}

void host_speed_use_threads(int threads) {
    openblas_set_num_threads(threads);
}

double host_speed_seconds(const problem *self, int threads) {
    if (!openblas_routine(self->reference) || self->precision->id == PRECISION_H)
        return 0;
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *operand = &self->operands[i];
        /* An index is returned as a number of the precision, which may be wider. */
        unsigned char *copy =
            g_malloc(operand->image_size * (operand->storage.parameter->kind == INDEX ? 4 : 1));
        g_ptr_array_add(copies, memcpy(copy, operand->image, operand->image_size));
    }
    host_speed_use_threads(threads);
    double best = INFINITY, end = clock_seconds() + ENOUGH_SECONDS;
    for (int i = 0; i < LEAST_CALLS || (i < MOST_CALLS && clock_seconds() < end); i++)
        best = fmin(best, time_one_call(self, (unsigned char *const *)copies->pdata));
    host_speed_use_threads(1);
    return best;
}
