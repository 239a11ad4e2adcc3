/* The numeric aspects that are about the sizes of a problem. */
#pragma once

#include "case_builder.h"

/* An array of size_t: 1, 2, and both sides of each power of two that the tier reaches. */
GArray *sizes_edges(const case_builder *self);

void sizes_at_edges(case_builder *self);
void sizes_skinny(case_builder *self);
void sizes_aligned(case_builder *self);
void sizes_large(case_builder *self);
void sizes_at_thresholds(case_builder *self);

/* Multiples of `size`, and cases that miss each condition of a fast path alone. */
void sizes_aligned_around(case_builder *self, size_t size);

/* A product of one tile whose sum spans many more: for matrices, so many that the padded operands
 * need indices past 16 bits. */
void sizes_deep(case_builder *self, size_t tile);
