#include "bounds.h"

#include "data.h"
#include "element.h"

#include <float.h>

/* In units of rounding, which are half an ulp: OpenCL allows 2.5 ulp in a division and 3 in sqrt,
   and in the embedded profile 3 and 4. */
static double division_depth(const problem *self) {
    return self->arithmetic.embedded ? 6 : 5;
}

static double root_depth(const problem *self) {
    return self->arithmetic.embedded ? 8 : 6;
}

double bounds_gamma(double depth, double unit) {
    /* Past nu = 1/2 the usual form blows up; (1 + u)^n - 1, which it simplifies, holds for any n.
     */
    return depth * unit < 0.5 ? depth * unit / (1 - depth * unit) : expm1(depth * log1p(unit));
}

double bounds_unit(const precision *type, arithmetic device) {
    return ldexp(device.rounds_to_zero ? 2 : 1, -type->mantissa_bits);
}

static double rounding_depth(const problem *self) {
    double terms = (double)self->call.function->routine->terms(&self->call);
    return terms == 0 ? 0 : (terms + 2) * (double)self->precision->components;
}

/* The device's error, and that of the reference in double precision. */
static double relative_bound(const problem *self, double depth) {
    return bounds_gamma(depth, bounds_unit(self->precision, self->arithmetic)) +
           bounds_gamma(depth, DBL_EPSILON / 2);
}

/* Each operation may lose a number too small for the type, which later ones may then enlarge. */
static double underflow_bound(const problem *self, double depth) {
    int least_normal = precision_min_exponent(self->precision);
    int lost = self->arithmetic.flushes_denormals
                   ? least_normal
                   : least_normal + 1 - self->precision->mantissa_bits;
    return 2 * depth * ldexp(self->underflow_growth, lost);
}

/* Turns magnitudes into tolerances. A magnitude of at most `exact_below` allows no error. */
static void scale(problem *self, size_t operand, double *magnitudes, double depth,
                  double exact_below) {
    double relative = relative_bound(self, depth), absolute = underflow_bound(self, depth);
    for (size_t i = 0; i < self->operands[operand].storage.length; i++) {
        /* The magnitudes of a computation that may overflow can do so too. */
        if (!isfinite(magnitudes[i]))
            magnitudes[i] = INFINITY;
        else
            magnitudes[i] = magnitudes[i] <= exact_below ? 0 : relative * magnitudes[i] + absolute;
    }
    self->operands[operand].tolerance = magnitudes;
}

/* The largest total up to which every sum of the inputs is exact, in any order. */
static double exact_limit(const problem *self) {
    return data_is_integral(self) && !self->may_round ? ldexp(1, self->precision->mantissa_bits)
                                                      : 0;
}

/* Only the last rounding of such a sum is in the call's own precision. */
static void bound_sum_in_double(problem *self, double *magnitudes) {
    problem_operand *result = &self->operands[0];
    size_t slot = result->storage.offset;
    double of_sum = 2 * bounds_gamma(rounding_depth(self), DBL_EPSILON / 2) * magnitudes[slot];
    magnitudes[slot] = fabs(result->expected[slot]) + of_sum;
    scale(self, 0, magnitudes, 1, 0);
    result->tolerance[slot] += of_sum;
}

static void bound_sums(problem *self) {
    double *magnitudes[MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < self->operand_count; i++)
        magnitudes[i] = problem_magnitudes(self, i, NULL);
    reference_apply(self->reference->compute, &self->on_host, magnitudes, true);
    for (size_t i = 0; i < self->operand_count; i++) {
        if (self->operands[i].expected && self->call.function->routine->sums_in_double &&
            !self->sums_in_single)
            bound_sum_in_double(self, magnitudes[i]);
        else if (self->operands[i].expected)
            scale(self, i, magnitudes[i], rounding_depth(self), exact_limit(self));
        else
            g_free(magnitudes[i]);
    }
}

static void bound_relatively(problem *self, double depth) {
    for (size_t i = 0; i < self->operand_count; i++)
        if (self->operands[i].expected)
            scale(self, i, problem_magnitudes(self, i, self->operands[i].expected), depth, 0);
}

/* A square root halves the relative error of the sum of squares, which may be none. A host library
   may rescale its sum at each number: by a quotient, squared, in a product and a sum. */
static void bound_norm(problem *self) {
    const problem_operand *result = &self->operands[0];
    double norm = result->expected[result->storage.offset * self->precision->components];
    bool exact_sum = norm * norm < exact_limit(self);
    double of_sum = self->arithmetic.on_host ? 5 * rounding_depth(self)
                    : exact_sum              ? 0
                                             : rounding_depth(self);
    bound_relatively(self, root_depth(self) + of_sum / 2);
}

/* Substitution leaves a residual within gamma |A||x|. Multiplying by inverted diagonal blocks
   enlarges that by |A||inverse of A|, and the inverse of the comparison matrix bounds the latter.
 */
static void bound_residual(problem *self) {
    const problem_operand *triangle = &self->operands[0];
    size_t components = self->precision->components;
    blas_case unscaled = self->on_host;
    unscaled.alpha = 1;
    g_autofree double *absolute = problem_magnitudes(self, 0, triangle->input);
    g_autofree double *comparison = problem_new_values(triangle, 1);
    for (storage_cursor at = {0}; storage_next(&triangle->storage, &at);)
        comparison[at.index] =
            at.row == at.column ? absolute[at.index] / (double)components : -absolute[at.index];

    double *growth = problem_magnitudes(self, 1, self->operands[1].expected);
    reference_apply(self->reference->multiply, &unscaled, (double *[]){absolute, growth}, true);
    reference_apply(self->reference->compute, &unscaled, (double *[]){comparison, growth}, true);
    reference_apply(self->reference->multiply, &unscaled, (double *[]){absolute, growth}, true);
    /* One pass inverts and one multiplies. A complex division is a product over a squared modulus.
     */
    double division = division_depth(self) + (components == 1 ? 0 : 4);
    scale(self, 1, growth, 2 * rounding_depth(self) + division, 0);
}

void bounds_set_tolerances(problem *self) {
    if (self->has_tolerances)
        return;
    self->has_tolerances = true;
    switch (self->reference->rule) {
    case RULE_SUM:
        bound_sums(self);
        break;
    case RULE_NORM:
        bound_norm(self);
        break;
    case RULE_SOLVE:
        bound_residual(self);
        break;
    case RULE_ROTATION:
        bound_relatively(self, 2 * division_depth(self) + root_depth(self) + 8);
        break;
    case RULE_POSITION:
        break;
    }
}
