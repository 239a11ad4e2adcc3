/* An operand as the matrix that it stands for, however it is stored. A vector is one column. */
#pragma once

#include "element.h"
#include "references.h"

typedef struct {
    double *values;
    size_t parts, rows, columns;
    size_t below, above; /* the diagonals that are stored */
    matrix_form form;
    bool by_rows, unit_diagonal, conjugated;
    size_t spacing;
    const size_t *starts; /* of each line */
} matrix_view;

/* `kept` gets what the view points to, for g_free. */
matrix_view matrix_view_of(const operation *op, size_t operand, GPtrArray *kept);

matrix_view matrix_view_transposed(matrix_view self, bool conjugated);

/* After the transposition that an option of the call asks for. */
matrix_view matrix_view_after(matrix_view self, const operation *op, parameter_kind option);

typedef struct {
    size_t first, end;
} column_range;

/* The columns of a row that are stored; and those that need not be 0. */
column_range matrix_view_stored(const matrix_view *self, size_t row);
column_range matrix_view_filled(const matrix_view *self, size_t row);

static inline size_t matrix_view_index(const matrix_view *self, size_t row, size_t column) {
    return self->by_rows ? self->starts[row] + column * self->spacing
                         : self->starts[column] + row * self->spacing;
}

static inline double complex matrix_view_at(const matrix_view *self, size_t row, size_t column) {
    if (row == column && self->unit_diagonal)
        return 1;
    bool mirrored = row > column + self->below || column > row + self->above;
    double complex value = element_get(self->values, self->parts,
                                       mirrored ? matrix_view_index(self, column, row)
                                                : matrix_view_index(self, row, column));
    if (self->form == HERMITIAN && row == column)
        return creal(value);
    return self->conjugated != (mirrored && self->form == HERMITIAN) ? conj(value) : value;
}

static inline void matrix_view_set(const matrix_view *self, size_t row, size_t column,
                                   double complex value) {
    element_set(self->values, self->parts, matrix_view_index(self, row, column),
                self->form == HERMITIAN && row == column ? creal(value) : value);
}
