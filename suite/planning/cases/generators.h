/* What the files that generate cases use of each other. */
#pragma once

#include "case_builder.h"

/* An array of size_t: 1, 2, and both sides of each power of two that the tier reaches. */
GArray *sizes_edges(const case_builder *self);

/* Sets each dimension to one of those. */
void sizes_draw_edges(case_builder *self, blas_case *call);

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

/* Adds the case in buffers of its own. One whose size is a multiple of a CPU device's alignment
 * ends at a guard page, any other starts at one, and one of whole pages does both. */
void buffers_add_bare(case_builder *self, blas_case call);

/* The same, with each offset raised until the operand's last element lies against the page. */
void buffers_add_against_guard_pages(case_builder *self, blas_case call);

/* Whether the function is a search among complex numbers. */
bool data_ranks_complex(const case_builder *self);

/* A few cases with each kind of data, for an aspect that sends a routine to other kernels. */
void data_in_brief(case_builder *self);

/* The numeric aspects with zeros, ties, infinities, denormals and scalars of every magnitude. */
void special_zeros(case_builder *self);
void special_ties(case_builder *self);
void special_infinity(case_builder *self);
void special_denormals(case_builder *self);
void special_magnitudes(case_builder *self);

bool special_can_be_infinite(const function *called, size_t operand);
bool special_can_be_zero(const function *called);

/* Each special kind of data in each operand, in calls that `next` supplies. */
void special_each_kind(case_builder *self, blas_case (*next)(void *context, data_kind),
                       void *context);

/* As far from 1 as a scalar can be while data with fractions can still make up for it. */
int special_extreme_exponent(const precision *type);

/* Makes the scalar that many powers of two larger. */
void special_scale_scalar(blas_case *call, const argument *field, int exponent);

/* A case or two of each. */
void special_in_brief(case_builder *self);

/* The numeric aspects that put operands together in one buffer, or very far into their own. */
void placement_shared(case_builder *self);

/* One case with the same operand twice, and one with all operands in one buffer. */
void placement_shared_in_brief(case_builder *self);

/* Adds the case with some operands in one buffer. False if it has no two that can be. */
bool placement_add_shared_at_random(case_builder *self, blas_case call);

void placement_far(case_builder *self);

/* What one work-group takes of m, n and k. */
typedef struct {
    size_t m, n, k;
} tile_size;

tile_size tiles_of_tuning(const struct tuning_set *set);

/* Gives the call those sizes, as far as it has them. */
void tiles_set_extents(blas_case *call, tile_size size);

/* An array of tile_size: the device's for each of the function's kernels, the most general first.
   With `tiled`, that of the tiled GEMM kernel. */
GArray *tiles_of_function(const case_builder *self, bool tiled);

/* Their sizes follow from the parameters that the kernels really have. The last has no name. */
extern const aspect tile_aspects[];

/* Cases that span several of the set's tiles in each direction, whole and ragged. */
void tiles_of_set(case_builder *self, const struct tuning_set *set);

/* For a tuner's file, whether those are all the cases that the function gets. A sweep of every
   option would take minutes for each product besides the kernel's sample. */
bool tiles_suffice(const case_builder *self, const struct tuning_set *set);
