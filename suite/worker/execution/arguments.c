#include "arguments.h"

#include "element.h"

static void *allocate(const argument_source *self, size_t size) {
    void *memory = g_malloc0(size);
    g_ptr_array_add(self->allocations, memory);
    return memory;
}

static call_value scalars_value(const argument_source *self, const argument *which) {
    const blas_case *call = self->call;
    size_t components = function_scalar_components(call->function, which);
    size_t items = which->type == ARGUMENT_SCALARS ? case_batches(call) : 1;
    void *numbers = allocate(self, items * sizeof(cl_double2));
    for (size_t i = 0; i < items * components; i++) {
        double complex value = case_scalar(call, which->parameter->kind, i / components);
        element_store(call->function->precision, numbers, i,
                      i % components ? cimag(value) : creal(value));
    }
    return (call_value){.pointer = numbers, .count = items * components};
}

static call_value offsets_value(const argument_source *self, const argument *which) {
    size_t items = case_batches(self->call);
    size_t *offsets = allocate(self, items * sizeof *offsets);
    storage layout = storage_of(self->call, which->operand);
    for (size_t i = 0; i < items; i++)
        offsets[i] = storage_item_offset(&layout, i);
    return (call_value){.pointer = offsets, .count = items};
}

static call_value option_value(const argument_source *self, const argument *which,
                               outcome *result) {
    const option_type *type = parameter_option_type(which->parameter->kind);
    const char *name = type->values[case_value(self->call, which)];
    int value = 0;
    if (!self->via->constant(type->type, name, &value))
        outcome_fail(result, FAILURE_MISMATCH, name, "the %s binding has no constant %s",
                     self->via->about->name, name);
    return (call_value){.integer = (size_t)value};
}

static call_value value_of(const argument_source *self, const argument *which, outcome *result) {
    switch (which->type) {
    case ARGUMENT_OPTION:
        return option_value(self, which, result);
    case ARGUMENT_SCALAR:
    case ARGUMENT_SCALARS:
        return scalars_value(self, which);
    case ARGUMENT_SIZES:
        return offsets_value(self, which);
    case ARGUMENT_BUFFER:
        return (call_value){
            .pointer =
                self->buffers[which->part == PART_TEMPORARY ? self->call->function->operand_count
                                                            : which->operand],
            .count = self->lengths[which->operand]};
    case ARGUMENT_QUEUE:
        return (call_value){.pointer = self->queue};
    case ARGUMENT_EVENT:
        return self->call->event == EVENT_NULL ? (call_value){.absent = true}
                                               : (call_value){.pointer = self->event};
    case ARGUMENT_SIZE_OUT:
        return (call_value){0};
    default:
        return (call_value){.integer = (size_t)case_passed(self->call, which)};
    }
}

void arguments_lay_out(const argument_source *self, const function *called, call_value *values,
                       outcome *result) {
    for (size_t i = 0; i < called->argument_count; i++)
        values[i] = value_of(self, &called->arguments[i], result);
}
