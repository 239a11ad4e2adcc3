#include "scenarios.h"

// clang-format off
const scenario scenarios[] = {
    {GROUP_CONSTANTS, "cblas", "transpose layout triangle diagonal side", 1, EVERY_BINDING},
    {GROUP_CONSTANTS, "behaviour", "transpose layout triangle diagonal side", 1, EVERY_BINDING, "ctrmv strmm"},
    {GROUP_CONSTANTS, "header", "kernel_mode precision", 0, JNI_ONLY},
    {GROUP_CONSTANTS, "numbering", "status", 1, DIRECT_ONLY},
    {GROUP_CONSTANTS, "names", "status", 1, JNI_ONLY},

    {GROUP_API, "exports", "library", 1, EVERY_BINDING},
    {GROUP_API, "coverage", "library", 1, DIRECT_ONLY},
    {GROUP_API, "signatures", "library", 1, EVERY_BINDING},
    {GROUP_API, "imports", "library", 1, JNI_ONLY},
    {GROUP_API, "calling_convention", "library", 1, JNI_ONLY},
    {GROUP_API, "out_parameters", "sgemmtempbuffersize", 0, JNI_ONLY, "saxpy sgemmwithtempbuffer overrideparameters"},

    {GROUP_ARGUMENTS, "null_references", "overrideparameters", 0, JNI_ONLY},
    {GROUP_ARGUMENTS, "short_arrays", "overrideparameters", 0, JNI_ONLY},

    {GROUP_DEVICES, "second_of_three", "sscal sdot", 1, EVERY_BINDING, .devices = 3},
    {GROUP_DEVICES, "shared_context_forward", "sscal sdot", 0, EVERY_BINDING, .devices = 2},
    {GROUP_DEVICES, "shared_context_backward", "sscal sdot", 0, EVERY_BINDING, .devices = 2},
    {GROUP_DEVICES, "separate_contexts", "sscal sdot", 0, EVERY_BINDING, .devices = 2},
    {GROUP_DEVICES, "several_queues", "sdot sgemm", 1, EVERY_BINDING},
    {GROUP_DEVICES, "sub_devices", "sscal sdot", 0, EVERY_BINDING},
    {GROUP_DEVICES, "sub_buffers", "saxpy strmv", 0, EVERY_BINDING},
    {GROUP_DEVICES, "two_platforms", "sscal sdot", 0, EVERY_BINDING, .other_platforms = true},
    {GROUP_DEVICES, "foreign_buffer", "sscal", 0, EVERY_BINDING},

    {GROUP_THREADS, "first_use", "saxpy", 0, EVERY_BINDING},
    {GROUP_THREADS, "cold_own_queues", "saxpy sdot sgemm", 0, EVERY_BINDING, "sscal"},
    {GROUP_THREADS, "cold_shared_queue", "saxpy", 0, EVERY_BINDING, "sscal"},
    {GROUP_THREADS, "warm_own_queues", "sdot saxpy sgemm", 1, EVERY_BINDING},
    {GROUP_THREADS, "warm_shared_queue", "sdot saxpy sgemm", 0, EVERY_BINDING},
    {GROUP_THREADS, "warm_own_contexts", "sdot", 0, EVERY_BINDING},

    {GROUP_CACHE, "first_call", "saxpy sdot strsv", 0, EVERY_BINDING},
    {GROUP_CACHE, "new_context", "saxpy sgemm", 0, EVERY_BINDING},
    {GROUP_CACHE, "recreated_context", "saxpy", 0, EVERY_BINDING},
    {GROUP_CACHE, "rebuilds", "clearcache", 1, EVERY_BINDING, "saxpy"},
    {GROUP_CACHE, "lets_go", "clearcache", 0, EVERY_BINDING, "saxpy"},
    {GROUP_CACHE, "in_flight", "clearcache", 0, EVERY_BINDING, "saxpy"},
    {GROUP_CACHE, "exit_cleared", "clearcache", 0, EVERY_BINDING, "saxpy"},
    {GROUP_CACHE, "exit_uncleared", "saxpy", 0, EVERY_BINDING},
    {GROUP_CACHE, "leaks", "saxpy sdot strmv saxpybatched", 0, EVERY_BINDING},
    {GROUP_CACHE, "complete", "fillcache", 0, EVERY_BINDING, .many_programs = true},

    {GROUP_TUNING, "refusals", "overrideparameters", 1, EVERY_BINDING, "saxpy"},
    {0},
};
// clang-format on
