#include "forecast.h"

#include "demands.h"
#include "element.h"

#include "scaling.h"
#include <string.h>

forecast forecast_after(const forecast *self) {
    forecast next = *self;
    next.edited = false;
    return next;
}

void forecast_clear(forecast *self) {
    if (!self->edited)
        return;
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        g_free(self->images[i]);
    problem_free(self->problem);
}

static size_t image_elements(const problem_operand *operand) {
    return (operand->image_size - operand->guard_size) / operand->element_size;
}

/* Without data, and with a copy of the images of `self`. */
static problem *begin_over(const problem *self, const blas_case *call) {
    problem *other = problem_begin(call, self->arithmetic);
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *from = &self->operands[i];
        problem_operand *to = &other->operands[i];
        to->element_size = from->element_size;
        to->guard_size = from->guard_size;
        to->image_size = from->image_size;
        to->stretches = from->stretches ? g_array_ref(from->stretches) : NULL;
        to->image = from->owner == i ? g_memdup2(from->image, from->image_size)
                                     : other->operands[from->owner].image;
    }
    return other;
}

static problem *copy_of(const problem *self) {
    problem *copy = begin_over(self, &self->call);
    size_t components = self->precision->components;
    copy->infinity = self->infinity;
    copy->underflow_growth = self->underflow_growth;
    copy->may_round = self->may_round;
    copy->sums_in_single = self->sums_in_single;
    copy->has_tolerances = self->has_tolerances;
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *from = &self->operands[i];
        problem_operand *to = &copy->operands[i];
        size_t length = from->storage.length, size = length * components * sizeof(double);
        if (from->input)
            memcpy(to->input, from->input, size);
        else
            g_clear_pointer(&to->input, g_free);
        if (from->expected)
            to->expected = memcpy(problem_new_values(to, components), from->expected, size);
        to->tolerance = g_memdup2(from->tolerance, length * sizeof(double));
        to->demands = g_memdup2(from->demands, length);
    }
    return copy;
}

static void copy_images(const forecast *self, unsigned char **copies) {
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        const problem_operand *operand = &self->problem->operands[i];
        bool owns = i < self->problem->operand_count && operand->owner == i;
        copies[i] = owns ? g_memdup2(self->images[i], operand->image_size) : NULL;
    }
}

static problem *take(forecast *self, problem *own) {
    if (self->edited)
        problem_free(self->problem);
    self->problem = own;
    if (!self->edited)
        copy_images(self, self->images);
    self->edited = true;
    return own;
}

problem *forecast_edit(forecast *self) {
    return self->edited ? self->problem : take(self, copy_of(self->problem));
}

/* A number that is not finite becomes 0, except that a search can compare an infinity. */
static void read_inputs(const problem *self, problem_operand *operand, bool real_parts) {
    const precision *type = self->precision;
    const parameter *row = operand->storage.parameter;
    for (storage_cursor at = {0}; row->role & IN && storage_next(&operand->storage, &at);) {
        bool is_real = real_parts || (row->form == HERMITIAN && at.row == at.column);
        for (size_t i = 0; i < (is_real ? 1 : type->components); i++) {
            size_t position = at.index * type->components + i;
            double value = element_load(type, operand->image + operand->guard_size, position);
            if (isfinite(value) || (isinf(value) && self->reference->rule == RULE_POSITION))
                operand->input[position] = value;
        }
    }
}

problem *forecast_pose(const problem *self, const blas_case *call, bool real_parts) {
    g_autoptr(problem) other = begin_over(self, call);
    unsigned read = 0;
    const void *buffers[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < other->operand_count; i++) {
        problem_operand *operand = &other->operands[i];
        if (operand->storage.length > image_elements(operand))
            return NULL;
        read_inputs(other, operand, real_parts);
        buffers[i] = operand->image + operand->guard_size;
        read |= problem_ignores(other, i) ? 0 : 1U << i;
    }
    problem_compute_expected(other);
    demands_set(other);
    /* The data was sized for the call's own scalars. */
    if ((call->alpha != self->call.alpha || call->beta != self->call.beta) &&
        scaling_sums_may_overflow(other))
        demands_allow_overflow(other);
    if (other->reference->rule != RULE_POSITION)
        demands_follow_non_finite(other, buffers, read,
                                  other->reference->rule == RULE_SOLVE ? DEMAND_NOTHING
                                                                       : DEMAND_VALUE_IF_FINITE);
    return g_steal_pointer(&other);
}

bool forecast_as_if(forecast *self, const blas_case *call, bool real_parts) {
    problem *other = forecast_pose(self->problem, call, real_parts);
    return other && take(self, other);
}

const void *forecast_before(const forecast *self, size_t operand) {
    return self->problem->operands[operand].image + self->problem->operands[operand].guard_size;
}

void *forecast_result(const forecast *self, size_t operand) {
    const problem_operand *each = &self->problem->operands[operand];
    return self->images[each->owner] + each->guard_size;
}

void forecast_spare(forecast *self, size_t operand, size_t index, result_demand wanted) {
    self->spared += demands_lower(&forecast_edit(self)->operands[operand], index, wanted);
}

void forecast_stray(forecast *self, size_t operand, size_t index) {
    const problem_operand *each = &forecast_edit(self)->operands[operand];
    size_t size = each->element_size;
    if (index < image_elements(each))
        memcpy((char *)forecast_result(self, operand) + index * size,
               (const char *)forecast_before(self, operand) + index * size, size);
    self->spared++;
    self->strays++;
}

void forecast_judge(const forecast *self, judge_listener *report, void *context) {
    unsigned char *copies[MAX_OPERANDS];
    copy_images(self, copies);
    judge_images(self->problem, copies, self->computed, report, context);
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        g_free(copies[i]);
}
