#include "case_text.h"
#include "compaction.h"
#include "element.h"
#include "judge.h"
#include "sharing.h"
#include "source.h"

static const precision *const doubles = &precisions[PRECISION_D];

static const char *name_of(const problem_operand *operand) {
    return operand->storage.parameter->name;
}

/* The bytes that CLBlast is given beyond the least that it needs. */
static char *spare_bytes(const problem *task, case_part part, size_t operand, size_t element_size) {
    const blas_case *call = &task->call;
    if (call->breakage == BREAK_SHORT && call->broken->part == part &&
        call->broken->operand == operand)
        return g_strdup_printf("-%zu", element_size);
    return g_strdup(call->buffers == BUFFERS_GUARDED && part == PART_BUFFER ? "GUARD" : "0");
}

/* Moves a compacted operand into a buffer of its real size. */
static void spread_operand(const source *self, size_t position, const char *spare) {
    const blas_case *call = &self->problem->call;
    const problem_operand *operand = &self->problem->operands[position];
    g_autoptr(GArray) stretches =
        compaction_stretches(call, position, source_guard_size(call) / operand->element_size);
    g_autofree double *numbers = g_new0(double, 3 * ((size_t)stretches->len + 1));
    for (size_t i = 0; i < stretches->len; i++) {
        const stretch *each = &g_array_index(stretches, stretch, i);
        numbers[3 * i] = (double)each->length;
        numbers[3 * i + 1] = (double)each->on_host;
        numbers[3 * i + 2] = (double)each->on_device;
    }
    source_line(self, 0, "spread(%s%s, %zuL, %s, ", source_pick(self, "&", ""), name_of(operand),
                storage_of(call, position).length, spare);
    source_numbers(self, doubles, numbers, 3 * (size_t)stretches->len + 1);
    g_string_append(self->code, ");");
}

/* The values come from the image, so that NaNs and decoys stand where they stood in the test. */
static void upload_operand(const source *self, size_t position) {
    const problem_operand *operand = &self->problem->operands[position];
    const precision *type = self->problem->precision;
    if (operand->owner != position) {
        source_line(self, 0, "%s %s = %s; /* the same buffer */",
                    source_pick(self, "operand", "Operand"), name_of(operand),
                    name_of(&self->problem->operands[operand->owner]));
        return;
    }
    size_t count = operand->buffer_length * type->components;
    g_autofree char *spare =
        spare_bytes(self->problem, PART_BUFFER, position, operand->element_size);
    source_line(self, 0, "%s %s = upload(\"%s\", %zu, %zu, %s, ",
                source_pick(self, "operand", "Operand"), name_of(operand), name_of(operand),
                operand->buffer_length, operand->element_size, spare);
    if (operand->storage.parameter->role == OUT && !case_shares(&self->problem->call, position)) {
        g_string_append(self->code, source_pick(self, "NULL", "null"));
    } else {
        g_autofree double *values = g_new(double, count);
        for (size_t i = 0; i < count; i++)
            values[i] = element_load(type, operand->image + operand->guard_size, i);
        source_numbers(self, type, values, count);
    }
    g_string_append(self->code, ");");
    if (operand->stretches)
        spread_operand(self, position, spare);
}

static void override(const source *self, const case_override *one) {
    const precision *type = self->problem->precision;
    source_line(self, 0, "need(%sCLBlastOverrideParameters(device, \"%s\", %s%d, %u,",
                source_pick(self, "", "CLBlast."), one->kernel,
                source_pick(self, "(CLBlastPrecision)", ""), type->code, one->names->len);
    source_line(self, 2, "%s", source_pick(self, "(const char *[]){", "new String[] {"));
    for (guint i = 0; i < one->names->len; i++) {
        g_autofree char *quoted = g_strdup_printf("\"%s\"", (char *)one->names->pdata[i]);
        source_item(self, i ? "," : "", quoted);
    }
    g_string_append(self->code, "},");
    source_line(self, 2, "%s", source_pick(self, "(size_t[]){", "new long[] {"));
    for (guint i = 0; i < one->values->len; i++) {
        g_autofree char *number = g_strdup_printf("%zu", g_array_index(one->values, size_t, i));
        source_item(self, i ? "," : "", number);
    }
    g_string_append(self->code, "}), \"CLBlastOverrideParameters\");");
}

/* A call that needs no temporary buffer still gets one of one element. */
static void upload_temporary(const source *self) {
    const problem *task = self->problem;
    const function *query = task->call.function->size_query;
    size_t size = task->operands[0].element_size;
    g_autofree char *spare = spare_bytes(task, PART_TEMPORARY, 0, size);
    source_line(self, 0, "%s temp_size%s = {0};", source_pick(self, "size_t", "long[]"),
                source_pick(self, "[1]", ""));
    source_line(self, 0, "need(");
    source_call(self, query);
    g_string_append_printf(self->code, ", \"%s\");", query->symbol);
    if (*spare == '-')
        source_line(self, 0,
                    "need(temp_size[0] ? 0 : -1, \"shortening a buffer that is not needed\");");
    source_line(
        self, 0,
        "%s temp = upload(\"temp\", temp_size[0] > 0 ? (%s)temp_size[0] / %zu : 1, %zu, %s, %s);",
        source_pick(self, "operand", "Operand"), source_pick(self, "long", "int"), size, size,
        spare, source_pick(self, "NULL", "null"));
}

void source_setup(const source *self) {
    g_autoptr(GPtrArray) overrides = case_overrides(&self->problem->call);
    for (guint i = 0; i < overrides->len; i++)
        override(self, overrides->pdata[i]);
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
        g_string_append(self->code, source_pick(self, " NULL", " null"));
        return;
    }
    source_line(self, 2, "%s", "");
    source_numbers(self, doubles, shown, length);
}

static void append_demands(const source *self, const problem_operand *operand) {
    g_autofree double *demands = g_new0(double, operand->buffer_length);
    for (size_t i = 0; operand->demands && i < operand->storage.length; i++)
        demands[i] = operand->demands[i];
    g_string_append_c(self->code, ',');
    source_line(self, 2, "%s", "");
    source_numbers(self, doubles, demands, operand->buffer_length);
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
    source_line(self, 1, "%s%s, %s, ", source_pick(self, "check_values(&", "checkValues("),
                name_of(operand), operand->storage.parameter->real ? "1" : "PARTS");
    source_numbers(self, doubles, expected, count);
    g_string_append_c(self->code, ',');
    append_bounds(self, operand);
    if (source_has_demands(self->problem))
        append_demands(self, operand);
    g_string_append(self->code, ");");
}

static void check_index(const source *self, const problem_operand *operand) {
    size_t length = self->problem->call.setting[SIZE_N], count = 0;
    g_autofree double *right = g_new(double, length + 1);
    for (size_t i = 0; i < length; i++)
        if (judge_accepts_position(self->problem, i))
            right[count++] = (double)i;
    right[count] = -1;
    source_line(self, 1, "%s%s, %zu, ", source_pick(self, "check_index(&", "checkIndex("),
                name_of(operand), operand->storage.offset);
    source_numbers(self, doubles, right, count + !self->java);
    g_string_append(self->code, ");");
}

static void apply(const source *self, const char *c, const char *java, const char *operand) {
    source_line(self, 1, "%s(%s%s);", source_pick(self, c, java), source_pick(self, "&", ""),
                operand);
}

void source_checks(const source *self) {
    const problem *task = self->problem;
    for (const problem_operand *each = task->operands; each < task->operands + task->operand_count;
         each++) {
        size_t position = (size_t)(each - task->operands);
        if (each->owner == position)
            apply(self, "download", "download", name_of(each));
        if (!task->call.breakage && each->storage.parameter->kind == INDEX)
            check_index(self, each);
        else if (!task->call.breakage && each->expected)
            check_values(self, each);
        if (sharing_is_last(&task->call, position))
            apply(self, "check_rest_unchanged", "checkRestUnchanged", name_of(each));
    }
    if (task->call.function->size_query) {
        apply(self, "download", "download", "temp");
        source_line(self, 1, "%s, 0, temp.length);",
                    source_pick(self, "allow_write(&temp", "allowWrite(temp"));
        apply(self, "check_rest_unchanged", "checkRestUnchanged", "temp");
    }
}
