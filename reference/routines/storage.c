/* A line is a column of a column-major operand, or a row of a row-major one. Seen by lines, the two
   layouts are the same, with the diagonals below and above exchanged. */
#include "storage.h"

static size_t line_count(const storage *self) {
    return self->row_major ? self->rows : self->columns;
}

static size_t line_length(const storage *self) {
    return self->row_major ? self->columns : self->rows;
}

static void set_diagonals(storage *self, const size_t *setting) {
    bool banded = self->parameter->kind == BANDED;
    if (self->parameter->form == GENERAL) {
        self->below = banded ? setting[BAND_KL] : self->rows;
        self->above = banded ? setting[BAND_KU] : self->columns;
        return;
    }
    size_t width = banded ? setting[BAND_K] : self->rows;
    self->below = setting[TRIANGLE] == LOWER ? width : 0;
    self->above = setting[TRIANGLE] == UPPER ? width : 0;
    self->unit_diagonal = self->parameter->form == TRIANGULAR && setting[DIAGONAL] == UNIT;
}

storage storage_of(const blas_case *call, size_t operand) {
    const parameter *row = call->function->operands[operand];
    const placement *place = &call->placement[operand];
    shape size = row->shape(call);
    bool is_matrix = row->kind == MATRIX || row->kind == BANDED || row->kind == PACKED;
    storage self = {row,
                    size.rows,
                    size.columns,
                    .row_major = is_matrix && call->setting[LAYOUT] == ROW_MAJOR,
                    .listed = call->function->routine->batching == BATCH_LISTED,
                    .offset = place->offset};
    set_diagonals(&self, call->setting);

    self.minimum_step = row->kind == MATRIX   ? line_length(&self)
                        : row->kind == BANDED ? self.below + self.above + 1
                                              : 1;
    self.step = self.minimum_step + place->step_excess;
    self.spacing = row->kind == VECTOR ? self.step : 1;
    if (row->kind == PACKED)
        self.extent = self.rows * (self.rows + 1) / 2;
    else
        self.extent =
            ((is_matrix ? line_count(&self) : self.rows) - 1) * self.step + self.minimum_step;

    bool shared = place->stride_excess == STRIDE_SHARED;
    self.items = shared ? 1 : case_batches(call);
    self.stride = shared                ? 0
                  : place->short_stride ? place->short_stride
                                        : self.extent + place->stride_excess;
    self.length = self.offset + (self.items - 1) * self.stride + self.extent;
    return self;
}

double storage_total_elements(const blas_case *call) {
    double total = 0;
    for (size_t i = 0; i < call->function->operand_count; i++)
        total += (double)storage_of(call, i).length;
    return total;
}

size_t storage_last_index(const blas_case *call) {
    size_t length = 1;
    for (size_t i = 0; i < call->function->operand_count; i++)
        length = MAX(length, storage_of(call, i).length);
    return length - 1;
}

double storage_work(const blas_case *call) {
    double results = 0;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(call, i);
        if (layout.parameter->role & OUT)
            results = (double)layout.rows * (double)layout.columns * (double)layout.items;
    }
    return results * (double)MAX(call->function->routine->terms(call), 1);
}

size_t storage_item_offset(const storage *self, size_t item) {
    /* Backwards and rotated, so that neither the first nor the last offset is always an extreme. */
    size_t slot = self->listed ? (self->items + 1 - item % self->items) % self->items : item;
    return self->offset + slot * self->stride;
}

/* Sets the cursor to the stretch of its line that lies within the diagonals. */
static void enter_line(const storage *self, storage_cursor *at) {
    size_t before = self->row_major ? self->below : self->above;
    size_t after = self->row_major ? self->above : self->below;
    size_t line = at->line;
    at->next = line > before ? line - before : 0;
    at->end = MIN(line_length(self), line + after + 1);
    at->line_start = storage_item_offset(self, at->item);
    if (self->parameter->kind == MATRIX)
        at->line_start += line * self->step;
    else if (self->parameter->kind == BANDED)
        at->line_start += line * self->step + before - line;
    else if (self->parameter->kind == PACKED)
        at->line_start += before ? line * (line + 1) / 2 : line * (2 * self->rows - line - 1) / 2;
}

size_t storage_index(const storage *self, size_t row, size_t column) {
    storage_cursor at = {.line = self->row_major ? row : column};
    enter_line(self, &at);
    return at.line_start + (self->row_major ? column : row) * self->spacing;
}

bool storage_next_line(const storage *self, storage_cursor *at) {
    while (at->next >= at->end) {
        if (at->started && ++at->line == line_count(self)) {
            at->line = 0;
            if (++at->item == self->items)
                return false;
        }
        at->started = true;
        enter_line(self, at);
    }
    return true;
}

bool storage_next_run(const storage *self, storage_run *run) {
    storage_cursor *at = &run->at;
    if (!storage_next(self, at))
        return false;
    size_t first = at->next - 1;
    if (self->parameter->form == GENERAL || first > at->line)
        at->next = at->end;
    else if (first < at->line)
        at->next = MIN(at->end, at->line);
    run->count = at->next - first;
    return true;
}
