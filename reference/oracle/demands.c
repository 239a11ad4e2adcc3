#include "demands.h"

#include "element.h"
#include "scaling.h"
#include "special_data.h"

/* One array for each operand, indexed like `input`. */
typedef struct {
    double *of[MAX_OPERANDS];
} value_set;

static void value_set_clear(value_set *self) {
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        g_free(self->of[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(value_set, value_set_clear)

static void demand(problem_operand *output, size_t index, result_demand wanted) {
    if (!output->demands)
        output->demands = g_new0(unsigned char, output->storage.length);
    output->demands[index] = (unsigned char)wanted;
}

#define FOR_EACH_RESULT(self, output, at)                                                          \
    for (problem_operand *output = (self)->operands;                                               \
         output < (self)->operands + (self)->operand_count; output++)                              \
        for (storage_cursor at = {0}; output->expected && storage_next(&output->storage, &at);)

static double sign_of(double value) {
    return (value > 0) - (value < 0);
}

static double complex signs_of(double complex value) {
    return CMPLX(sign_of(creal(value)), sign_of(cimag(value)));
}

typedef enum {
    ON_ONES,     /* real ones for all inputs, so that a result counts its terms */
    ON_NONZEROS, /* the same with 0 for each input that is 0 */
    ON_SIGNS,    /* the sign of each component */
} stand_in;

/* The call on stand-ins for its inputs, with `special` in the place of the infinity. All numbers
   are then small integers, and exact. */
static value_set compute_on(const problem *self, const blas_case *call, stand_in kind,
                            double special) {
    size_t components = self->precision->components, parts = kind == ON_SIGNS ? components : 1;
    value_set values = {0};
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *operand = &self->operands[i];
        const parameter *row = operand->storage.parameter;
        values.of[i] = problem_new_values(operand, components);
        for (storage_cursor at = {0}; row->role & IN && storage_next(&operand->storage, &at);) {
            double complex value = element_get(operand->input, components, at.index);
            /* ROTM's parameters begin with a flag. */
            element_set(values.of[i], components, at.index,
                        kind != ON_SIGNS    ? kind == ON_ONES || value != 0
                        : row->codes == 'S' ? value
                                            : signs_of(value));
        }
    }
    const infinite_input *infinity = &self->infinity;
    if (infinity->value != 0)
        values.of[infinity->operand][infinity->at.index * components + infinity->part % parts] =
            special;
    special_data_unify(self, values.of);
    for (size_t i = 0; i < self->operand_count; i++)
        for (size_t j = 0; parts < components && j < self->operands[i].storage.length; j++)
            values.of[i][j] = values.of[i][j * components];
    reference_apply(self->reference->compute, call, values.of, kind != ON_SIGNS);
    return values;
}

/* What the terms that contain the infinity add to each result, on stand-ins. */
static value_set share_of_infinity(const problem *self, stand_in kind) {
    blas_case call = self->on_host;
    call.alpha = kind == ON_SIGNS ? signs_of(call.alpha) : 1;
    call.beta = kind == ON_SIGNS ? signs_of(call.beta) : 1;
    value_set with =
        compute_on(self, &call, kind, kind == ON_SIGNS ? sign_of(self->infinity.value) : 1);
    g_auto(value_set) without = compute_on(self, &call, kind, 0);
    for (size_t i = 0; i < self->operand_count; i++)
        for (size_t j = 0; j < self->operands[i].storage.length * self->precision->components; j++)
            with.of[i][j] -= without.of[i][j];
    return with;
}

/* Whether a result lies in the same right-hand side as the infinity does. */
static bool is_in_line(const problem *self, const storage_cursor *at) {
    const storage_cursor *infinite = &self->infinity.at;
    return self->call.setting[SIDE] == RIGHT ? at->row == infinite->row
                                             : at->column == infinite->column;
}

/* Where two inputs overlap, an infinity in the first may lie anywhere in the second. */
static bool may_be_in_both(const problem *self) {
    return case_shares(&self->call, 0) && case_shares(&self->call, 1) &&
           self->call.function->operands[1]->role == IN;
}

/* A library may multiply the zeros outside a triangle or band, or those that pad an image, as it
   does any other. With the infinity that gives NaN. */
static bool may_meet_implied_zero(const problem *self, const storage_cursor *at) {
    const parameter *first = self->call.function->operands[0];
    bool in_first = self->infinity.operand == 0;
    if (in_first && !may_be_in_both(self))
        return false;
    return routine_parameter(self->call.function->routine, NUM_KERNELS) ||
           ((first->kind == BANDED || first->form == TRIANGULAR) && first->role == IN &&
            (in_first || is_in_line(self, at)));
}

/* In a complex product each part of one factor meets each part of the other, zeros included. */
static bool signs_are_certain(const problem *self) {
    bool multiplies =
        self->reference->factors > 1 || routine_parameter(self->call.function->routine, ALPHA);
    return !(multiplies && self->precision->components == 2) && !scaling_has_extreme_scalar(self);
}

static void follow_infinity_through_sums(problem *self) {
    g_auto(value_set) counts = share_of_infinity(self, ON_ONES);
    g_auto(value_set) signs = share_of_infinity(self, ON_SIGNS);
    size_t components = self->precision->components;
    bool certain = signs_are_certain(self);
    FOR_EACH_RESULT(self, output, at) {
        double terms = counts.of[output - self->operands][at.index];
        const double *sum = signs.of[output - self->operands] + at.index * components;
        double net = element_magnitude(element_get(sum, components, 0));
        if (terms == 0 && !may_meet_implied_zero(self, &at))
            continue;
        bool spoiled = may_be_in_both(self) && may_meet_implied_zero(self, &at);
        /* A library may skip a term whose other factor is 0. */
        demand(output, at.index,
               net == 0                              ? DEMAND_VALUE_IF_FINITE
               : net == terms && certain && !spoiled ? DEMAND_VALUE
                                                     : DEMAND_NOT_FINITE);
        for (size_t part = 0; output->demands[at.index] == DEMAND_VALUE && part < components;
             part++)
            if (sum[part] != 0)
                output->expected[at.index * components + part] = copysign(INFINITY, sum[part]);
    }
}

/* Each unknown that is found after the infinite one depends on it, and a library that inverts
   blocks of the triangle may spoil some that are found before. */
static void follow_infinity_through_solve(problem *self) {
    bool in_triangle = self->infinity.operand == 0;
    FOR_EACH_RESULT(self, output, at)
    if (in_triangle || is_in_line(self, &at))
        demand(output, at.index,
               !in_triangle && at.index == self->infinity.at.index &&
                       !scaling_has_extreme_scalar(self)
                   ? DEMAND_NOT_FINITE
                   : DEMAND_NOTHING);
}

static void follow_infinity(problem *self) {
    if (problem_ignores(self, self->infinity.operand))
        return;
    problem_operand *first = &self->operands[0];
    if (self->reference->rule == RULE_NORM)
        first->expected[first->storage.offset * self->precision->components] = INFINITY;
    else if (self->reference->rule == RULE_SOLVE)
        follow_infinity_through_solve(self);
    else
        follow_infinity_through_sums(self);
}

static bool has_finite_scalars(const problem *self) {
    return element_is_finite(self->call.alpha) && element_is_finite(self->call.beta);
}

/* A result in which such a scalar multiplies anything but 0 cannot be finite. */
static void follow_scalars(problem *self) {
    blas_case call = self->on_host;
    call.alpha = !element_is_finite(self->call.alpha);
    call.beta = !element_is_finite(self->call.beta);
    bool solves = self->reference->rule == RULE_SOLVE;
    g_auto(value_set) terms = solves ? (value_set){0} : compute_on(self, &call, ON_NONZEROS, 0);
    /* What is added without a scalar, as AXPY's y is, does not count. */
    call.alpha = call.beta = 0;
    g_auto(value_set) rest = solves ? (value_set){0} : compute_on(self, &call, ON_NONZEROS, 0);
    FOR_EACH_RESULT(self, output, at) {
        ptrdiff_t i = output - self->operands;
        bool meets = solves ? element_get(output->input, self->precision->components, at.index) != 0
                            : terms.of[i][at.index] > rest.of[i][at.index];
        demand(output, at.index, meets ? DEMAND_NOT_FINITE : DEMAND_NOTHING);
    }
}

/* An overflow at any step leaves the result infinite or NaN, so a finite one must still be right.
   That fails where overflow rounds to the largest number, and in a solve, which divides. */
void demands_allow_overflow(problem *self) {
    bool shows = !self->arithmetic.rounds_to_zero && self->reference->rule != RULE_SOLVE;
    FOR_EACH_RESULT(self, output, at) {
        bool known =
            element_is_finite(element_get(output->expected, self->precision->components, at.index));
        if (!output->demands || output->demands[at.index] <= DEMAND_VALUE_IF_FINITE)
            demand(output, at.index, shows && known ? DEMAND_VALUE_IF_FINITE : DEMAND_NOTHING);
    }
}

void demands_set(problem *self) {
    if (!has_finite_scalars(self)) {
        follow_scalars(self);
        return;
    }
    if (self->infinity.value != 0)
        follow_infinity(self);
    if (scaling_may_overflow(self))
        demands_allow_overflow(self);
}

bool demands_lower(problem_operand *output, size_t index, result_demand wanted) {
    if (output->demands && output->demands[index] >= wanted)
        return false;
    demand(output, index, wanted);
    return true;
}

size_t demands_lower_beyond(problem *self, const blas_case *call, double *const *values,
                            double limit, result_demand wanted) {
    size_t count = 0;
    reference_apply(self->reference->compute, call, values, true);
    FOR_EACH_RESULT(self, output, at)
    if (!(values[output - self->operands][at.index] < limit))
        count += demands_lower(output, at.index, wanted);
    return count;
}

bool demands_spread_anywhere(const problem *self) {
    const parameter *first = self->call.function->operands[0];
    return self->reference->rule != RULE_SUM || first->kind == BANDED ||
           first->form == TRIANGULAR ||
           routine_parameter(self->call.function->routine, NUM_KERNELS);
}

/* BLAS takes the diagonal of a Hermitian matrix as real. */
static bool is_finite_at(const problem *self, const problem_operand *operand, const void *buffer,
                         const storage_cursor *at) {
    const precision *type = self->precision;
    size_t first = at->index * type->components;
    bool is_real = operand->storage.parameter->form == HERMITIAN && at->row == at->column;
    return isfinite(element_load(type, buffer, first)) &&
           (is_real || isfinite(element_load(type, buffer, first + type->components - 1)));
}

size_t demands_follow_non_finite(problem *self, const void *const *buffers, unsigned read,
                                 result_demand wanted) {
    g_auto(value_set) taints = {0};
    size_t count = 0, found = 0;
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *operand = &self->operands[i];
        taints.of[i] = problem_new_values(operand, 1);
        for (storage_cursor at = {0};
             operand->storage.parameter->role & IN && storage_next(&operand->storage, &at);) {
            bool tainted = read & 1U << i && !is_finite_at(self, operand, buffers[i], &at);
            taints.of[i][at.index] = tainted ? NAN : 1;
            found += tainted;
        }
    }
    if (found == 0)
        return 0;
    blas_case unscaled = self->on_host;
    unscaled.alpha = unscaled.beta = 1;
    if (!demands_spread_anywhere(self))
        return demands_lower_beyond(self, &unscaled, taints.of, INFINITY, wanted);
    FOR_EACH_RESULT(self, output, at)
    count += demands_lower(output, at.index, wanted);
    return count;
}

char *demands_describe(const problem *self) {
    static const char *const phrases[] = {[DEMAND_VALUE_IF_FINITE] =
                                              "may be infinite or NaN, and must be right otherwise",
                                          [DEMAND_NOT_FINITE] = "must only be infinite or NaN",
                                          [DEMAND_NOTHING] = "cannot be judged"};
    size_t counts[G_N_ELEMENTS(phrases)] = {0}, total = 0;
    for (const problem_operand *each = self->operands; each < self->operands + self->operand_count;
         each++)
        for (storage_cursor at = {0}; each->demands && storage_next(&each->storage, &at); total++)
            counts[each->demands[at.index]]++;
    if (counts[DEMAND_VALUE] == total)
        return NULL;
    GString *text = g_string_new(!has_finite_scalars(self)   ? "a scalar is not finite"
                                 : self->infinity.value != 0 ? "an input is infinite"
                                                             : "the computation may overflow");
    g_string_append_printf(text, ", so of %zu result%s", total, total == 1 ? "" : "s");
    const char *separator = " ";
    for (size_t i = DEMAND_VALUE_IF_FINITE; i < G_N_ELEMENTS(phrases); i++) {
        if (counts[i] == 0)
            continue;
        g_string_append_printf(text, "%s%zu %s", separator, counts[i], phrases[i]);
        separator = "; ";
    }
    return g_string_free(text, false);
}
