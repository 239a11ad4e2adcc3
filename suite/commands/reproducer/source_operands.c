#include "case_text.h"
#include "compaction.h"
#include "element.h"
#include "judge.h"
#include "language.h"
#include "sharing.h"

static const precision *const doubles = &precisions[PRECISION_D];

static const char *name_of(const problem_operand *operand) {
    return operand->storage.parameter->name;
}

static void end_call(const source *self) {
    g_string_append_printf(self->code, ")%s", self->in->end_of_statement);
}

/* Starts the call of one of the template's helpers, with the operand as its first argument. */
static void begin_call(const source *self, int depth, const char *helper, const char *operand) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (; *helper; helper++)
        g_string_append_c(name, *helper == '_' && self->in->camel_case ? g_ascii_toupper(*++helper)
                                                                       : *helper);
    source_line(self, depth, "%s(%s%s", name->str, self->in->address_of, operand);
}

/* Lists `parts` numbers for each element of the buffer. The problem has every vector forwards, and
   one with a negative increment lies backwards. */
static void list_elements(const source *self, const problem_operand *operand, const precision *type,
                          double *numbers) {
    const storage *layout = &operand->storage;
    size_t parts = type->components;
    if (self->problem->call.reversed & 1U << (operand - self->problem->operands))
        for (size_t low = layout->offset, high = low + layout->extent - 1; low < high;
             low += layout->step, high -= layout->step) {
            double complex first = element_get(numbers, parts, low);
            element_set(numbers, parts, low, element_get(numbers, parts, high));
            element_set(numbers, parts, high, first);
        }
    source_numbers(self, type, numbers, operand->buffer_length * parts);
}

/* The bytes that CLBlast is given beyond the least that it needs. */
static const char *spare_bytes(const problem *task, case_part part, size_t operand,
                               size_t element_size) {
    const blas_case *call = &task->call;
    if (call->breakage == BREAK_SHORT && call->broken->part == part &&
        call->broken->operand == operand)
        return phrase("-%zu", element_size);
    return call->buffers == BUFFERS_GUARDED && part == PART_BUFFER ? "GUARD" : "0";
}

/* Moves a compacted operand into a buffer of its real size. */
static void spread_operand(const source *self, size_t position, const char *spare) {
    const blas_case *call = &self->problem->call;
    const problem_operand *operand = &self->problem->operands[position];
    g_autoptr(GArray) stretches =
        compaction_stretches(call, position, self->guard_size / operand->element_size);
    g_autofree double *numbers = g_new0(double, 3 * ((size_t)stretches->len + 1));
    for (size_t i = 0; i < stretches->len; i++) {
        const stretch *each = &g_array_index(stretches, stretch, i);
        numbers[3 * i] = (double)each->length;
        numbers[3 * i + 1] = (double)each->on_host;
        numbers[3 * i + 2] = (double)each->on_device;
    }
    begin_call(self, 0, "spread", name_of(operand));
    g_string_append_printf(self->code, ", %zu%s, %s, ", storage_of(call, position).length,
                           self->in->after_long_number, spare);
    source_numbers(self, doubles, numbers, 3 * (size_t)stretches->len + 1);
    end_call(self);
}

/* The values come from the image, so that NaNs and decoys stand where they stood in the test. */
static void upload_operand(const source *self, size_t position) {
    const problem_operand *operand = &self->problem->operands[position];
    const precision *type = self->problem->precision;
    if (operand->owner != position) {
        source_line(self, 0, "%s%s = %s%s ", self->in->declare, name_of(operand),
                    name_of(&self->problem->operands[operand->owner]), self->in->end_of_statement);
        source_append_pattern(self->code, self->in->comment, "", "the same buffer");
        return;
    }
    size_t count = operand->buffer_length * type->components;
    const char *spare = spare_bytes(self->problem, PART_BUFFER, position, operand->element_size);
    source_line(self, 0, "%s%s = upload(\"%s\", %zu, %zu, %s, ", self->in->declare,
                name_of(operand), name_of(operand), operand->buffer_length, operand->element_size,
                spare);
    if (operand->storage.parameter->role == OUT && !case_shares(&self->problem->call, position)) {
        g_string_append(self->code, self->in->null);
    } else {
        g_autofree double *values = g_new(double, count);
        for (size_t i = 0; i < count; i++)
            values[i] = element_load(type, operand->image + operand->guard_size, i);
        list_elements(self, operand, type, values);
    }
    end_call(self);
    if (operand->stretches)
        spread_operand(self, position, spare);
}

/* A call that needs no temporary buffer still gets one of one element. */
static void upload_temporary(const source *self) {
    const problem *task = self->problem;
    const function *query = task->call.function->size_query;
    size_t size = task->operands[0].element_size;
    const char *spare = spare_bytes(task, PART_TEMPORARY, 0, size);
    source_line(self, 0, "%s", self->in->declare_temp_size);
    source_line(self, 0, "need(");
    self->in->call(self, query);
    g_string_append_printf(self->code, ", \"%s\");", query->symbol);
    if (*spare == '-')
        source_line(self, 0,
                    "need(temp_size[0] > 0 ? 0 : -1, \"shortening a buffer that is not needed\");");
    source_line(
        self, 0,
        "%stemp = upload(\"temp\", temp_size[0] > 0 ? (%s)temp_size[0] / %zu : 1, %zu, %s, %s);",
        self->in->declare, self->in->length_type, size, size, spare, self->in->null);
}

void source_setup(const source *self) {
    g_autoptr(GPtrArray) overrides = case_overrides(&self->problem->call);
    for (guint i = 0; i < overrides->len; i++)
        self->in->override(self, overrides->pdata[i]);
    for (size_t i = 0; i < self->problem->operand_count; i++)
        upload_operand(self, i);
    if (self->problem->call.function->size_query)
        upload_temporary(self);
}

/* The oracle bounds a solve's residual r. The solution is then within |inverse of A| r, which the
   inverse of the comparison matrix bounds; the reference's own residual doubles that. */
static void bound_solution(const problem *task, double *bounds) {
    const problem_operand *triangle = &task->operands[0];
    size_t parts = task->precision->components;
    g_autofree double *comparison = g_new0(double, triangle->storage.length);
    for (storage_cursor at = {0}; storage_next(&triangle->storage, &at);) {
        double size = element_magnitude(element_get(triangle->input, parts, at.index));
        comparison[at.index] = at.row == at.column ? size / (double)parts : -size;
    }
    blas_case unscaled = task->on_host;
    unscaled.alpha = 1;
    reference_apply(task->reference->compute, &unscaled, (double *[]){comparison, bounds}, true);
    for (size_t i = 0; i < task->operands[1].storage.length; i++)
        bounds[i] *= 2;
}

/* Three digits are enough for a bound, provided that they are rounded up. */
static double shortened(double bound) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.3g", bound * 1.006), NULL);
}

static void append_bounds(const source *self, const problem_operand *operand) {
    size_t length = operand->buffer_length;
    g_autofree double *bounds =
        g_memdup2(operand->tolerance, operand->storage.length * sizeof(double));
    if (self->problem->reference->rule == RULE_SOLVE)
        bound_solution(self->problem, bounds);
    g_autofree double *shown = g_new0(double, length);
    bool exact = true;
    for (storage_cursor at = {0}; storage_next(&operand->storage, &at);) {
        shown[at.index] = shortened(bounds[at.index]);
        exact &= bounds[at.index] == 0;
    }
    if (exact) {
        g_string_append_printf(self->code, " %s", self->in->null);
        return;
    }
    source_line(self, 2, "%s", "");
    list_elements(self, operand, doubles, shown);
}

static void append_demands(const source *self, const problem_operand *operand) {
    g_autofree double *demands = g_new0(double, operand->buffer_length);
    for (size_t i = 0; operand->demands && i < operand->storage.length; i++)
        demands[i] = operand->demands[i];
    g_string_append_c(self->code, ',');
    source_line(self, 2, "%s", "");
    list_elements(self, operand, doubles, demands);
}

static void check_values(const source *self, const problem_operand *operand) {
    size_t parts = self->problem->precision->components, count = operand->buffer_length * parts;
    g_autofree double *expected = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        expected[i] = NAN;
    for (storage_cursor at = {0}; storage_next(&operand->storage, &at);) {
        bool has_value = !operand->demands || operand->demands[at.index] < DEMAND_NOT_FINITE;
        element_set(expected, parts, at.index,
                    has_value ? element_get(operand->expected, parts, at.index) : 0);
    }
    begin_call(self, 1, "check_values", name_of(operand));
    g_string_append_printf(self->code, ", %s, ", operand->storage.parameter->real ? "1" : "PARTS");
    list_elements(self, operand, &precisions[parts == 2 ? PRECISION_Z : PRECISION_D], expected);
    g_string_append_c(self->code, ',');
    append_bounds(self, operand);
    if (source_has_demands(self->problem))
        append_demands(self, operand);
    end_call(self);
}

static void check_index(const source *self, const problem_operand *operand) {
    size_t length = self->problem->call.setting[SIZE_N], count = 0;
    g_autofree double *right = g_new(double, length + 1);
    for (size_t i = 0; i < length; i++)
        if (judge_accepts_position(self->problem, i))
            right[count++] = (double)i;
    right[count] = -1;
    begin_call(self, 1, "check_index", name_of(operand));
    g_string_append_printf(self->code, ", %zu, ", operand->storage.offset);
    source_numbers(self, doubles, right, count + (self->in->open_numbers != NULL));
    end_call(self);
}

static void apply(const source *self, const char *helper, const char *operand) {
    begin_call(self, 1, helper, operand);
    end_call(self);
}

void source_checks(const source *self) {
    const problem *task = self->problem;
    bool computes = !task->call.breakage && !case_does_nothing(&task->call);
    for (const problem_operand *each = task->operands; each < task->operands + task->operand_count;
         each++) {
        size_t position = (size_t)(each - task->operands);
        if (each->owner == position)
            apply(self, "download", name_of(each));
        if (computes && each->storage.parameter->kind == INDEX)
            check_index(self, each);
        else if (computes && each->expected)
            check_values(self, each);
        if (sharing_is_last(&task->call, position))
            apply(self, "check_rest_unchanged", name_of(each));
    }
    if (task->call.function->size_query) {
        apply(self, "download", "temp");
        begin_call(self, 1, "allow_write", "temp");
        g_string_append(self->code, ", 0, temp.length");
        end_call(self);
        apply(self, "check_rest_unchanged", "temp");
    }
}
