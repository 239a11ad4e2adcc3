#include "simulated_library.h"

static double complex changed(double (*change)(double, const precision *), double complex value,
                              const precision *type) {
    return change ? CMPLX(change(creal(value), type), change(cimag(value), type)) : value;
}

static double *read_operand(const device *on, size_t position, const library_fault *fault) {
    const problem *task = on->problem;
    const problem_operand *operand = &task->operands[position];
    const parameter *row = operand->storage.parameter;
    size_t components = task->precision->components;
    double *values = problem_new_values(operand, components);
    for (storage_cursor at = {0}; row->role & IN && storage_next(&operand->storage, &at);) {
        double complex value = device_read(on, position, (ptrdiff_t)at.index);
        if (!fault->operand || fault->operand == row)
            value = changed(fault->input, value, task->precision);
        element_set(values, components, at.index, value);
    }
    return values;
}

void simulated_call(device *on, library_fault fault) {
    const problem *task = on->problem;
    const precision *type = task->precision;
    blas_case call = task->on_host;
    call.alpha = task->call.alpha;
    call.beta = task->call.beta;
    double complex *scalar = fault.which_scalar == ALPHA ? &call.alpha : &call.beta;
    if (fault.scalar)
        *scalar = fault.scalar(*scalar, type);

    double *values[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < task->operand_count; i++)
        values[i] = read_operand(on, i, &fault);
    reference_apply(task->reference->compute, &call, values, false);
    for (size_t i = 0; i < task->operand_count; i++) {
        const problem_operand *operand = &task->operands[i];
        bool is_index = operand->storage.parameter->kind == INDEX;
        for (storage_cursor at = {0}; operand->expected && storage_next(&operand->storage, &at);)
            device_write(on, i, (ptrdiff_t)at.index,
                         changed(is_index ? NULL : fault.result,
                                 element_get(values[i], type->components, at.index), type));
        g_free(values[i]);
    }
}
