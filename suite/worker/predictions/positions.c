/* Defects of the index that a search returns. */
#include "element.h"
#include "given_data.h"
#include "predictions.h"

/* No position, and so wrong in any case. */
#define NOWHERE UINT32_MAX

static bool is_search(const forecast *self) {
    return self->problem->reference->rule == RULE_POSITION;
}

static uint32_t *returned_index(forecast *self) {
    size_t offset = forecast_edit(self)->operands[0].storage.offset;
    return (uint32_t *)forecast_result(self, 0) + offset;
}

PREDICTION(any_tied_position) {
    if (!is_search(self) || !self->problem->call.strict)
        return;
    forecast_edit(self)->call.strict = false;
    self->spared++;
}

/* The caller sets the highest bit if the upper half of a wide index is not 0. */
PREDICTION(upper_half_left) {
    if (is_search(self) && g_str_equal(result_words[self->problem->call.result], "uint64"))
        *returned_index(self) ^= UINT32_C(1) << 31;
}

PREDICTION(position_in_buffer) {
    if (!is_search(self))
        return;
    storage x = storage_of(&self->problem->call, 1);
    if (x.offset == 0 && x.step == 1)
        return;
    uint32_t *index = returned_index(self), past_offset = *index - (uint32_t)x.offset;
    *index = past_offset % x.step ? NOWHERE : (uint32_t)(past_offset / x.step);
}

PREDICTION(first_position) {
    if (!is_search(self) || self->problem->call.setting[SIZE_N] == 1)
        return;
    uint32_t *index = returned_index(self);
    *index = *index == 0 ? (uint32_t)judge_expected_position(self->problem) : NOWHERE;
}

PREDICTION(first_position_if_beyond) {
    const problem *task = self->problem;
    const problem_operand *x = &task->operands[1];
    for (storage_cursor at = {0}; is_search(self) && storage_next(&x->storage, &at);) {
        double complex value = element_get(x->input, task->precision->components, at.index);
        if (task->reference->rank(value) > 0 || element_magnitude(value) < BEYOND_SEARCHES)
            return;
    }
    predict_first_position(self, facts);
}
