/* Judges a captured call item by item. Of a large product it takes some rows and columns, which
   make a smaller product of the same kind. */
#include "capture.h"
#include "element.h"
#include "given_data.h"
#include "judge.h"

#include <string.h>

/* In multiply-adds. Only a convolution cannot be cut down to the first. */
#define ENOUGH_WORK 0x1p26
#define MOST_WORK 0x1p31
enum { LEAST_SAMPLED = 16, LEAST_ITEMS = 3, AXES = 2 };

static const parameter_kind axes[AXES] = {SIZE_M, SIZE_N};

typedef struct {
    const capture *whole;
    outcome *result;
    bool shows_data;
    /* One item, without gaps, and with only the sampled rows and columns. */
    blas_case part;
    GArray *positions[AXES]; /* size_t: those that are sampled along m and n, or NULL for all */
    /* For each operand: its storage in the capture, and the positions of its rows and columns. */
    storage layouts[MAX_OPERANDS];
    const GArray *rows[MAX_OPERANDS], *columns[MAX_OPERANDS];
    size_t item;
} sampling;

/* One from each of `wanted` equal stretches, and both ends. */
static GArray *spread(size_t count, size_t wanted, GRand *random) {
    GArray *chosen = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < wanted; i++) {
        size_t start = count * i / wanted, end = count * (i + 1) / wanted;
        size_t position = i == 0 ? 0
                          : i + 1 == wanted
                              ? count - 1
                              : start + (size_t)(g_rand_double(random) * (double)(end - start));
        g_array_append_val(chosen, position);
    }
    return chosen;
}

/* A dimension that is summed over must stay whole. */
static bool can_be_sampled(const blas_case *call, parameter_kind kind) {
    const routine *row = call->function->routine;
    blas_case longer = *call;
    longer.setting[kind]++;
    return routine_runs_kernel(row, "Xgemm") && routine_parameter(row, kind) &&
           row->terms(&longer) == row->terms(call);
}

static void follow_axis(sampling *self, size_t axis) {
    blas_case longer = self->part;
    longer.setting[axes[axis]]++;
    for (size_t i = 0; i < self->part.function->operand_count; i++) {
        storage before = storage_of(&self->part, i), after = storage_of(&longer, i);
        if (after.rows != before.rows)
            self->rows[i] = self->positions[axis];
        if (after.columns != before.columns)
            self->columns[i] = self->positions[axis];
    }
}

static void choose_part(sampling *self, GRand *random) {
    const blas_case *shape_of_item = &self->whole->call.shape;
    self->part = case_smallest(shape_of_item->function);
    memcpy(self->part.setting, shape_of_item->setting, sizeof self->part.setting);
    for (bool halved = true; halved && storage_work(&self->part) > ENOUGH_WORK;) {
        halved = false;
        for (size_t axis = 0; axis < AXES; axis++) {
            size_t *extent = &self->part.setting[axes[axis]];
            if (can_be_sampled(&self->part, axes[axis]) && *extent >= (size_t)2 * LEAST_SAMPLED) {
                *extent /= 2;
                halved = true;
            }
        }
    }
    for (size_t axis = 0; axis < AXES; axis++) {
        size_t all = shape_of_item->setting[axes[axis]], kept = self->part.setting[axes[axis]];
        self->positions[axis] = kept < all ? spread(all, kept, random) : NULL;
        if (kept < all)
            follow_axis(self, axis);
    }
    for (size_t i = 0; i < self->part.function->operand_count; i++)
        self->layouts[i] = real_call_storage(&self->whole->call, i);
}

static size_t position_in(const GArray *positions, size_t sampled) {
    return positions ? g_array_index(positions, size_t, sampled) : sampled;
}

/* Copies the elements of the part out of the capture. An operand without elements stands as one
   with a zero, which gives the same result. */
static void gather(const sampling *self, size_t operand, bool after, unsigned char *into) {
    const real_call *call = &self->whole->call;
    if (!real_call_uses(call, operand))
        return;
    storage layout = storage_of(&self->part, operand);
    size_t size = real_call_element_size(call, operand);
    const unsigned char *first =
        capture_element(self->whole, operand, real_call_offset(call, operand, self->item), after);
    for (storage_cursor at = {0}; storage_next(&layout, &at);) {
        size_t row = call->shape.reversed & 1U << operand
                         ? layout.rows - 1 - at.row
                         : position_in(self->rows[operand], at.row);
        memcpy(into + at.index * size,
               first + size * storage_index(&self->layouts[operand], row,
                                            position_in(self->columns[operand], at.column)),
               size);
    }
}

/* The first line of a finding counts the elements, and the others quote some. */
static void add_finding(judged_fault fault, const char *operand, const char *text, void *pointer) {
    const sampling *self = pointer;
    bool sampled = self->positions[0] || self->positions[1];
    g_autofree char *item = self->whole->call.items > 1
                                ? g_strdup_printf("in item %zu of the batch, ", self->item)
                                : NULL;
    outcome_fail(self->result, fault == JUDGED_WRONG ? FAILURE_VALUE : FAILURE_NAN, operand,
                 "%s%s%.*s", item ? item : "", sampled ? "in a sample of rows and columns, " : "",
                 (int)(self->shows_data ? strlen(text) : strcspn(text, "\n")), text);
}

static void note(const sampling *self, const char *name, json_t *value) {
    json_object_set_new(self->result->measured, name, value);
}

/* False if its data allows no verdict. */
static bool judge_item(sampling *self, arithmetic device) {
    const function *called = self->part.function;
    self->part.alpha = real_call_scalar(&self->whole->call, ALPHA, self->item);
    self->part.beta = real_call_scalar(&self->whole->call, BETA, self->item);
    g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free),
                         after = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < called->operand_count; i++) {
        g_ptr_array_add(before, g_malloc0_n(storage_of(&self->part, i).length,
                                            real_call_element_size(&self->whole->call, i)));
        gather(self, i, false, before->pdata[i]);
    }
    given_facts facts;
    g_autoptr(problem) task =
        given_data_problem(&self->part, device, (const void *const *)before->pdata, &facts);
    if (facts.not_finite)
        note(self, "not_finite", json_string(facts.not_finite));
    if (!task) {
        outcome_skip(self->result, "%s", facts.obstacle);
        return false;
    }
    for (size_t i = 0; i < called->operand_count; i++) {
        const problem_operand *operand = &task->operands[i];
        g_ptr_array_add(after, g_memdup2(operand->image, operand->image_size));
        if (operand->expected)
            gather(self, i, true, (unsigned char *)after->pdata[i] + operand->guard_size);
    }
    if (given_data_overflowed(task, (unsigned char *const *)after->pdata))
        note(self, "overflowed", json_true());
    note(self, "data", json_string(data_words[facts.kind]));
    self->result->error_fraction =
        fmax(self->result->error_fraction,
             judge_images(task, (unsigned char *const *)after->pdata, true, add_finding, self));
    return true;
}

/* Undoes, in the copy of `operand`, what the call was to write to `output`. */
static void restore_output(const capture *self, size_t operand, size_t output) {
    const real_call *call = &self->call;
    storage layout = real_call_storage(call, output);
    size_t size = real_call_element_size(call, output), length = self->plan->parts[operand].size,
           start = call->message->buffers[operand].origin + self->plan->parts[operand].origin;
    unsigned char *before = capture_bytes(self, operand, false),
                  *after = capture_bytes(self, operand, true);
    for (size_t item = 0; item < call->items; item++) {
        size_t first =
            call->message->buffers[output].origin + real_call_offset(call, output, item) * size;
        for (storage_cursor at = {0}; storage_next(&layout, &at);) {
            size_t from = MAX(first + at.index * size, start),
                   to = MIN(first + (at.index + 1) * size, start + length);
            if (from < to)
                memcpy(after + from - start, before + from - start, to - from);
        }
    }
}

static void judge_untouched(const capture *self, size_t operand, outcome *result) {
    const real_call *call = &self->call;
    for (size_t i = 0; i < call->function->operand_count; i++)
        if (call->function->operands[i]->role & OUT &&
            call->message->buffers[i].whole == call->message->buffers[operand].whole)
            restore_output(self, operand, i);
    const unsigned char *before = capture_bytes(self, operand, false),
                        *after = capture_bytes(self, operand, true);
    size_t size = real_call_element_size(call, operand), length = self->plan->parts[operand].size,
           count = 0, first = 0;
    if (memcmp(before, after, length) == 0)
        return;
    for (size_t at = 0; at < length; at += size)
        if (memcmp(before + at, after + at, size) != 0 && count++ == 0)
            first = (self->plan->parts[operand].origin + at) / size;
    const char *name = call->function->operands[operand]->name;
    outcome_fail(
        result, FAILURE_OVERWRITE, name,
        "%zu element%s of %s%s changed that the call must not write; the first is element %zu",
        count, count == 1 ? "" : "s", name, call->message->call.on_host ? "" : "_buffer", first);
}

void capture_judge(const capture *self, bool shows_data, outcome *result) {
    const seen_device *seen = &self->call.message->device;
    arithmetic device = opencl_arithmetic_of(seen->fp_config, seen->profile, seen->version,
                                             opencl_uses_mad(seen->vendor, seen->type));
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)self->plan->number);
    sampling sample = {.whole = self, .result = result, .shows_data = shows_data};
    result->measured = json_object();
    result->calls = 1;
    if (case_does_nothing(&self->call.shape))
        return;
    choose_part(&sample, random);
    double work = storage_work(&sample.part);
    size_t all = self->call.items,
           wanted = MIN(all, (size_t)fmax(LEAST_ITEMS, ENOUGH_WORK / fmax(work, 1 << 16)));
    g_autoptr(GArray) items = spread(all, wanted, random), rows = sample.positions[0],
                      columns = sample.positions[1];
    if (rows || columns || wanted < all)
        note(&sample, "sampled", json_true());
    bool judged = false;
    if (work > MOST_WORK)
        outcome_skip(result, "it is too large for the reference");
    for (guint i = 0; work <= MOST_WORK && i < items->len && result->findings->len == 0; i++) {
        sample.item = position_in(items, i);
        judged |= judge_item(&sample, device);
    }
    if (judged)
        g_clear_pointer(&result->skipped, g_free);
    for (size_t i = 0; i < self->call.function->operand_count; i++)
        judge_untouched(self, i, result);
}
