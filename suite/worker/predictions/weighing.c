#include "weighing.h"

#include "predictions.h"

#include <math.h>

static prediction *const predictions[PREDICTION_COUNT] = {
    [PREDICT_VIEWS_IGNORED] = predict_views_ignored,
    [PREDICT_LAYOUT_IGNORED] = predict_layout_ignored,
    [PREDICT_CONJUGATION_IGNORED] = predict_conjugation_ignored,
    [PREDICT_ITEMS_TAKEN_AS_ADJACENT] = predict_items_taken_as_adjacent,
    [PREDICT_IMAGINARY_PARTS_IGNORED] = predict_imaginary_parts_ignored,
    [PREDICT_SCALARS_READ_AS_FLOATS] = predict_scalars_read_as_floats,
    [PREDICT_FAR_TILES_SKIPPED] = predict_far_tiles_skipped,
    [PREDICT_PIXELS_SHIFTED] = predict_pixels_shifted,
    [PREDICT_WORK_GROUP_OVERRUNS] = predict_work_group_overruns,
    [PREDICT_GAPS_COPIED_BACK] = predict_gaps_copied_back,
    [PREDICT_DIAGONAL_MADE_REAL] = predict_diagonal_made_real,
    [PREDICT_PARTS_ADDED] = predict_parts_added,
    [PREDICT_REAL_PART_ONLY] = predict_real_part_only,
    [PREDICT_SUMMED_IN_SINGLE] = predict_summed_in_single,
    [PREDICT_SCALARS_DIVIDED] = predict_scalars_divided,
    [PREDICT_SQUARES_OVERFLOW] = predict_squares_overflow,
    [PREDICT_SQUARES_UNDERFLOW] = predict_squares_underflow,
    [PREDICT_OLD_OUTPUT_MULTIPLIED] = predict_old_output_multiplied,
    [PREDICT_INPUTS_MULTIPLIED] = predict_inputs_multiplied,
    [PREDICT_INFINITY_LOST] = predict_infinity_lost,
    [PREDICT_ANY_TIED_POSITION] = predict_any_tied_position,
    [PREDICT_UPPER_HALF_LEFT] = predict_upper_half_left,
    [PREDICT_POSITION_IN_BUFFER] = predict_position_in_buffer,
    [PREDICT_FIRST_POSITION] = predict_first_position,
    [PREDICT_FIRST_POSITION_IF_BEYOND] = predict_first_position_if_beyond,
    [PREDICT_OUTPUTS_WRITTEN] = predict_outputs_written,
    [PREDICT_ADDEND_IGNORED] = predict_addend_ignored,
};

/* Faults are told apart by their operand, and by whether they are in a result or beside it. */
typedef struct {
    const problem *task;
    outcome *result; /* or NULL */
    unsigned seen;
    char *first_text;
} fault_set;

static unsigned fault_bit(const problem *task, const char *operand, bool beside) {
    size_t position = 0;
    while (!g_str_equal(task->call.function->operands[position]->name, operand))
        position++;
    return 1U << (2 * position + beside);
}

static void add_fault(judged_fault fault, const char *operand, const char *text, void *pointer) {
    static const failure_kind kinds[] = {[JUDGED_WRONG] = FAILURE_VALUE,
                                         [JUDGED_NOT_FINITE] = FAILURE_NAN,
                                         [JUDGED_OVERWRITTEN] = FAILURE_OVERWRITE};
    fault_set *self = pointer;
    self->seen |= fault_bit(self->task, operand, fault == JUDGED_OVERWRITTEN);
    if (self->result)
        outcome_fail(self->result, kinds[fault], operand, "%s", text);
    else if (!self->first_text)
        self->first_text = g_strdup(text);
}

typedef struct {
    case_facts facts;
    outcome *result;
    /* The call's findings begin at `first`, and those of the judge at `judged`. */
    guint first, judged;
    unsigned faults;
} weighing;

/* A forecast explains a finding that it does away with, unless it finds a fault of another kind. */
static void weigh(weighing *self, const forecast *one, uint32_t used) {
    bool alone = (used & (used - 1)) == 0, sound = self->first == self->result->findings->len;
    fault_set left = {one->problem};
    if (!sound || !one->spared)
        forecast_judge(one, add_fault, &left);
    g_autofree char *contrary = left.first_text;
    if (alone && (one->spared || left.seen != self->faults))
        self->result->foreseen |= used;
    for (guint i = self->first; i < self->result->findings->len; i++) {
        finding *each = self->result->findings->pdata[i];
        if (!each->explanations)
            continue;
        bool gone = i < self->judged ? one->strays > 0
                                     : !(left.seen & fault_bit(one->problem, each->subject,
                                                               each->kind == FAILURE_OVERWRITE));
        /* The judge's words on an index are about the one that the forecast has put back. */
        bool in_words = i >= self->judged && one->problem->reference->rule != RULE_POSITION;
        explanation added = {used, gone && !(left.seen & ~self->faults)};
        added.contrary = !added.holds && in_words ? g_strdup(contrary) : NULL;
        g_array_append_val(each->explanations, added);
    }
}

/* Those of the predictions from `id` on that touch the call, each on top of `base`. */
static void foresee(weighing *self, const forecast *base, prediction_id id, forecast *each) {
    for (; id < PREDICTION_COUNT; id++) {
        each[id] = forecast_after(base);
        if (base->computed || id == PREDICT_OUTPUTS_WRITTEN)
            predictions[id](&each[id], &self->facts);
    }
}

/* Several defects can meet in one call, so a wrong result is held against every combination. */
// NOLINTNEXTLINE(misc-no-recursion): each level takes only later predictions
static void weigh_all(weighing *self, forecast *each, uint32_t used) {
    for (prediction_id id = 1; id < PREDICTION_COUNT; id++) {
        if (!each[id].edited)
            continue;
        weigh(self, &each[id], used | 1U << id);
        if (self->faults) {
            forecast later[PREDICTION_COUNT] = {0};
            foresee(self, &each[id], id + 1, later);
            weigh_all(self, later, used | 1U << id);
        }
        forecast_clear(&each[id]);
    }
}

void weighing_judge(problem *task, unsigned char *const *images, bool computed, guint first,
                    outcome *result) {
    weighing self = {.facts = {.call = &task->call, .result = result},
                     .result = result,
                     .first = first,
                     .judged = result->findings->len};
    forecast actual = {.problem = task, .computed = computed}, each[PREDICTION_COUNT] = {0};
    for (size_t i = 0; i < task->operand_count; i++)
        actual.images[i] = images[i];
    foresee(&self, &actual, 1, each);
    fault_set found = {task, result};
    result->error_fraction =
        fmax(result->error_fraction, judge_images(task, images, computed, add_fault, &found));
    self.faults = found.seen;
    for (guint i = first; i < result->findings->len; i++)
        if (((finding *)result->findings->pdata[i])->kind <= FAILURE_OVERWRITE)
            finding_begin_explanations(result->findings->pdata[i]);
    weigh_all(&self, each, 0);
    case_facts_clear(&self.facts);
}
