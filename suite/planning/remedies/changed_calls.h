/* What a workaround amounts to. Each function appends the calls that replace a failing one, or none
   if its advice does not apply to that call. */
#pragma once

#include "blas_case.h"

/* `calls` is an array of blas_case. */
typedef void call_change(blas_case call, GArray *calls);

call_change search_of_a_copy, dot_with_ones, sums_of_parts, transpose_then_negate, scaled_first,
    zeros_in_output, finite_data, listed_batch, each_item_alone, whole_product, direct_kernel,
    other_layout, from_start_of_buffer, longer_buffers, patches_then_product, wider_band,
    without_event, without_temporary_buffer, whole_scalars, forwards, plain_arrays, narrow_index;

/* The value of XGEMM_MIN_INDIRECT_SIZE that direct_kernel sets. */
#define NEVER_TILED "16384"

/* The case with this override, "Kernel:NAME=1", in place of any that it has for that kernel. */
blas_case changed_calls_override(blas_case call, const char *override);
