#include "blas_case.h"

#include "shapes.h"
#include "sharing.h"
#include "storage.h"

#include <string.h>

const char *const data_words[] = {[DATA_EXACT] = "exact",
                                  [DATA_FRACTIONS] = "fractions",
                                  [DATA_PROPORTIONAL] = "proportional",
                                  [DATA_UNREAD] = "unread",
                                  [DATA_HUGE] = "huge",
                                  [DATA_TINY] = "tiny",
                                  [DATA_WIDE] = "wide",
                                  [DATA_LARGE] = "large",
                                  [DATA_SMALL] = "small",
                                  [DATA_ZERO] = "zero",
                                  [DATA_ZERO_ROWS] = "zero_rows",
                                  [DATA_ZERO_COLUMNS] = "zero_columns",
                                  [DATA_SPARSE] = "sparse",
                                  [DATA_NEGATIVE_ZERO] = "negative_zero",
                                  [DATA_TIES] = "ties",
                                  [DATA_INFINITY] = "infinity",
                                  [DATA_NEGATIVE_INFINITY] = "negative_infinity",
                                  [DATA_DENORMAL] = "denormal",
                                  [DATA_KIND_COUNT] = NULL};
const char *const buffer_words[] = {"guarded", "tight", "bare", NULL};
const char *const event_words[] = {"null", "held", "out_of_order", "profiled", NULL};
const char *const break_words[] = {"none",   "zero", "short",    "null",
                                   "absent", "wrap", "negative", NULL};

const char *const array_words[] = {"plain", "views", "fortran", "flat", NULL};
const char *const result_words[] = {"usual",     "float16",    "float32", "float64",
                                    "complex64", "complex128", "uint16",  "uint32",
                                    "uint64",    "int32",      "int64",   NULL};

blas_case case_smallest(const function *called) {
    blas_case self = {.function = called, .alpha = 1, .beta = 1, .seed = CASE_DEFAULT_SEED};
    for (parameter_kind kind = LAYOUT; kind < SETTING_LIMIT; kind++)
        self.setting[kind] = parameter_minimum(kind);
    return self;
}

size_t *case_slot(blas_case *self, const argument *field) {
    placement *place = &self->placement[field->operand];
    switch (field->part) {
    case PART_OFFSET:
        return &place->offset;
    case PART_STEP:
        return &place->step_excess;
    case PART_STRIDE:
        return &place->stride_excess;
    default:
        return &self->setting[field->parameter->kind];
    }
}

double complex *case_scalar_slot(blas_case *self, const argument *field) {
    return field->parameter->kind == ALPHA ? &self->alpha : &self->beta;
}

size_t case_value(const blas_case *self, const argument *field) {
    switch (field->part) {
    case PART_OFFSET:
        return self->placement[field->operand].offset;
    case PART_STEP:
        return storage_of(self, field->operand).step;
    case PART_STRIDE:
        return storage_of(self, field->operand).stride;
    default:
        return self->setting[field->parameter->kind];
    }
}

bool case_set_step(blas_case *self, const argument *field, size_t value, GError **error) {
    size_t least = case_value(self, field);
    if (value >= least)
        *case_slot(self, field) = value - least;
    else if (field->part == PART_STRIDE && value > 0)
        self->placement[field->operand].short_stride = value;
    else if (field->part == PART_STRIDE && field->parameter->role == IN)
        *case_slot(self, field) = STRIDE_SHARED;
    else
        return fail(error, "%s must be at least %zu for these sizes, not %zu", field->name, least,
                    value);
    return case_check(self, error);
}

ptrdiff_t case_passed(const blas_case *self, const argument *field) {
    ptrdiff_t value = (ptrdiff_t)case_value(self, field);
    if (case_can_be_empty(field) && self->empty & 1U << field->parameter->kind)
        return 0;
    return field->part == PART_STEP && self->reversed & 1U << field->operand ? -value : value;
}

ptrdiff_t case_passed_broken(const blas_case *self, const argument *field) {
    if (!self->breakage || self->broken != field)
        return case_passed(self, field);
    if (self->breakage == BREAK_SHORT)
        return (ptrdiff_t)storage_of(self, field->operand).minimum_step - 1;
    return self->breakage == BREAK_ZERO ? 0 : -1;
}

bool case_can_be_empty(const argument *field) {
    return field->part == PART_SETTING && parameter_is_dimension(field->parameter->kind);
}

/* BLAS's routines on one vector do nothing, or are undefined, with a negative increment. */
bool case_can_be_reversed(const function *called, const argument *field) {
    size_t others = called->operand_count - 1 - (case_single_result(called) != NULL);
    return field->part == PART_STEP && field->parameter->kind == VECTOR && others > 0 &&
           called->routine->batching == SINGLE_CALL;
}

const parameter *case_single_result(const function *called) {
    const parameter *first = called->operands[0];
    return first->codes == 'S' && first->role == OUT ? first : NULL;
}

/* An empty sum is 0, so a reduction still gives a result, and a product still scales its output. */
bool case_does_nothing(const blas_case *self) {
    return self->empty & ~(1U << SIZE_K) && !case_single_result(self->function);
}

blas_case case_without_empty(const blas_case *self) {
    blas_case same = *self;
    same.empty = 0;
    if (self->empty & 1U << SIZE_K) {
        same.alpha = 0;
    } else if (self->empty && case_single_result(self->function)) {
        same.data = DATA_ZERO;
        same.data_in = NULL;
        same.data_at = 0;
    }
    return same;
}

bool case_may_be_refused(const blas_case *self) {
    return self->arrays == ARRAYS_VIEWS || self->arrays == ARRAYS_FORTRAN || self->result;
}

void case_set_scalar(blas_case *self, const argument *field, double complex value) {
    const precision *type = self->function->precision;
    bool is_complex = function_scalar_components(self->function, field) == 2;
    *case_scalar_slot(self, field) = CMPLX(precision_round(type, creal(value)),
                                           is_complex ? precision_round(type, cimag(value)) : 0);
}

size_t case_batches(const blas_case *self) {
    return self->function->routine->batching == SINGLE_CALL ? 1 : self->setting[BATCH_COUNT];
}

double complex case_scalar(const blas_case *self, parameter_kind which, size_t item) {
    /* Powers of two, so that the products need no rounding and zero stays zero. */
    static const double alpha_factors[] = {1, -2, -1, 2}, beta_factors[] = {1, 2, -1};
    if (self->function->routine->batching != BATCH_LISTED)
        item = 0;
    return which == ALPHA ? self->alpha * alpha_factors[item % G_N_ELEMENTS(alpha_factors)]
                          : self->beta * beta_factors[item % G_N_ELEMENTS(beta_factors)];
}

bool case_has_special_data(const blas_case *self, size_t operand) {
    const parameter *row = self->function->operands[operand];
    if (!data_is_special(self->data) || !(row->role & IN) ||
        (self->data_in && self->data_in != row))
        return false;
    if (self->data == DATA_TIES)
        return self->function->operands[0]->kind == INDEX;
    /* The single numbers of the rotations are flags and weights, or can at most be 0. */
    return row->codes != 'S' || (self->data == DATA_ZERO && row->role == IN_OUT);
}

static bool check_special_data(const blas_case *self, GError **error) {
    if (!data_is_special(self->data))
        return (!self->data_in && !self->data_at) ||
               fail(error, "data_in and data_at do not apply to data=%s", data_words[self->data]);
    for (size_t i = 0; i < self->function->operand_count; i++)
        if (case_has_special_data(self, i))
            return true;
    return fail(error, "data=%s does not apply to %s%s%s", data_words[self->data],
                self->data_in ? self->data_in->name : "", self->data_in ? " of " : "",
                self->function->name);
}

bool case_option_allowed(const function *called, const parameter *option, size_t value) {
    if (value > CONJUGATED || !parameter_option_type(option->kind)->words[value])
        return false;
    /* On real numbers the conjugate transpose is the transpose, so BLAS allows both. */
    return !option->allowed || called->precision->components == 1 ||
           strchr(option->allowed, "NTC"[value]);
}

bool case_argument_is_list(const blas_case *self, const argument *which) {
    return which->type == ARGUMENT_SCALARS || which->type == ARGUMENT_SIZES ||
           (which->type == ARGUMENT_SCALAR &&
            function_scalar_components(self->function, which) == 2);
}

/* A short array has one element, so the whole one must have more. */
static bool can_shorten_array(const blas_case *self, const argument *which) {
    return case_argument_is_list(self, which) &&
           (case_batches(self) > 1 ||
            (which->part == PART_SCALAR && function_scalar_components(self->function, which) == 2));
}

bool case_can_break(const blas_case *self, break_kind how, const argument *which) {
    bool is_size = which->type == ARGUMENT_SIZE && which->part == PART_SETTING;
    bool is_handle = which->part == PART_BUFFER || which->type == ARGUMENT_QUEUE;
    switch (how) {
    case BREAK_ZERO:
        return (is_size && parameter_minimum(which->parameter->kind) > 0) ||
               which->type == ARGUMENT_OPTION ||
               (which->part == PART_STEP && which->parameter->kind == VECTOR);
    case BREAK_SHORT:
        return which->type == ARGUMENT_BUFFER || can_shorten_array(self, which) ||
               (which->part == PART_STEP && which->parameter->kind != VECTOR);
    case BREAK_NULL:
        return is_handle;
    case BREAK_ABSENT:
        return is_handle || case_argument_is_list(self, which);
    case BREAK_WRAP:
        return which->part == PART_OFFSET;
    case BREAK_NEGATIVE:
        return is_size && parameter_is_dimension(which->parameter->kind);
    default:
        return false;
    }
}

static bool check_passing(const blas_case *self, GError **error) {
    if ((self->empty || self->reversed || self->arrays || self->result) &&
        (self->breakage || self->shared))
        return fail(error, "a size of 0, a negative increment, arrays and result cannot go with "
                           "break or shared");
    if (self->result && !case_single_result(self->function))
        return fail(error, "result does not apply to %s, which gives no single number",
                    self->function->name);
    return self->arrays != ARRAYS_FORTRAN ||
           (routine_parameter(self->function->routine, LAYOUT) &&
            self->setting[LAYOUT] == COLUMN_MAJOR) ||
           fail(error, "arrays=fortran needs a routine on matrices, and layout=col");
}

/* Bounds every product that a shape can form, so that none of them overflows. */
static bool sizes_are_moderate(const blas_case *self) {
    double product = 1;
    for (parameter_kind kind = SIZE_M; kind < SETTING_LIMIT; kind++)
        product *= (double)self->setting[kind] + (parameter_minimum(kind) == 0);
    for (size_t i = 0; i < self->function->operand_count; i++) {
        const placement *place = &self->placement[i];
        size_t gap =
            place->stride_excess == STRIDE_SHARED ? 0 : place->stride_excess + place->short_stride;
        if (MAX(place->offset, gap) > CASE_MAX_ELEMENTS ||
            product * (double)place->step_excess > 0x1p60 ||
            (double)case_batches(self) * (double)gap > 0x1p60)
            return false;
    }
    return product < 0x1p56;
}

bool case_check(const blas_case *self, GError **error) {
    const function *called = self->function;
    for (const parameter *each = called->routine->parameters; each->kind; each++) {
        if (each->kind >= SETTING_LIMIT)
            continue;
        size_t value = self->setting[each->kind];
        if (value < parameter_minimum(each->kind))
            return fail(error, "%s must be at least 1; break=zero:%s passes a zero",
                        parameter_name(each), parameter_name(each));
        if (parameter_is_option(each->kind) && !case_option_allowed(called, each, value))
            return fail(error, "BLAS does not allow this %s in %s", parameter_name(each),
                        called->name);
    }
    bool fits = sizes_are_moderate(self);
    for (size_t i = 0; fits && i < called->operand_count; i++) {
        storage layout = storage_of(self, i);
        fits = layout.extent <= CASE_MAX_ELEMENTS && layout.length <= CASE_MAX_ELEMENTS;
    }
    if (!fits)
        return fail(error, "an operand has more than the limit of 2^40 elements");
    if (shape_convolved(self).rows == 0 || shape_convolved(self).columns == 0)
        return fail(error, "the dilated kernel is larger than the padded image");
    if (self->breakage && !case_can_break(self, self->breakage, self->broken))
        return fail(error, "break=%s does not apply to %s", break_words[self->breakage],
                    self->broken->name);
    return check_special_data(self, error) && check_passing(self, error) &&
           sharing_check(self, error) && sharing_check_items(self, error);
}
