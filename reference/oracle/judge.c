#include "judge.h"

#include "bounds.h"
#include "case_text.h"
#include "compaction.h"
#include "element.h"
#include "sharing.h"

#include <float.h>
#include <string.h>

typedef struct {
    problem *problem;
    const problem_operand *operand;
    unsigned char *image;
    judge_listener *report;
    void *context;
} inspection;

/* The error of a zero that was moved and has changed its sign. */
#define SIGN_OF_ZERO DBL_TRUE_MIN

typedef struct {
    storage_cursor at;
    double complex actual;
    double error;
} miss;

typedef struct {
    size_t count;
    miss first, worst;
} misses;

static const char *operand_name(const inspection *self) {
    return self->operand->storage.parameter->name;
}

static inline result_demand demand_at(const problem_operand *operand, size_t index) {
    return operand->demands ? operand->demands[index] : DEMAND_VALUE;
}

static inline double complex load(const inspection *self, size_t index) {
    const precision *type = self->problem->precision;
    const void *buffer = self->image + self->operand->guard_size;
    double real = element_load(type, buffer, index * type->components);
    if (type->components == 1 || self->operand->storage.parameter->real)
        return real;
    return CMPLX(real, element_load(type, buffer, 2 * index + 1));
}

static void append_miss(const inspection *self, GString *text, const char *label, const miss *one) {
    const problem *task = self->problem;
    const storage *layout = &self->operand->storage;
    g_string_append_printf(text, "\n  %s: %s[%zu", label, operand_name(self), one->at.row);
    if (layout->parameter->kind != VECTOR && layout->parameter->kind != ARRAY)
        g_string_append_printf(text, ",%zu", one->at.column);
    g_string_append_c(text, ']');
    if (layout->items > 1)
        g_string_append_printf(text, " of item %zu", one->at.item);
    double complex expected =
        element_get(self->operand->expected, task->precision->components, one->at.index);
    g_string_append(text, " should be ");
    if (demand_at(self->operand, one->at.index) == DEMAND_NOT_FINITE)
        g_string_append(text, "infinite or NaN");
    else
        case_append_number(text, task->precision,
                           CMPLX(precision_round(task->precision, creal(expected)),
                                 precision_round(task->precision, cimag(expected))));
    if (one->actual == expected && one->error == SIGN_OF_ZERO) {
        g_string_append(text, ", with the signs of its zeros, but one of them has changed");
        return;
    }
    g_string_append(text, " but is ");
    case_append_number(text, task->precision, one->actual);
    double tolerance = self->operand->tolerance[one->at.index];
    if (!isfinite(one->error))
        return;
    if (tolerance == 0)
        g_string_append(text, " (no rounding is possible)");
    else
        g_string_append_printf(text, " (%s %.3g, bound %.3g)",
                               task->reference->rule == RULE_SOLVE ? "residual" : "error",
                               one->error, tolerance);
}

static void report_misses(const inspection *self, judged_fault fault, const misses *found,
                          size_t total) {
    if (found->count == 0)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%zu of %zu elements of %s %s %s", found->count, total,
                    operand_name(self), found->count == 1 ? "is" : "are",
                    fault == JUDGED_WRONG ? "wrong" : "not finite");
    bool same = found->first.at.index == found->worst.at.index;
    append_miss(self, text, same ? "first and worst" : "first", &found->first);
    if (!same)
        append_miss(self, text, "worst", &found->worst);
    self->report(fault, operand_name(self), text->str, self->context);
}

/* op(A) times the computed solution, which should give alpha times the right-hand side. Elements
   that are not finite count as right here, so that they do not spoil their neighbours' residuals.
 */
static double *multiply_back(const inspection *self) {
    const problem *task = self->problem;
    size_t components = task->precision->components;
    double *product = problem_new_values(self->operand, components);
    for (storage_cursor at = {0}; storage_next(&self->operand->storage, &at);) {
        double complex actual = load(self, at.index);
        if (!element_is_finite(actual) || demand_at(self->operand, at.index) != DEMAND_VALUE)
            actual = element_get(self->operand->expected, components, at.index);
        element_set(product, components, at.index, actual);
    }
    blas_case unscaled = task->on_host;
    unscaled.alpha = 1;
    reference_apply(task->reference->multiply, &unscaled,
                    (double *[]){task->operands[0].input, product}, false);
    return product;
}

bool judge_minds_signs_of_zeros(const problem *self) {
    return self->call.data == DATA_NEGATIVE_ZERO &&
           self->call.function->routine->terms(&self->call) == 0;
}

/* Equal infinities are no distance apart. */
static inline double distance(double actual, double expected, bool signed_zeros) {
    if (actual != expected)
        return fabs(actual - expected);
    return signed_zeros && !signbit(actual) != !signbit(expected) ? SIGN_OF_ZERO : 0;
}

/* `product` is what multiply_back gave, or NULL. Never NaN. */
static inline double error_of(const inspection *self, size_t index, double complex actual,
                              const double *product, bool signed_zeros) {
    const problem_operand *operand = self->operand;
    size_t components = self->problem->precision->components;
    result_demand demand = demand_at(operand, index);
    bool finite = element_is_finite(actual);
    if (demand == DEMAND_NOTHING || (demand != DEMAND_VALUE && !finite))
        return 0;
    if (demand == DEMAND_NOT_FINITE || (product && !finite))
        return INFINITY;
    double complex got = product ? element_get(product, components, index) : actual;
    double complex wanted =
        product ? self->problem->on_host.alpha * element_get(operand->input, components, index)
                : element_get(operand->expected, components, index);
    double error = distance(creal(got), creal(wanted), signed_zeros) +
                   distance(cimag(got), cimag(wanted), signed_zeros);
    return isnan(error) ? INFINITY : error;
}

/* Of one output. `product` and `signed_zeros` are for error_of. */
typedef struct {
    const double *product;
    bool signed_zeros;
    misses found[2];
    double worst_fraction;
} tally;

static void judge_run(const inspection *self, const storage_run *run, tally *so_far) {
    const problem_operand *operand = self->operand;
    for (size_t i = 0; i < run->count; i++) {
        size_t index = run->at.index + i * operand->storage.spacing;
        double complex actual = load(self, index);
        double error = error_of(self, index, actual, so_far->product, so_far->signed_zeros);
        if (error == 0)
            continue;
        bounds_set_tolerances(self->problem);
        if (isfinite(error) && error <= operand->tolerance[index]) {
            so_far->worst_fraction = MAX(so_far->worst_fraction, error / operand->tolerance[index]);
            continue;
        }
        misses *kind = &so_far->found[element_is_finite(actual) ? JUDGED_WRONG : JUDGED_NOT_FINITE];
        miss this_one = {storage_in_run(&operand->storage, run, i), actual, error};
        if (kind->count++ == 0)
            kind->first = kind->worst = this_one;
        else if (error > kind->worst.error)
            kind->worst = this_one;
    }
}

/* Each judged element gets back what it held before, so that only forbidden changes remain. */
static double judge_values(const inspection *self) {
    const problem_operand *operand = self->operand;
    const precision *type = self->problem->precision;
    g_autofree double *product =
        self->problem->reference->rule == RULE_SOLVE ? multiply_back(self) : NULL;
    tally all = {.product = product, .signed_zeros = judge_minds_signs_of_zeros(self->problem)};
    bool equal_is_right =
        !product && !all.signed_zeros && !operand->demands && !operand->storage.parameter->real;
    unsigned char *buffer = self->image + operand->guard_size;
    size_t total = 0;
    for (storage_run run = {0}; storage_next_run(&operand->storage, &run); total += run.count) {
        element_stretches where =
            element_stretches_of(type, run.at.index, run.count, operand->storage.spacing);
        if (!equal_is_right || !element_all_equal(type, buffer, operand->expected, where))
            judge_run(self, &run, &all);
        element_copy_all(type, buffer, operand->image + operand->guard_size, where);
    }
    report_misses(self, JUDGED_WRONG, &all.found[JUDGED_WRONG], total);
    report_misses(self, JUDGED_NOT_FINITE, &all.found[JUDGED_NOT_FINITE], total);
    return all.worst_fraction;
}

static double complex searched(const problem *self, size_t position) {
    const problem_operand *x = &self->operands[1];
    return element_get(x->input, self->precision->components,
                       x->storage.offset + position * x->storage.step);
}

size_t judge_expected_position(const problem *self) {
    g_assert(self->operands[0].expected);
    return (size_t)self->operands[0]
        .expected[self->operands[0].storage.offset * self->precision->components];
}

bool judge_accepts_position(const problem *self, size_t index) {
    if (index >= self->call.setting[SIZE_N])
        return false;
    double best = self->reference->rank(searched(self, judge_expected_position(self)));
    /* |re| + |im| is rounded once for each of the two elements compared. */
    double slack = self->precision->components == 2
                       ? bounds_gamma(2, bounds_unit(self->precision, self->arithmetic))
                       : 0;
    /* A device that flushes denormals sees each of them as 0. */
    double flushed = self->arithmetic.flushes_denormals && self->call.data == DATA_DENORMAL
                         ? ldexp(2 * (double)self->precision->components,
                                 precision_min_exponent(self->precision))
                         : 0;
    double rank = self->reference->rank(searched(self, index));
    if (rank == best && self->call.strict)
        return index == judge_expected_position(self);
    return rank == best || rank >= best - slack * fabs(best) - flushed;
}

static void judge_position(const inspection *self) {
    const problem *task = self->problem;
    size_t slot = self->operand->storage.offset, expected = judge_expected_position(task);
    uint32_t actual = 0;
    size_t start = self->operand->guard_size + slot * sizeof actual;
    memcpy(&actual, self->image + start, sizeof actual);
    memcpy(self->image + start, self->operand->image + start, sizeof actual);
    if (demand_at(self->operand, slot) == DEMAND_NOTHING || judge_accepts_position(task, actual))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "the index in %s is wrong\n  it should be %zu (x holds ",
                    operand_name(self), expected);
    case_append_number(text, task->precision, searched(task, expected));
    g_string_append_printf(text, " there) but is %u (", actual);
    if (actual < task->call.setting[SIZE_N]) {
        g_string_append(text, "x holds ");
        case_append_number(text, task->precision, searched(task, actual));
        g_string_append(text, " there)");
    } else {
        g_string_append(text, "past the end of x)");
    }
    self->report(JUDGED_WRONG, operand_name(self), text->str, self->context);
}

static bool refers_to(const storage *layout, ptrdiff_t index) {
    for (storage_cursor at = {0}; storage_next(layout, &at);)
        if ((ptrdiff_t)at.index == index)
            return true;
    return false;
}

/* Of the operands in this one's buffer, the one that has the element, or else an output. */
static const problem_operand *damaged_operand(const inspection *self, ptrdiff_t index) {
    const problem *task = self->problem;
    const problem_operand *output = self->operand;
    for (const problem_operand *each = task->operands; each < task->operands + task->operand_count;
         each++) {
        if (each->owner != self->operand->owner)
            continue;
        if (refers_to(&each->storage, index))
            return each;
        if (each->expected)
            output = each;
    }
    return output;
}

static const char *region_of(const storage *layout, ptrdiff_t index, bool computed) {
    if (index < 0)
        return "in the guard region before the buffer";
    if ((size_t)index >= layout->length)
        return "in the guard region after the operand";
    if ((size_t)index < layout->offset)
        return "before the offset";
    if (refers_to(layout, index))
        return computed ? "part of an input"
                        : "part of the operand, though the call was not to compute";
    return layout->parameter->kind == VECTOR ? "in a gap between elements"
                                             : "in padding or a part that is not referenced";
}

static void judge_untouched(const inspection *self, bool computed) {
    const problem_operand *operand = self->operand;
    if (memcmp(self->image, operand->image, operand->image_size) == 0)
        return;
    size_t size = operand->element_size, count = 0, first = 0;
    for (size_t start = 0; start < operand->image_size; start += size)
        if (memcmp(self->image + start, operand->image + start, size) != 0 && count++ == 0)
            first = start;
    ptrdiff_t index = ((ptrdiff_t)first - (ptrdiff_t)operand->guard_size) / (ptrdiff_t)size;
    const storage *damaged = &damaged_operand(self, index)->storage;
    g_autofree char *text = g_strdup_printf(
        "%zu element%s of %s_buffer changed that the call must not write\n  first: element %td, %s",
        count, count == 1 ? "" : "s", damaged->parameter->name,
        compaction_locate(operand->stretches, index), region_of(damaged, index, computed));
    self->report(JUDGED_OVERWRITTEN, damaged->parameter->name, text, self->context);
}

double judge_images(problem *self, unsigned char *const *images, bool computed,
                    judge_listener *report, void *context) {
    double worst_fraction = 0;
    for (size_t i = 0; i < self->operand_count; i++) {
        const problem_operand *operand = &self->operands[i];
        inspection one = {.problem = self,
                          .operand = operand,
                          .image = images[operand->owner],
                          .report = report,
                          .context = context};
        if (computed && operand->storage.parameter->kind == INDEX)
            judge_position(&one);
        else if (computed && operand->expected)
            worst_fraction = fmax(worst_fraction, judge_values(&one));
        if (sharing_is_last(&self->call, i))
            judge_untouched(&one, computed);
    }
    return worst_fraction;
}
