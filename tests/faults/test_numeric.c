/* A wrong result or a stray write turns the numeric group red, by both bindings. */
#include "trial.h"

static const planted faults[] = {
    {"dropped_term", "numeric.*.sdot.skinny", "(no rounding is possible)"},
    {"missed_conjugate", "numeric.*.cdotc.sizes", "1 of 1 elements of dot is wrong"},
    {"double_in_float", "numeric.*.daxpy.precision", ", bound "},
    {"scalar_in_float", "numeric.*.daxpy.precision", ", bound "},
    {"scalar_in_float", "numeric.*.daxpy.aligned", ", bound ", .standard = true},
    {"searches_too_far", "numeric.*.isamax.sizes", "(past the end of x)"},
    {"past_own_buffer", "numeric.*.saxpy.sizes",
     "a buffer of 4 bytes that it allocated for itself"},
    {"past_own_buffer_if_bare", "numeric.*.saxpy.tight",
     "a buffer of 4 bytes that it allocated for itself", .needs_pocl = true},
    {"trusts_own_buffer", "numeric.*.saxpy.sizes", "elements of y is not finite"},
    {"last_element", "numeric.*.saxpy.aligned", "1 of 2048 elements of y is wrong"},
    {"reads_past_the_end", "numeric.*.saxpy.sizes", "elements of y is not finite"},
    {"into_gap", "numeric.*.saxpy.offsets", "in a gap between elements"},
    {"into_padding", "numeric.*.sger.offsets", "in padding"},
    {"past_the_end", "numeric.*.saxpy.sizes,arguments.*.saxpy.minimum",
     "in the guard region after the operand"},
    {"far_before_the_buffer", "numeric.*.saxpy.sizes",
     "element -1024, in the guard region before the buffer"},
    {"into_input", "numeric.*.saxpy.sizes", "part of an input"},
    {"past_temporary_buffer", "numeric.*.sgemmwithtempbuffer.tiled",
     "bytes of temp_buffer that it asked for"},
};

int main(void) {
    return trial_run_planted(faults, G_N_ELEMENTS(faults));
}
