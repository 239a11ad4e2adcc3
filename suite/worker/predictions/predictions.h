/* The functions of prediction_rows. Each edits the forecast to what its defect makes of the call,
   or leaves it unedited if the defect cannot touch the call. */
#pragma once

#include "evidence.h"
#include "forecast.h"

typedef void prediction(forecast *self, case_facts *facts);

#define PREDICTION(name) void predict_##name(forecast *self, G_GNUC_UNUSED case_facts *facts)

static inline bool forecast_is_of(const forecast *self, const char *family) {
    return g_str_equal(self->problem->call.function->family, family);
}

/* In other_calls.c */
prediction predict_views_ignored, predict_layout_ignored, predict_conjugation_ignored,
    predict_items_taken_as_adjacent, predict_imaginary_parts_ignored,
    predict_scalars_read_as_floats, predict_addend_ignored;

/* In some_results.c */
prediction predict_far_tiles_skipped, predict_pixels_shifted, predict_work_group_overruns,
    predict_gaps_copied_back, predict_diagonal_made_real, predict_parts_added,
    predict_real_part_only, predict_summed_in_single, predict_scalars_divided,
    predict_squares_overflow, predict_squares_underflow, predict_old_output_multiplied,
    predict_inputs_multiplied, predict_infinity_lost, predict_outputs_written;

/* In positions.c */
prediction predict_any_tied_position, predict_upper_half_left, predict_position_in_buffer,
    predict_first_position, predict_first_position_if_beyond;
