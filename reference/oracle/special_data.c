#include "special_data.h"

#include "element.h"
#include "sharing.h"

enum { ZERO_LINE_PERIOD = 3, SPARSE_PERIOD = 8, TIED_ELEMENTS = 3 };

static size_t count_elements(const storage *layout) {
    size_t count = 0;
    for (storage_cursor at = {0}; storage_next(layout, &at);)
        count++;
    return count;
}

static bool is_real_diagonal(const storage *layout, const storage_cursor *at) {
    return layout->parameter->form == HERMITIAN && at->row == at->column;
}

/* Complex MAX and MIN are judged only on numbers with equal, positive parts. */
static void keep_searchable(const problem *self, double *element) {
    if (self->reference->rank && self->reference->constrain && self->precision->components == 2)
        element[0] = element[1] = fmax(fabs(element[0]), fabs(element[1]));
}

static bool becomes_zero(const blas_case *call, const storage_cursor *at, bool is_chosen,
                         twister *random) {
    switch (call->data) {
    case DATA_ZERO_ROWS:
        return at->row % ZERO_LINE_PERIOD == call->data_at % ZERO_LINE_PERIOD;
    case DATA_ZERO_COLUMNS:
        return at->column % ZERO_LINE_PERIOD == call->data_at % ZERO_LINE_PERIOD;
    case DATA_SPARSE:
        return !is_chosen && twister_range(random, 0, SPARSE_PERIOD) != 0;
    default:
        return call->data == DATA_ZERO;
    }
}

static void put_zeros(const problem *self, problem_operand *operand, twister *random) {
    const blas_case *call = &self->call;
    const storage *layout = &operand->storage;
    size_t components = self->precision->components, ordinal = 0;
    size_t chosen = MIN(call->data_at, count_elements(layout) - 1);
    bool solved = self->reference->rule == RULE_SOLVE && layout->parameter->form == TRIANGULAR;
    for (storage_cursor at = {0}; storage_next(layout, &at); ordinal++) {
        if (solved && at.row == at.column)
            continue;
        if (becomes_zero(call, &at, ordinal == chosen, random))
            element_set(operand->input, components, at.index, 0);
        else if (call->data == DATA_NEGATIVE_ZERO && ordinal % 2 == call->data_at % 2)
            element_set(operand->input, components, at.index,
                        CMPLX(-0.0, is_real_diagonal(layout, &at) ? 0.0 : -0.0));
    }
}

/* Copies the extreme to a few places from `data_at` on, with another sign where that still ties.
   What lies before them loses, so that an answer of 0 is not right by luck. */
static void put_ties(const problem *self, problem_operand *x) {
    double (*rank)(double complex) = self->reference->rank;
    size_t components = self->precision->components, count = x->storage.rows;
    double complex best = element_get(x->input, components, x->storage.offset);
    for (storage_cursor at = {0}; storage_next(&x->storage, &at);)
        if (rank(element_get(x->input, components, at.index)) > rank(best))
            best = element_get(x->input, components, at.index);
    best = rank(2 * best) > rank(best) ? 2 * best : best / 2;
    size_t first = MIN(self->call.data_at, count > 1 ? count - 2 : 0);
    for (size_t i = 0; i < TIED_ELEMENTS; i++) {
        size_t position = first + i * (count - 1 - first) / (TIED_ELEMENTS - 1);
        element_set(x->input, components, x->storage.offset + position * x->storage.step,
                    i % 2 && rank(-best) == rank(best) ? -best : best);
    }
}

/* A search is judged on the infinity itself. Elsewhere the reference gets a 0 in its place. */
static void put_infinity(problem *self, size_t position) {
    problem_operand *operand = &self->operands[position];
    size_t components = self->precision->components, count = count_elements(&operand->storage);
    if (count == 0)
        return;
    size_t number = MIN(self->call.data_at, count * components - 1);
    storage_cursor at = {0};
    for (size_t i = 0; i <= number / components; i++)
        storage_next(&operand->storage, &at);
    size_t part = is_real_diagonal(&operand->storage, &at) ? 0 : number % components;
    double value = self->call.data == DATA_INFINITY ? INFINITY : -INFINITY;
    double *element = operand->input + at.index * components;
    if (self->reference->rule == RULE_POSITION) {
        element[part] = value;
        keep_searchable(self, element);
        return;
    }
    /* The diagonal of a solve must not become 0. */
    if (self->reference->rule != RULE_SOLVE || operand->storage.parameter->role != IN)
        element[part] = 0;
    self->infinity = (infinite_input){.value = value, .operand = position, .at = at, .part = part};
}

void special_data_apply(problem *self, twister *random) {
    data_kind data = self->call.data;
    for (size_t i = 0; i < self->operand_count; i++) {
        if (!case_has_special_data(&self->call, i))
            continue;
        if (data_is_infinite(data) && self->infinity.value == 0)
            put_infinity(self, i);
        else if (data == DATA_TIES)
            put_ties(self, &self->operands[i]);
        else if (!data_is_infinite(data) && data != DATA_DENORMAL)
            put_zeros(self, &self->operands[i], random);
    }
}

/* Takes the values that the buffer has so far, and gives it the others. */
static void merge(const problem *self, const storage *layout, double *values, double *buffer,
                  bool *filled) {
    size_t components = self->precision->components;
    for (storage_cursor at = {0}; storage_next(layout, &at);) {
        if (!filled[at.index])
            element_set(buffer, components, at.index, element_get(values, components, at.index));
        filled[at.index] = true;
        double complex value = element_get(buffer, components, at.index);
        element_set(values, components, at.index,
                    is_real_diagonal(layout, &at) ? creal(value) : value);
    }
}

void special_data_unify(const problem *self, double *const *values) {
    const blas_case *call = &self->call;
    if (!call->shared)
        return;
    size_t length = sharing_length(call, (size_t)g_bit_nth_lsf(call->shared, -1));
    g_autofree double *buffer = g_new0(double, length * self->precision->components);
    g_autofree bool *filled = g_new0(bool, length);
    /* The operands with the special data go first, so that it is not lost. */
    for (int special = 1; special >= 0; special--)
        for (size_t i = 0; i < self->operand_count; i++)
            if (case_shares(call, i) && call->function->operands[i]->role == IN &&
                case_has_special_data(call, i) == special)
                merge(self, &self->operands[i].storage, values[i], buffer, filled);
}
