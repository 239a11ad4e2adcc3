#include "problem.h"

#include "compaction.h"
#include "data.h"
#include "demands.h"
#include "element.h"
#include "plain.h"
#include "scaling.h"
#include "sharing.h"

#include <string.h>

enum { GUARD_ELEMENTS = 1024, LONGEST_KEPT_INPUT = 1 << 24 };

double *problem_new_values(const problem_operand *operand, size_t components) {
    const storage *layout = &operand->storage;
    size_t slack = MIN(8 * layout->step, 1 << 20) + 64;
    return g_new0(double, (layout->length + slack) * components);
}

double *problem_magnitudes(const problem *self, size_t operand, const double *values) {
    const problem_operand *each = &self->operands[operand];
    const precision *type = self->precision;
    double *magnitudes = problem_new_values(each, 1);
    values = values ? values : each->input;
    for (size_t i = 0; values && i < each->storage.length; i++)
        magnitudes[i] = element_magnitude(element_get(values, type->components, i));
    for (storage_cursor at = {0}; !values && storage_next(&each->storage, &at);)
        for (size_t part = 0; part < type->components; part++)
            magnitudes[at.index] += fabs(element_load(type, each->image + each->guard_size,
                                                      at.index * type->components + part));
    return magnitudes;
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
           (row->role == IN || self->call.alpha != 0 || self->call.strict);
}

/* After such a return, each decoy is still there. */
static void expect_decoys(const problem *self) {
    const blas_case *call = &self->call;
    if (!call->strict || call->alpha != 0 || call->data == DATA_UNREAD ||
        (routine_parameter(call->function->routine, BETA) && call->beta != 1))
        return;
    for (const problem_operand *each = self->operands; each < self->operands + self->operand_count;
         each++)
        for (storage_cursor at = {0}; each->expected && storage_next(&each->storage, &at);)
            if (has_decoy(self, each->storage.parameter, &at))
                each->expected[2 * at.index + 1] = each->input[2 * at.index];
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

static size_t component_size_of(const problem *self, size_t position) {
    return self->operands[position].storage.parameter->kind == INDEX
               ? sizeof(uint32_t)
               : self->precision->component_size;
}

static void size_image(problem *self, size_t position, size_t alignment) {
    problem_operand *operand = &self->operands[position];
    const parameter *row = operand->storage.parameter;
    operand->element_size =
        component_size_of(self, position) * (row->kind == INDEX ? 1 : self->precision->components);
    /* A kernel that runs past a vector does so in steps of its increment, and past an image in
     * rows. */
    bool is_image = routine_parameter(self->call.function->routine, KERNEL_MODE);
    size_t reach = GUARD_ELEMENTS * (is_image              ? 16
                                     : row->kind == VECTOR ? MIN(operand->storage.step, 16)
                                                           : 1);
    operand->guard_size = (reach * operand->element_size + alignment - 1) / alignment * alignment;
    operand->image_size = 2 * operand->guard_size + operand->buffer_length * operand->element_size;
}

static void poison_image(problem *self, size_t position, size_t alignment) {
    problem_operand *operand = &self->operands[position];
    size_t component_size = component_size_of(self, position);
    size_image(self, position, alignment);
    operand->image = g_malloc(operand->image_size);
    element_poison(component_size, operand->image, operand->image_size / component_size,
                   (uint32_t)position);

    if (self->reference->rule == RULE_POSITION && operand->storage.parameter->role == IN)
        surround_with_winners(self, operand);
    operand->stretches =
        compaction_stretches(&self->call, position, operand->guard_size / operand->element_size);
}

static void share_image(problem_operand *operand, const problem_operand *owner) {
    operand->element_size = owner->element_size;
    operand->guard_size = owner->guard_size;
    operand->image_size = owner->image_size;
    operand->image = owner->image;
}

static void store_inputs(const problem *self, size_t position) {
    const problem_operand *operand = &self->operands[position];
    const parameter *row = operand->storage.parameter;
    const precision *type = self->precision;
    bool poison_unread = self->call.data == DATA_UNREAD;
    if (row->role == OUT || (poison_unread && problem_ignores(self, position)))
        return;
    void *buffer = operand->image + operand->guard_size;
    for (storage_run run = {0}; storage_next_run(&operand->storage, &run);) {
        element_stretches where =
            element_stretches_of(type, run.at.index, run.count, operand->storage.spacing);
        if (type->components == 1 || !has_decoy(self, row, &run.at)) {
            element_store_all(type, buffer, operand->input, where);
            continue;
        }
        element_store(type, buffer, where.first, operand->input[where.first]);
        if (!poison_unread)
            element_store(type, buffer, where.first + 1, operand->input[where.first]);
    }
}

static void build_images(problem *self, size_t alignment) {
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        if (operand->owner == i)
            poison_image(self, i, alignment);
        else
            share_image(operand, &self->operands[operand->owner]);
        store_inputs(self, i);
    }
    const infinite_input *infinity = &self->infinity;
    const problem_operand *holder = &self->operands[infinity->operand];
    if (infinity->value != 0)
        element_store(self->precision, holder->image + holder->guard_size,
                      infinity->at.index * self->precision->components + infinity->part,
                      infinity->value);
}

void problem_compute_expected(problem *self) {
    size_t components = self->precision->components;
    double *values[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        if (operand->storage.parameter->role & OUT)
            operand->expected = memcpy(problem_new_values(operand, components), operand->input,
                                       operand->storage.length * components * sizeof(double));
        values[i] = operand->expected ? operand->expected : operand->input;
    }
    reference_apply(self->reference->compute, &self->on_host, values, false);
    self->underflow_growth = scaling_underflow_growth(self);
}

/* Doubles take more memory than the image, which has the same numbers if the data is ordinary. So
   they make room for the device's buffers and for the library's copies. */
static void drop_large_inputs(problem *self) {
    data_kind data = self->call.data;
    if (self->reference->rule != RULE_SUM || (data != DATA_EXACT && data != DATA_FRACTIONS))
        return;
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        if (!operand->expected && operand->storage.parameter->form == GENERAL &&
            operand->storage.length > LONGEST_KEPT_INPUT)
            g_clear_pointer(&operand->input, g_free);
    }
}

static double complex finite_or_one(double complex scalar) {
    return element_is_finite(scalar) ? scalar : 1;
}

static problem *without_values(const blas_case *call, arithmetic device) {
    problem *self = g_new(problem, 1);
    *self =
        (problem){.call = *call,
                  .on_host = compaction_of(call),
                  .precision = call->function->precision,
                  .reference = (device.on_host ? reference_plain : reference_for)(call->function),
                  .arithmetic = device,
                  .operand_count = call->function->operand_count};
    self->on_host.alpha = finite_or_one(call->alpha);
    self->on_host.beta = finite_or_one(call->beta);
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        operand->storage = storage_of(&self->on_host, i);
        operand->owner = sharing_owner(call, i);
        operand->buffer_length = sharing_length(&self->on_host, i);
    }
    return self;
}

problem *problem_begin(const blas_case *call, arithmetic device) {
    problem *self = without_values(call, device);
    for (size_t i = 0; i < self->operand_count; i++)
        self->operands[i].input =
            problem_new_values(&self->operands[i], self->precision->components);
    return self;
}

problem *problem_new_blank(const blas_case *call, arithmetic device, size_t alignment) {
    problem *self = without_values(call, device);
    for (size_t i = 0; i < self->operand_count; i++)
        size_image(self, i, alignment);
    return self;
}

void problem_solve(problem *self, size_t alignment) {
    build_images(self, alignment);
    problem_compute_expected(self);
}

/* Projecting costs about as much as a product whose shortest side has this length. */
enum { SHORTEST_PROJECTED_SIDE = 64 };

static bool can_be_projected(const problem *self) {
    const blas_case *call = &self->call;
    const storage *output = &self->operands[self->operand_count - 1].storage;
    return self->reference->rule == RULE_SUM && call->data == DATA_EXACT && call->alpha != 0 &&
           element_is_finite(call->alpha) && element_is_finite(call->beta) &&
           data_is_integral(self) && output->parameter->kind == MATRIX && output->items == 1 &&
           MIN(MIN(output->rows, output->columns), call->function->routine->terms(call)) >=
               SHORTEST_PROJECTED_SIDE;
}

static problem *generated(const blas_case *call, arithmetic device, size_t alignment,
                          bool may_defer) {
    problem *self = problem_begin(call, device);
    data_generate(self);
    build_images(self, alignment);
    self->deferred = may_defer && can_be_projected(self);
    if (self->deferred)
        return self;
    problem_compute_expected(self);
    expect_decoys(self);
    demands_set(self);
    drop_large_inputs(self);
    return self;
}

problem *problem_new(const blas_case *call, arithmetic device, size_t alignment) {
    return generated(call, device, alignment, false);
}

problem *problem_new_deferred(const blas_case *call, arithmetic device, size_t alignment) {
    return generated(call, device, alignment, true);
}

void problem_settle(problem *self, unsigned char *const *images) {
    if (!self->deferred)
        return;
    self->deferred = false;
    size_t parts = self->precision->components;
    problem_operand *output = &self->operands[self->operand_count - 1];
    g_autofree double *actual = problem_new_values(output, parts);
    for (size_t i = 0; i < output->storage.length * parts; i++)
        actual[i] = element_load(self->precision, images[output->owner] + output->guard_size, i);
    double *inputs[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < self->operand_count; i++)
        inputs[i] = self->operands[i].input;
    operation op = reference_operation(&self->on_host, inputs, false, 0);
    twister random;
    twister_seed(&random, self->call.seed);
    if (plain_projection_agrees(&op, actual + output->storage.offset * parts, &random))
        output->expected = g_steal_pointer(&actual);
    else
        problem_compute_expected(self);
}

problem *problem_new_unsolved(const blas_case *call, arithmetic device, size_t alignment) {
    problem *self = problem_begin(call, device);
    data_generate(self);
    build_images(self, alignment);
    drop_large_inputs(self);
    return self;
}

void problem_free(problem *self) {
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        g_free(operand->input);
        g_free(operand->expected);
        g_free(operand->tolerance);
        g_free(operand->demands);
        g_clear_pointer(&operand->stretches, g_array_unref);
        if (operand->owner == i)
            g_free(operand->image);
    }
    g_free(self);
}
