#include "data.h"

#include "case_text.h"
#include "element.h"
#include "scaling.h"
#include "special_data.h"

/* Integers stay readable in a failure message, yet rarely agree by chance. */
enum { LARGEST_INTEGER = 99, INTEGER_BITS = 7 };
G_STATIC_ASSERT(2 * LARGEST_INTEGER <= TWISTER_SMALL_BOUND);

/* A sum of squares stays so small that 1 more or less outweighs the error of its square root. */
enum { NORM_SPARE_BITS = 5 };

typedef struct {
    problem *problem;
    twister *random;
    bool integers;
    int range;      /* integers have a magnitude from 1 to this */
    double density; /* the share of the first input's integers that are not 0 */
    int exponent, exponent_spread;
    int triangle_exponent; /* of a solve */
} generator;

static bool wants_integers(const problem *self) {
    judging_rule rule = self->reference->rule;
    return !data_has_fractions(self->call.data) && rule != RULE_SOLVE && rule != RULE_ROTATION;
}

static bool is_whole(double complex value) {
    return creal(value) == floor(creal(value)) && cimag(value) == floor(cimag(value));
}

bool data_is_integral(const problem *self) {
    return wants_integers(self) && !scaling_has_extreme_scalar(self) &&
           is_whole(self->on_host.alpha) && is_whole(self->on_host.beta);
}

/* The most that one result can sum to when no component exceeds `range`. */
static double largest_sum(const problem *self, double range, int factors) {
    const blas_case *call = &self->on_host;
    /* Integers are scaled to make up for an extreme scalar. */
    bool scaled = wants_integers(self) && scaling_has_extreme_scalar(self);
    double alpha = scaled ? 1 : fmax(element_magnitude(call->alpha), 1);
    double beta = scaled ? 1 : fmax(element_magnitude(call->beta), 1);
    double scale = call->function->routine->batching == BATCH_LISTED ? 2 : 1;
    double element = range * (double)self->precision->components;
    double terms = (double)call->function->routine->terms(call);
    return scale * (terms * alpha * pow(element, factors) + beta * element);
}

static void size_integers(generator *self) {
    const problem *task = self->problem;
    bool is_norm = task->reference->rule == RULE_NORM;
    int factors = is_norm ? 2 : task->reference->factors;
    double budget = ldexp(1, task->precision->mantissa_bits - (is_norm ? NORM_SPARE_BITS : 0));
    self->range = LARGEST_INTEGER;
    while (self->range > 1 && largest_sum(task, self->range, factors) > budget)
        self->range--;
    double sum = largest_sum(task, self->range, factors);
    self->density = sum > budget ? 0.75 * budget / sum : 1;
}

/* Shares the type's range out between the factors of a term. */
static void size_exponents(generator *self) {
    const problem *task = self->problem;
    int factors = task->reference->factors, top = task->precision->max_exponent;
    int highest = MAX(top - 2 - ilogb(largest_sum(task, 2, factors)), 0) / factors;
    int lowest = (2 - top + 6) / factors;
    /* Half precision has no range to spare. */
    int far = task->precision->id == PRECISION_H ? 0 : top / 4;
    if (task->reference->rule == RULE_ROTATION)
        return;
    if (task->call.data == DATA_HUGE)
        self->exponent = highest;
    else if (task->call.data == DATA_TINY)
        self->exponent = lowest;
    else if (task->call.data == DATA_WIDE)
        self->exponent_spread = MIN(MIN(highest, -lowest), MIN(top / 4, 50));
    else if (task->call.data == DATA_LARGE || task->call.data == DATA_SMALL)
        self->exponent = self->triangle_exponent = task->call.data == DATA_LARGE ? far : -far;
}

/* A magnitude from 1/2 to 2 with a full mantissa, and either sign. */
static inline double draw_fraction(const generator *self) {
    static const double scales[] = {1, 0.5, -1, -0.5};
    const precision *type = self->problem->precision;
    double scale = scales[twister_word(self->random) & 3],
           value = (1 + twister_fraction(self->random)) * scale;
    return type->component_size == sizeof(double)  ? value
           : type->component_size == sizeof(float) ? (float)value
                                                   : precision_round(type, value);
}

/* Of a number from 0 up to twice the range. It is never 0. */
static inline double integer_of(int32_t drawn, int32_t range) {
    return drawn - range + (drawn >= range);
}

static inline double draw(const generator *self, int exponent) {
    if (self->integers)
        return integer_of(twister_range(self->random, 0, 2 * self->range), self->range);
    return exponent ? ldexp(draw_fraction(self), exponent) : draw_fraction(self);
}

/* A solve's triangle has a diagonal from 1 to 4, and the rest of each row and column sums to less
   than 1/2, so that the triangle and each of its diagonal blocks are well conditioned. A common
   factor does not change that. */
static void fill_dominant(const generator *self, problem_operand *operand) {
    size_t components = self->problem->precision->components;
    int off_diagonal = -3 - ilogb((double)(operand->storage.rows * components));
    int common = operand->storage.unit_diagonal ? 0 : self->triangle_exponent;
    for (storage_cursor at = {0}; storage_next(&operand->storage, &at);)
        for (size_t part = 0; part < components; part++)
            operand->input[at.index * components + part] =
                draw(self, common + (at.row == at.column ? 1 : off_diagonal));
}

static size_t drawn_parts(const generator *self, const storage *layout, const storage_cursor *at) {
    return layout->parameter->form == HERMITIAN && at->row == at->column
               ? 1
               : self->problem->precision->components;
}

/* `count` elements of `parts` integers each, whose starts lie `stride` apart. */
WIDE_VECTORS
static void fill_with_integers(const generator *self, double *values, size_t count, size_t parts,
                               size_t stride) {
    enum { AT_ONCE = 512 };
    int32_t drawn[2 * AT_ONCE], range = self->range;
    for (size_t step = 0; count > 0; count -= step, values += step * stride) {
        step = MIN(count, AT_ONCE);
        twister_small_numbers(self->random, 2 * range, drawn, step * parts);
        if (stride == parts)
            for (size_t i = 0; i < step * parts; i++)
                values[i] = integer_of(drawn[i], range);
        else
            for (size_t part = 0; part < parts; part++)
                for (size_t i = 0; i < step; i++)
                    values[i * stride + part] = integer_of(drawn[i * parts + part], range);
    }
}

static void fill(const generator *self, problem_operand *operand, double density) {
    const storage *layout = &operand->storage;
    size_t components = self->problem->precision->components;
    int spread = self->exponent_spread;
    bool proportional = self->problem->call.data == DATA_PROPORTIONAL;
    if (self->integers && density == 1 && !proportional) {
        for (storage_run run = {0}; storage_next_run(layout, &run);)
            fill_with_integers(self, operand->input + run.at.index * components, run.count,
                               drawn_parts(self, layout, &run.at), layout->spacing * components);
        return;
    }
    for (storage_cursor at = {0}; storage_next(layout, &at);) {
        /* Sparse data keeps both ends, where most indexing faults are. */
        bool at_an_end = at.row == 0 || at.row + 1 == layout->rows;
        if (density < 1 && !(at_an_end && layout->columns == 1) &&
            twister_fraction(self->random) >= density)
            continue;
        int exponent =
            self->exponent + (spread ? twister_range(self->random, -spread, spread + 1) : 0);
        double *element = operand->input + at.index * components;
        element[0] = draw(self, exponent);
        if (drawn_parts(self, layout, &at) == 1)
            continue;
        element[1] = draw(self, exponent);
        if (proportional)
            element[1] = copysign(element[0], element[1]);
    }
}

/* Small integers tie often, and a tie would hide a search that skips elements. So one element is
   made the only extreme: the first, the last or any other. One case in four keeps its ties. */
static void plant_extreme(const generator *self, const operation *op) {
    double (*rank)(double complex) = self->problem->reference->rank;
    size_t count = op->setting[SIZE_N], step = (size_t)op->step[1], best = 0;
    double *x = op->operand[1];
    int place = twister_range(self->random, 0, 4);
    if (place == 3)
        return;
    for (size_t i = 0; i < count; i++)
        if (rank(element_get(x, op->components, i * step)) >
            rank(element_get(x, op->components, best * step)))
            best = i;
    double complex extreme = element_get(x, op->components, best * step);
    size_t target = place == 0   ? 0
                    : place == 1 ? count - 1
                                 : (size_t)twister_range(self->random, 0, (int32_t)count);
    element_set(x, op->components, target * step,
                rank(2 * extreme) > rank(extreme) ? 2 * extreme : extreme / 2);
}

static void scale(const generator *self, size_t position) {
    const problem *task = self->problem;
    const problem_operand *operand = &task->operands[position];
    int exponent = scaling_exponent(task, position, self->integers ? INTEGER_BITS : 1);
    /* A solve's triangle must stay well conditioned. */
    if (task->reference->rule == RULE_SOLVE && operand->storage.parameter->form == TRIANGULAR)
        return;
    for (size_t i = 0; exponent && i < operand->storage.length * task->precision->components; i++)
        operand->input[i] = precision_round(task->precision, ldexp(operand->input[i], exponent));
}

void data_generate(problem *self) {
    g_autofree char *text = case_format(&self->call);
    twister random;
    twister_seed(&random, g_str_hash(text));
    generator source = {self, &random, wants_integers(self), .density = 1};
    if (source.integers)
        size_integers(&source);
    else
        size_exponents(&source);

    double *values[MAX_OPERANDS] = {NULL};
    double density = source.density;
    for (size_t i = 0; i < self->operand_count; i++) {
        problem_operand *operand = &self->operands[i];
        const parameter *row = operand->storage.parameter;
        values[i] = operand->input;
        if (self->reference->rule == RULE_SOLVE && row->form == TRIANGULAR) {
            fill_dominant(&source, operand);
        } else if (row->role & IN) {
            fill(&source, operand, density);
            density = 1;
        }
        scale(&source, i);
    }
    operation op = reference_operation(&self->on_host, values, false, 0);
    if (self->reference->constrain)
        self->reference->constrain(&op, &random);
    if (self->reference->rule == RULE_POSITION && source.integers)
        plant_extreme(&source, &op);
    special_data_apply(self, &random);
    special_data_unify(self, values);
}
