#include "matrix_view.h"

#include "storage.h"

matrix_view matrix_view_of(const operation *op, size_t operand, GPtrArray *kept) {
    storage layout = storage_of(op->call, operand);
    layout.offset = 0;
    layout.listed = false;
    size_t lines = layout.row_major ? layout.rows : layout.columns, *starts = g_new(size_t, lines);
    g_ptr_array_add(kept, starts);
    for (size_t line = 0; line < lines; line++)
        starts[line] =
            storage_index(&layout, layout.row_major ? line : 0, layout.row_major ? 0 : line);
    return (matrix_view){.values = op->operand[operand],
                         .parts = op->components,
                         .rows = layout.rows,
                         .columns = layout.columns,
                         .below = layout.below,
                         .above = layout.above,
                         .form = layout.parameter->form,
                         .by_rows = layout.row_major,
                         .unit_diagonal = layout.unit_diagonal,
                         .spacing = layout.spacing,
                         .starts = starts};
}

matrix_view matrix_view_transposed(matrix_view self, bool conjugated) {
    matrix_view turned = self;
    turned.rows = self.columns;
    turned.columns = self.rows;
    turned.below = self.above;
    turned.above = self.below;
    turned.by_rows = !self.by_rows;
    turned.conjugated = self.conjugated != conjugated;
    return turned;
}

matrix_view matrix_view_after(matrix_view self, const operation *op, parameter_kind option) {
    size_t how = op->setting[option];
    return how == NOT_TRANSPOSED ? self : matrix_view_transposed(self, how == CONJUGATED);
}

static column_range within(const matrix_view *self, size_t row, size_t below, size_t above) {
    size_t end = MIN(self->columns, row + above + 1);
    return (column_range){MIN(row > below ? row - below : 0, end), end};
}

column_range matrix_view_stored(const matrix_view *self, size_t row) {
    return within(self, row, self->below, self->above);
}

column_range matrix_view_filled(const matrix_view *self, size_t row) {
    size_t width = MAX(self->below, self->above);
    return self->form == SYMMETRIC || self->form == HERMITIAN ? within(self, row, width, width)
                                                              : matrix_view_stored(self, row);
}
