#include "given_data.h"

#include "demands.h"
#include "element.h"
#include "scaling.h"

typedef struct {
    problem *task;
    given_facts *facts;
    unsigned read; /* a bit for each operand that the call reads */
    bool unread, proportional;
    double least, sum_of_squares;
} survey;

static void read_operand(survey *self, size_t position, const void *buffer) {
    problem_operand *operand = &self->task->operands[position];
    const parameter *row = operand->storage.parameter;
    const precision *type = self->task->precision;
    bool ignored = problem_ignores(self->task, position);
    self->read |= ignored ? 0 : 1U << position;
    for (storage_cursor at = {0}; row->role & IN && storage_next(&operand->storage, &at);) {
        size_t first = at.index * type->components;
        double real = element_load(type, buffer, first),
               imaginary = type->components == 2 ? element_load(type, buffer, first + 1) : 0;
        if (row->form == HERMITIAN && at.row == at.column) {
            self->unread |= !isfinite(imaginary);
            imaginary = 0;
        }
        bool finite = isfinite(real) && isfinite(imaginary);

        self->unread |= !finite && ignored;
        if (!finite && !ignored && !self->facts->not_finite)
            self->facts->not_finite = row->name;
        if (!finite || ignored)
            continue;
        element_set(operand->input, type->components, at.index, CMPLX(real, imaginary));
        self->proportional &= fabs(real) == fabs(imaginary);
        self->least = MIN(self->least, fabs(real) + fabs(imaginary));
        self->sum_of_squares += real * real + imaginary * imaginary;
    }
}

static double near_overflow(const precision *type) {
    return ldexp(1, type->max_exponent - 1);
}

static data_kind kind_of(const survey *self) {
    const problem *task = self->task;
    bool is_norm = task->reference->rule == RULE_NORM;
    if (self->unread)
        return DATA_UNREAD;
    if (is_norm ? self->sum_of_squares >= near_overflow(task->precision)
                : task->reference->rule == RULE_POSITION && self->least >= BEYOND_SEARCHES)
        return DATA_HUGE;
    double lost =
        (double)task->call.setting[SIZE_N] *
        ldexp(1, precision_min_exponent(task->precision) + task->precision->mantissa_bits);
    if (is_norm && self->sum_of_squares < lost)
        return DATA_TINY;
    return self->proportional && task->precision->components == 2 ? DATA_PROPORTIONAL
                                                                  : DATA_FRACTIONS;
}

static const char *obstacle_of(const problem *self, given_facts *facts) {
    bool scalars = element_is_finite(self->call.alpha) && element_is_finite(self->call.beta);
    if (!scalars)
        facts->not_finite = element_is_finite(self->call.alpha) ? "beta" : "alpha";
    if (!scalars || (facts->not_finite && demands_spread_anywhere(self)))
        return "NaN or an infinity may reach any of its results";
    if (self->reference->constrain && self->precision->components == 2)
        return "CLBlast defines no order of complex numbers";
    return NULL;
}

/* A library sums the products before it multiplies by alpha, or after. */
static void allow_overflow(problem *self) {
    blas_case call = self->on_host;
    call.alpha = fmax(element_magnitude(call.alpha), 1);
    g_autoptr(GPtrArray) magnitudes = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < self->operand_count; i++)
        g_ptr_array_add(magnitudes, problem_magnitudes(self, i, NULL));
    demands_lower_beyond(self, &call, (double *const *)magnitudes->pdata,
                         near_overflow(self->precision),
                         self->arithmetic.rounds_to_zero || self->arithmetic.lacks_infinity
                             ? DEMAND_NOTHING
                             : DEMAND_VALUE_IF_FINITE);
}

static bool stays_in_range(const problem *self, double limit) {
    for (const problem_operand *each = self->operands; each < self->operands + self->operand_count;
         each++)
        for (size_t i = 0; each->expected && i < each->storage.length * self->precision->components;
             i++)
            if (!(fabs(each->expected[i]) < limit))
                return false;
    return true;
}

problem *given_data_problem(const blas_case *call, arithmetic device, const void *const *buffers,
                            given_facts *facts) {
    /* The bounds of this kind allow for any number that is lost to underflow. */
    blas_case cautious = *call;
    cautious.data = DATA_DENORMAL;
    g_autoptr(problem) self = problem_begin(&cautious, device);
    *facts = (given_facts){0};
    survey seen = {.task = self, .facts = facts, .proportional = true, .least = INFINITY};
    for (size_t i = 0; i < self->operand_count; i++)
        read_operand(&seen, i, buffers[i]);
    facts->kind = kind_of(&seen);
    facts->obstacle = obstacle_of(self, facts);
    if (facts->obstacle)
        return NULL;
    problem_solve(self, 1);
    judging_rule rule = self->reference->rule;
    double limit = near_overflow(self->precision);
    if (rule == RULE_SOLVE &&
        !stays_in_range(self, limit / (double)call->function->routine->terms(call))) {
        facts->obstacle = "its triangle is singular, or its solution overflows";
        return NULL;
    }
    if (facts->not_finite)
        demands_follow_non_finite(self, buffers, seen.read, DEMAND_NOTHING);
    if (rule == RULE_SUM && scaling_sums_may_overflow(self))
        allow_overflow(self);
    /* In the wider precisions, a norm that overflows only in its squares is a listed defect. */
    if (rule == RULE_NORM && facts->kind == DATA_HUGE &&
        (self->precision->id == PRECISION_H || !stays_in_range(self, limit)))
        demands_lower(&self->operands[0], 0, DEMAND_VALUE_IF_FINITE);
    return g_steal_pointer(&self);
}

bool given_data_overflowed(const problem *self, unsigned char *const *images) {
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *each = &self->operands[i];
        for (storage_cursor at = {0}; each->demands && storage_next(&each->storage, &at);)
            if (each->demands[at.index] == DEMAND_VALUE_IF_FINITE &&
                !isfinite(element_load(self->precision, images[i] + each->guard_size,
                                       at.index * self->precision->components)))
                return true;
    }
    return false;
}
