/* Where the elements of an operand lie in its buffer. All figures count elements. */
#pragma once

#include "blas_case.h"

typedef struct {
    const parameter *parameter;
    size_t rows, columns;
    /* The diagonals below and above the main one that BLAS refers to. */
    size_t below, above;
    bool unit_diagonal;
    bool row_major;
    bool listed; /* the items of a batch lie in another order than their numbers */
    size_t offset;
    size_t minimum_step, step;
    size_t spacing; /* between the elements of one line */
    size_t extent;  /* of one item, from its first to its last element */
    size_t items, stride;
    size_t length; /* of the smallest buffer that holds the operand */
} storage;

storage storage_of(const blas_case *call, size_t operand);

/* The highest index at which any operand of the call has an element. */
size_t storage_last_index(const blas_case *call);

/* The lengths of all the call's operands together, and roughly its multiply-adds. */
double storage_total_elements(const blas_case *call);
double storage_work(const blas_case *call);

/* Where one item of a batch begins. */
size_t storage_item_offset(const storage *self, size_t item);

/* Where an element of the first item lies. BLAS must refer to it. */
size_t storage_index(const storage *self, size_t row, size_t column);

/* Steps through the elements that BLAS refers to: start from {0}, and call until it is false. */
typedef struct {
    size_t item, row, column;
    size_t index;
    size_t line, next, end, line_start;
    bool started;
} storage_cursor;

/* For storage_next: moves to the next line that has elements, if there is one. */
bool storage_next_line(const storage *self, storage_cursor *at);

static inline bool storage_next(const storage *self, storage_cursor *at) {
    size_t along = 0;
    do {
        if (at->next >= at->end && !storage_next_line(self, at))
            return false;
        along = at->next++;
    } while (self->unit_diagonal && along == at->line);
    at->row = self->row_major ? at->line : along;
    at->column = self->row_major ? along : at->line;
    at->index = at->line_start + along * self->spacing;
    return true;
}

/* Steps through the same elements in the same order, but by runs of `count` that lie `spacing`
   apart in one line. `at` is the first. Unless the operand is general, each diagonal element is a
   run. */
typedef struct {
    storage_cursor at;
    size_t count;
} storage_run;

bool storage_next_run(const storage *self, storage_run *run);

/* One element of a run. */
static inline storage_cursor storage_in_run(const storage *self, const storage_run *run,
                                            size_t position) {
    storage_cursor at = run->at;
    at.row += self->row_major ? 0 : position;
    at.column += self->row_major ? position : 0;
    at.index += position * self->spacing;
    return at;
}
