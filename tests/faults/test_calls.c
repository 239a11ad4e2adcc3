/* The faults that the arguments, events and tuning groups look for. */
#include "trial.h"

static const planted faults[] = {
    {"temporary_buffer_unchecked", "arguments.*.sgemmwithtempbuffer.temporary_buffer",
     "temp_buffer is too short, but the call succeeded", .standard = true},
    {"event_before_tiles", "events.*.sgemmwithtempbuffer.tiled",
     "the event belongs to command 1 of", .standard = true},
    {"accepts_zero_size", "arguments.*.saxpy.zeros", "n is 0, but the call succeeded"},
    {"accepts_short_leading_dimension", "arguments.*.sger.leading_dimensions",
     "a_ld is too short, but the call succeeded", .standard = true},
    {"blames_x_for_y", "arguments.*.saxpy.short_buffers",
     "y_buffer is too short, and the call returned -1008"},
    {"blames_value_for_queue", "arguments.*.saxpy.null_handles,arguments.jni.saxpy.exceptions",
     "queue is a null handle, and the call"},
    {"computes_what_fits", "arguments.*.saxpy.short_buffers", "though the call was not to compute"},
    {"wants_a_spare_element", "arguments.*.saxpy.minimum", "the call returned -1007"},

    {"event_unset", "events.*.saxpy.held", "left the event null"},
    {"event_of_earlier_command",
     "events.*.saxpy.held,events.*.saxpy.profiled,events.*.saxpy.out_of_order",
     "the event belongs to command 1 of the call's 2", .standard = true},
    {"event_already_complete", "events.*.saxpy.held",
     "the event was complete while a user event still held the queue"},
    {"event_complete_after_waiting", "events.*.saxpy.held",
     "belongs to none of the call's commands"},
    {"event_retained", "events.*.saxpy.held", "leaks 1 reference(s) to an OpenCL event"},
    {"event_made_unasked", "events.*.saxpy.null", "leaks 1 reference(s) to an OpenCL event",
     .standard = true},

    {"with_any_override", "tuning.*.saxpy.xaxpy_*", "elements of y is wrong"},
    {"feigns_lack_of_memory", "tuning.*.saxpy.xaxpy_*", "the call returned -2046"},
    {"ignores_build_options", "tuning.*.saxpy.use_cl_mad", "did not reach the kernel compiler"},
    {"override_ignored", "tuning.*.saxpy.xaxpy_*", "the override of Xaxpy had no effect"},
    {"override_never_refused", "tuning.*.overrideparameters.refusals",
     "an override that lacks a parameter returned 0"},
};

int main(void) {
    return trial_run_planted(faults, G_N_ELEMENTS(faults));
}
