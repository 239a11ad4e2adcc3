#include "given_data.h"

#include "element.h"
#include "scaling.h"

/* CLBlast's searches start from 1e37, in every precision. */
#define BEYOND_SEARCHES 1e37

typedef struct {
    problem *task;
    given_facts *facts;
    /* For each operand: 1 for each element, and NaN for one that is not finite. */
    double *taints[MAX_OPERANDS];
    bool unread, proportional;
    double least, sum_of_squares;
} survey;

static void survey_clear(survey *self) {
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        g_free(self->taints[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(survey, survey_clear)

static void read_operand(survey *self, size_t position, const void *buffer) {
    problem_operand *operand = &self->task->operands[position];
    const parameter *row = operand->storage.parameter;
    const precision *type = self->task->precision;
    bool ignored = problem_ignores(self->task, position);
    double *taints = self->taints[position] = problem_new_values(operand, 1);
    for (storage_cursor at = {0}; row->role & IN && storage_next(&operand->storage, &at);) {
        size_t first = at.index * type->components;
        double real = element_load(type, buffer, first),
               imaginary = type->components == 2 ? element_load(type, buffer, first + 1) : 0;
        if (row->form == HERMITIAN && at.row == at.column) {
            self->unread |= !isfinite(imaginary);
            imaginary = 0;
        }
        bool finite = isfinite(real) && isfinite(imaginary);
        taints[at.index] = finite || ignored ? 1 : NAN;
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

/* A library may multiply the zeros outside a triangle or a band, or around an image, like any
 * other.
 */
static bool spreads_anywhere(const problem *self) {
    const parameter *first = self->call.function->operands[0];
    return self->reference->rule != RULE_SUM || first->kind == BANDED ||
           first->form == TRIANGULAR ||
           routine_parameter(self->call.function->routine, NUM_KERNELS);
}

static const char *obstacle_of(const problem *self, given_facts *facts) {
    bool scalars = element_is_finite(self->call.alpha) && element_is_finite(self->call.beta);
    if (!scalars)
        facts->not_finite = element_is_finite(self->call.alpha) ? "beta" : "alpha";
    if (!scalars || (facts->not_finite && spreads_anywhere(self)))
        return "NaN or an infinity may reach any of its results";
    if (self->reference->constrain && self->precision->components == 2)
        return "CLBlast defines no order of complex numbers";
    return NULL;
}

static void lower_demand(problem_operand *output, size_t index, result_demand wanted) {
    if (!output->demands)
        output->demands = g_new0(unsigned char, output->storage.length);
    output->demands[index] = MAX(output->demands[index], (unsigned char)wanted);
}

/* Runs the routine on one real number for each element, and lowers the demand on each result that
   is not below the limit. */
static void lower_demands(problem *self, const blas_case *call, double *const *values, double limit,
                          result_demand wanted) {
    reference_apply(self->reference->compute, call, values, true);
    for (size_t i = 0; i < self->operand_count; i++)
        for (storage_cursor at = {0};
             self->operands[i].expected && storage_next(&self->operands[i].storage, &at);)
            if (!(values[i][at.index] < limit))
                lower_demand(&self->operands[i], at.index, wanted);
}

/* A library sums the products before it multiplies by alpha, or after. */
static void allow_overflow(problem *self) {
    blas_case call = self->on_host;
    call.alpha = fmax(element_magnitude(call.alpha), 1);
    g_autoptr(GPtrArray) magnitudes = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < self->operand_count; i++)
        g_ptr_array_add(magnitudes, problem_magnitudes(self, i, NULL));
    lower_demands(self, &call, (double *const *)magnitudes->pdata, near_overflow(self->precision),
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
    g_auto(survey) seen = {.task = self, .facts = facts, .proportional = true, .least = INFINITY};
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
    blas_case unscaled = self->on_host;
    unscaled.alpha = unscaled.beta = 1;
    if (facts->not_finite)
        lower_demands(self, &unscaled, seen.taints, INFINITY, DEMAND_NOTHING);
    if (rule == RULE_SUM && scaling_sums_may_overflow(self))
        allow_overflow(self);
    /* In the wider precisions, a norm that overflows only in its squares is a listed defect. */
    if (rule == RULE_NORM && facts->kind == DATA_HUGE &&
        (self->precision->id == PRECISION_H || !stays_in_range(self, limit)))
        lower_demand(&self->operands[0], 0, DEMAND_VALUE_IF_FINITE);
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
