#include "scaling.h"

#include "element.h"

bool scaling_is_factor(const problem *self, size_t operand) {
    const function *called = self->call.function;
    operand_role role = called->operands[operand]->role;
    bool has_pure_input = false;
    for (size_t i = 0; i < called->operand_count; i++)
        has_pure_input |= called->operands[i]->role == IN;
    return role == IN ||
           (role == IN_OUT && (!has_pure_input || routine_parameter(called->routine, DIAGONAL)));
}

static int exponent_of(double complex scalar) {
    double largest = fmax(fabs(creal(scalar)), fabs(cimag(scalar)));
    return largest == 0 ? 0 : ilogb(largest);
}

bool scaling_has_extreme_scalar(const problem *self) {
    int usual = MAX(self->precision->mantissa_bits / 3, 5);
    return ABS(exponent_of(self->on_host.alpha)) > usual ||
           ABS(exponent_of(self->on_host.beta)) > usual;
}

/* A triangle keeps its size, since a unit diagonal cannot be scaled. */
static bool is_scalable_factor(const problem *self, size_t operand) {
    const parameter *row = self->call.function->operands[operand];
    return scaling_is_factor(self, operand) && row->form != TRIANGULAR && row->codes != 'S';
}

/* How often such operands occur in one term: twice in A * B, and twice in SYRK's A * A too. */
static int scalable_factors(const problem *self) {
    bool has_fixed_factor = false;
    for (size_t i = 0; i < self->operand_count; i++)
        has_fixed_factor |= scaling_is_factor(self, i) && !is_scalable_factor(self, i);
    return has_fixed_factor ? 1 : self->reference->factors;
}

static bool squares_one_operand(const problem *self) {
    size_t factors = 0;
    for (size_t i = 0; i < self->operand_count; i++)
        factors += scaling_is_factor(self, i);
    return factors == 1 && self->reference->factors == 2;
}

/* The operand that `data_in` names if it is a factor, or else the first that can be scaled. */
static size_t denormal_factor(const problem *self) {
    size_t chosen = SIZE_MAX;
    for (size_t i = 0; i < self->operand_count; i++)
        if ((self->call.data_in == self->call.function->operands[i] &&
             scaling_is_factor(self, i)) ||
            (chosen == SIZE_MAX && is_scalable_factor(self, i)))
            chosen = i;
    return chosen;
}

/* One factor is denormal, and so is all that is added. An operand that is multiplied by itself gets
   the square root of that. */
static int denormal_exponent(const problem *self, size_t operand) {
    /* Low enough that short sums stay denormal too, where the type has the bits to spare. */
    int spare_bits = self->precision->mantissa_bits - precisions[PRECISION_H].mantissa_bits;
    int denormal = precision_min_exponent(self->precision) - 1 - spare_bits / 3;
    /* No element of a search may round up to a normal number, which would stand out unflushed. */
    if (self->reference->rule == RULE_POSITION)
        return denormal - 1;
    if (self->call.function->operands[operand]->codes == 'S')
        return 0;
    if (!scaling_is_factor(self, operand) || self->call.function->operands[0]->role == IN_OUT)
        return denormal;
    if (squares_one_operand(self))
        return (denormal - 1) / 2;
    return operand == denormal_factor(self) ? denormal : 0;
}

/* Both terms of the result lie midway between 1 and the scalars, which keeps the operands as far
   from the ends of the range as they can be. */
static int balancing_exponent(const problem *self, size_t operand) {
    int alpha = exponent_of(self->on_host.alpha), beta = exponent_of(self->on_host.beta);
    int result = (MAX(MAX(alpha, beta), 0) + MIN(MIN(alpha, beta), 0)) / 2;
    /* In the first result of a rotation, y is what the second scalar multiplies. */
    if (!scaling_is_factor(self, operand) || (self->reference->rotates && operand == 1))
        return result - beta;
    return is_scalable_factor(self, operand) ? (result - alpha) / scalable_factors(self) : 0;
}

/* These kinds are about their own magnitudes. */
static bool sets_own_magnitudes(data_kind data) {
    return data_has_fractions(data) && data != DATA_FRACTIONS;
}

int scaling_exponent(const problem *self, size_t operand, int bits) {
    if (self->call.data == DATA_DENORMAL)
        return denormal_exponent(self, operand);
    if (sets_own_magnitudes(self->call.data) || !scaling_has_extreme_scalar(self))
        return 0;
    int exponent = balancing_exponent(self, operand),
        most = self->precision->max_exponent - 3 - bits;
    return CLAMP(exponent, -most, most);
}

/* Of the components that are not 0. */
static double least_component(const double *components, size_t count) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (components[i] != 0)
            least = fmin(least, fabs(components[i]));
    return least;
}

static double least_part(double complex scalar) {
    return least_component((const double[]){creal(scalar), cimag(scalar)}, 2);
}

/* The magnitudes among a problem's inputs. */
typedef struct {
    double least_factor, largest_factor, largest_product, largest_addend;
} input_range;

static input_range range_of_inputs(const problem *self) {
    input_range range = {.least_factor = INFINITY, .largest_product = 1};
    size_t components = self->precision->components;
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *operand = &self->operands[i];
        double largest = operand->storage.unit_diagonal;
        for (size_t j = 0; j < operand->storage.length; j++)
            largest = fmax(largest, element_magnitude(element_get(operand->input, components, j)));
        if (!scaling_is_factor(self, i) || self->reference->rotates)
            range.largest_addend = fmax(range.largest_addend, largest);
        if (!scaling_is_factor(self, i))
            continue;
        range.least_factor =
            fmin(range.least_factor,
                 least_component(operand->input, operand->storage.length * components));
        range.largest_factor = fmax(range.largest_factor, largest);
        range.largest_product *= squares_one_operand(self) ? largest * largest : largest;
    }
    if (self->reference->rotates)
        range.largest_product = range.largest_addend;
    return range;
}

static double largest_scalar(const problem *self, parameter_kind which) {
    double largest = 0;
    for (size_t item = 0; item < case_batches(&self->on_host); item++)
        largest = fmax(largest, element_magnitude(case_scalar(&self->on_host, which, item)));
    return largest;
}

static double largest_sum(const problem *self, const input_range *range) {
    return (double)self->call.function->routine->terms(&self->call) * range->largest_product;
}

bool scaling_may_overflow(const problem *self) {
    /* Each kind of data is sized so that ordinary scalars cannot make it overflow. */
    if (MAX(exponent_of(self->on_host.alpha), exponent_of(self->on_host.beta)) <= 4)
        return false;
    return scaling_sums_may_overflow(self);
}

bool scaling_sums_may_overflow(const problem *self) {
    input_range range = range_of_inputs(self);
    double alpha = largest_scalar(self, ALPHA);
    double result = fmax(alpha, 1) * largest_sum(self, &range) +
                    largest_scalar(self, BETA) * range.largest_addend;
    return !(fmax(result, alpha * range.largest_factor) <
             ldexp(1, self->precision->max_exponent - 1));
}

double scaling_underflow_growth(const problem *self) {
    double alpha = fmax(element_magnitude(self->on_host.alpha), 1);
    bool denormal_inputs = self->call.data == DATA_DENORMAL;
    if (!denormal_inputs && !scaling_has_extreme_scalar(self))
        return alpha;
    input_range range = range_of_inputs(self);
    double least_normal = ldexp(1, precision_min_exponent(self->precision)), growth = alpha;
    /* A library may multiply one factor by alpha first, and the other then enlarges the loss. */
    if (denormal_inputs || least_part(self->on_host.alpha) * range.least_factor < least_normal)
        growth *= fmax(range.largest_factor, 1);
    if (!self->arithmetic.flushes_denormals)
        return growth;
    /* A device that flushes may also take a denormal input or scalar for 0. */
    if (denormal_inputs)
        growth += element_magnitude(self->on_host.beta);
    if (least_part(self->on_host.alpha) < least_normal)
        growth += range.largest_product;
    if (least_part(self->on_host.beta) < least_normal)
        growth += range.largest_addend;
    return 2 * growth;
}
