#include "evidence.h"

#include "names.h"

G_STATIC_ASSERT(PREDICTION_COUNT <= 32);

const prediction_row prediction_rows[PREDICTION_COUNT] = {
    [PREDICT_VIEWS_IGNORED] = {"views-ignored",
                               "the call works as if no operand had an offset or an increment"},
    [PREDICT_LAYOUT_IGNORED] = {"layout-ignored",
                                "the call works as if its matrices were row-major"},
    [PREDICT_CONJUGATION_IGNORED] = {"conjugation-ignored",
                                     "the call transposes and does not conjugate"},
    [PREDICT_ITEMS_TAKEN_AS_ADJACENT] =
        {"items-taken-as-adjacent",
         "the items of an operand that is used in place are taken to be adjacent, from offset 0"},
    [PREDICT_IMAGINARY_PARTS_IGNORED] = {"imaginary-parts-ignored",
                                         "the call works as if all imaginary parts were 0"},
    [PREDICT_SCALARS_READ_AS_FLOATS] =
        {"scalars-read-as-floats", "each scalar is the float that two neighbouring halves make up"},
    [PREDICT_FAR_TILES_SKIPPED] =
        {"far-tiles-skipped",
         "the tiles of C that are far from the diagonal keep their old values"},
    [PREDICT_PIXELS_SHIFTED] = {"pixels-shifted", "the first row or column of pixels keeps its old "
                                                  "values, and a row below the image is written"},
    [PREDICT_WORK_GROUP_OVERRUNS] =
        {"work-group-overruns", "y is right, and the rest of one work-group is written after it"},
    [PREDICT_GAPS_COPIED_BACK] =
        {"gaps-copied-back", "the elements of x that lie in the gaps of y keep their old values"},
    [PREDICT_DIAGONAL_MADE_REAL] = {"diagonal-made-real",
                                    "the imaginary parts of the diagonal become 0"},
    [PREDICT_PARTS_ADDED] =
        {"parts-added",
         "the real part is the sum of all parts, and the imaginary part is not written"},
    [PREDICT_REAL_PART_ONLY] = {"real-part-only", "the imaginary part is not written"},
    [PREDICT_SUMMED_IN_SINGLE] = {"summed-in-single",
                                  "the sum is as accurate as one in single precision"},
    [PREDICT_SCALARS_DIVIDED] = {"scalars-divided",
                                 "a result that could be exact is within the usual bound"},
    [PREDICT_SQUARES_OVERFLOW] = {"squares-overflow",
                                  "the norm is infinite if the sum of the squares overflows"},
    [PREDICT_SQUARES_UNDERFLOW] = {"squares-underflow",
                                   "the norm is the root of what underflow leaves of the squares"},
    [PREDICT_OLD_OUTPUT_MULTIPLIED] =
        {"old-output-multiplied",
         "a result is NaN only where the output held a NaN or an infinity"},
    [PREDICT_INPUTS_MULTIPLIED] =
        {"inputs-multiplied",
         "a result is NaN only where a NaN or an infinity of the inputs reaches it"},
    [PREDICT_INFINITY_LOST] = {"infinity-lost", "a result is NaN only where it should be infinite"},
    [PREDICT_ANY_TIED_POSITION] = {"any-tied-position", "the index is any of those that tie"},
    [PREDICT_UPPER_HALF_LEFT] = {"upper-half-left", "the index is right in its lower 32 bits"},
    [PREDICT_POSITION_IN_BUFFER] = {"position-in-buffer",
                                    "the index is the position in the buffer"},
    [PREDICT_FIRST_POSITION] = {"first-position", "the index is 0"},
    [PREDICT_FIRST_POSITION_IF_BEYOND] = {"first-position-if-beyond",
                                          "the index is 0 if no element is within 1e37"},
    [PREDICT_OUTPUTS_WRITTEN] = {"outputs-written", "only the elements of the results are written"},
    [PREDICT_ADDEND_IGNORED] = {"addend-ignored", "the call works as if sb were 0"},
};

prediction_id prediction_named(const char *name, GError **error) {
    const char *names[PREDICTION_COUNT] = {NULL};
    for (prediction_id id = 1; id < PREDICTION_COUNT; id++)
        names[id - 1] = prediction_rows[id].name;
    return (prediction_id)(names_choose("prediction", names, name, error) + 1);
}

const cure *cure_named(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const cure *each = cures; each->name; each++)
        g_ptr_array_add(names, (char *)each->name);
    g_ptr_array_add(names, NULL);
    int position = names_choose("cure", NAMES(names->pdata), name, error);
    return position < 0 ? NULL : &cures[position];
}
