#include "work.h"

#include "storage.h"

static double elements_of(const storage *layout) {
    double count = 0;
    for (storage_cursor at = {0}; storage_next_line(layout, &at); at.next = at.end)
        count += (double)(at.end - at.next);
    return count;
}

bool work_is_arithmetic(const function *called) {
    return routine_runs_kernel(called->routine, "Xgemm") ||
           routine_runs_kernel(called->routine, "Xconvgemm");
}

double work_flops(const blas_case *call) {
    const function *called = call->function;
    storage result = storage_of(call, called->operand_count - 1);
    double parts = (double)called->precision->components;
    double share = called->operands[0]->form == TRIANGULAR ? 0.5 : 1;
    return 2 * parts * parts * share * elements_of(&result) * (double)called->routine->terms(call);
}

double work_bytes(const blas_case *call) {
    const precision *type = call->function->precision;
    double elements = 0;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(call, i);
        elements += elements_of(&layout) * (layout.parameter->role == IN_OUT ? 2 : 1);
    }
    return elements * (double)(type->components * type->component_size);
}
