/* What shows that a finding is a listed defect and no other fault. A prediction says what the
   defect makes of a result. A cure changes the case so that the defect is out of the way. */
#pragma once

#include "case_facts.h"

/* Where several apply to one call, they do so in this order: those that change what is computed,
   those that change some results, and those that change how an index is given. */
typedef enum {
    NO_PREDICTION,
    PREDICT_VIEWS_IGNORED,
    PREDICT_LAYOUT_IGNORED,
    PREDICT_CONJUGATION_IGNORED,
    PREDICT_ITEMS_TAKEN_AS_ADJACENT,
    PREDICT_IMAGINARY_PARTS_IGNORED,
    PREDICT_SCALARS_READ_AS_FLOATS,
    PREDICT_FAR_TILES_SKIPPED,
    PREDICT_PIXELS_SHIFTED,
    PREDICT_WORK_GROUP_OVERRUNS,
    PREDICT_GAPS_COPIED_BACK,
    PREDICT_DIAGONAL_MADE_REAL,
    PREDICT_PARTS_ADDED,
    PREDICT_REAL_PART_ONLY,
    PREDICT_SUMMED_IN_SINGLE,
    PREDICT_SCALARS_DIVIDED,
    PREDICT_SQUARES_OVERFLOW,
    PREDICT_SQUARES_UNDERFLOW,
    PREDICT_OLD_OUTPUT_MULTIPLIED,
    PREDICT_INPUTS_MULTIPLIED,
    PREDICT_INFINITY_LOST,
    PREDICT_ANY_TIED_POSITION,
    PREDICT_UPPER_HALF_LEFT,
    PREDICT_POSITION_IN_BUFFER,
    PREDICT_FIRST_POSITION,
    PREDICT_FIRST_POSITION_IF_BEYOND,
    PREDICT_OUTPUTS_WRITTEN,
    PREDICT_ADDEND_IGNORED,
    PREDICTION_COUNT,
} prediction_id;

typedef struct {
    const char *name, *meaning;
} prediction_row;

/* The functions are the worker's: see predictions.h. */
extern const prediction_row prediction_rows[PREDICTION_COUNT];

enum { CURE_ATTEMPTS = 2 };

typedef struct {
    const char *name, *meaning;
    /* Changes `call`, which begins as that of the facts. False if the defect cannot touch it. A
       second attempt is made if the first did not launch all the kernels of the call. */
    bool (*change)(case_facts *facts, blas_case *call, unsigned attempt);
} cure;

/* Ends in a row without a name. */
extern const cure cures[];

static inline uint32_t cure_bit(const cure *self) {
    return UINT32_C(1) << (self - cures);
}

/* The error names the nearest. */
prediction_id prediction_named(const char *name, GError **error);
const cure *cure_named(const char *name, GError **error);
