#include "problem.h"

#include "data.h"
#include "element.h"

#include <string.h>

enum { GUARD_ELEMENTS = 1024 };

double *problem_new_values(const problem_operand *operand, size_t components) {
    const storage *layout = &operand->storage;
    size_t slack = MIN(8 * layout->step, 1 << 20) + 64;
    return g_new0(double, (layout->length + slack) * components);
}

bool problem_ignores(const problem *self, size_t operand) {
    const routine *row = self->call.function->routine;
    operand_role role = self->operands[operand].storage.parameter->role;
    if (role == OUT)
        return true;
    if (self->reference->rotates)
        return false;
    if (role == IN_OUT && routine_parameter(row, BETA))
        return self->call.beta == 0;
    /* With alpha 0, TRMM and TRSM set their result to 0 unread, whereas SCAL multiplies. */
    return self->call.alpha == 0 && !row->reads_despite_zero_alpha &&
           (role == IN || routine_parameter(row, DIAGONAL));
}

/* BLAS takes the diagonal of a Hermitian matrix as real, whatever is stored; and a routine that
   updates it stores a zero there, unless alpha is 0 and it returns at once. */
static bool has_decoy(const problem *self, const parameter *row, const storage_cursor *at) {
    return row->form == HERMITIAN && at->row == at->column &&
           (row->role == IN || self->call.alpha != 0);
}

/* A search passes over NaN, so its vector lies among numbers that would win it. */
static void surround_with_winners(const problem *self, const problem_operand *operand) {
    const precision *type = self->precision;
    double (*rank)(double complex) = self->reference->rank;
    double large = ldexp(1, type->max_exponent - 2), winner = 0;
    if (rank(large) > rank(winner))
        winner = large;
    else if (rank(-large) > rank(winner))
        winner = -large;
    for (size_t i = 0; i < operand->image_size / type->component_size; i++)
        element_store(type, operand->image, i, winner);
}

static void build_image(problem *self, size_t position, size_t alignment) {
    problem_operand *operand = &self->operands[position];
    const parameter *row = operand->storage.parameter;
    const precision *type = self->precision;
    size_t component_size = row->kind == INDEX ? sizeof(uint32_t) : type->component_size;
    operand->element_size = row->kind == INDEX ? component_size : component_size * type->components;
    /* A kernel that runs past a vector does so in steps of its increment, and past an image in
     * rows. */
    bool is_image = routine_parameter(self->call.function->routine, KERNEL_MODE);
    size_t reach = GUARD_ELEMENTS * (is_image              ? 16
                                     : row->kind == VECTOR ? MIN(operand->storage.step, 16)
                                                           : 1);
    operand->guard_size = (reach * operand->element_size + alignment - 1) / alignment * alignment;
    operand->image_size = 2 * operand->guard_size + operand->storage.length * operand->element_size;
    operand->image = g_malloc(operand->image_size);
    element_poison(component_size, operand->image, operand->image_size / component_size,
                   (uint32_t)position);

    if (self->reference->rule == RULE_POSITION && row->role == IN)
        surround_with_winners(self, operand);

    bool poison_unread = self->call.data == DATA_UNREAD;
    if (row->role == OUT || (poison_unread && problem_ignores(self, position)))
        return;
    void *buffer = operand->image + operand->guard_size;
    for (storage_cursor at = {0}; storage_next(&operand->storage, &at);) {
        size_t first = at.index * type->components;
        element_store(type, buffer, first, operand->input[first]);
        if (type->components == 1)
            continue;
        if (!has_decoy(self, row, &at))
            element_store(type, buffer, first + 1, operand->input[first + 1]);
        else if (!poison_unread)
            element_store(type, buffer, first + 1, operand->input[first]);
    }
}

problem *problem_new(const blas_case *call, arithmetic device, size_t alignment) {
    problem *self = g_new(problem, 1);
    *self = (problem){*call, call->function->precision, reference_for(call->function), device,
                      .operand_count = call->function->operand_count};
    size_t components = self->precision->components;
    for (size_t i = 0; i < self->operand_count; i++) {
        self->operands[i].storage = storage_of(call, i);
        self->operands[i].input = problem_new_values(&self->operands[i], components);
    }
    data_generate(self);

    double *values[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        build_image(self, i, alignment);
        if (operand->storage.parameter->role & OUT)
            operand->expected = memcpy(problem_new_values(operand, components), operand->input,
                                       operand->storage.length * components * sizeof(double));
        values[i] = operand->expected ? operand->expected : operand->input;
    }
    reference_apply(self->reference->compute, call, values, false);
    return self;
}

void problem_free(problem *self) {
    for (size_t i = 0; i < self->operand_count; i++) {
        g_free(self->operands[i].input);
        g_free(self->operands[i].expected);
        g_free(self->operands[i].tolerance);
        g_free(self->operands[i].image);
    }
    g_free(self);
}
