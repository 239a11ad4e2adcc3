/* The scenarios that any binding has, given the capabilities. suite/worker/scenarios has their
   functions, and a binding's own list may name more. */
#pragma once

// clang-format off
#define COMMON_SCENARIOS(ROW) \
    ROW(check_constants_in_cblas, GROUP_CONSTANTS, "cblas", .subjects = "transpose layout triangle diagonal side", \
        .quick_subjects = 1, .needs = CAN_NUMBERED_OPTIONS) \
    ROW(check_constants_in_calls, GROUP_CONSTANTS, "behaviour", .subjects = "transpose layout triangle diagonal side", \
        .quick_subjects = 1, .needs = CAN_NUMBERED_OPTIONS, .calls = "ctrmv strmm") \
    \
    ROW(check_second_of_three, GROUP_DEVICES, "second_of_three", .subjects = "sscal sdot", \
        .quick_subjects = 1, .needs = CAN_QUEUES, .devices = 3) \
    ROW(check_shared_forward, GROUP_DEVICES, "shared_context_forward", .subjects = "sscal sdot", \
        .needs = CAN_QUEUES, .devices = 2) \
    ROW(check_shared_backward, GROUP_DEVICES, "shared_context_backward", .subjects = "sscal sdot", \
        .needs = CAN_QUEUES, .devices = 2) \
    ROW(check_separate_contexts, GROUP_DEVICES, "separate_contexts", .subjects = "sscal sdot", \
        .needs = CAN_QUEUES, .devices = 2) \
    ROW(check_several_queues, GROUP_DEVICES, "several_queues", .subjects = "sdot sgemm", \
        .quick_subjects = 1, .needs = CAN_QUEUES) \
    ROW(check_sub_devices, GROUP_DEVICES, "sub_devices", .subjects = "sscal sdot", .needs = CAN_QUEUES) \
    ROW(check_sub_buffers, GROUP_DEVICES, "sub_buffers", .subjects = "saxpy strmv", .needs = CAN_QUEUES) \
    ROW(check_two_platforms, GROUP_DEVICES, "two_platforms", .subjects = "sscal sdot", \
        .needs = CAN_QUEUES, .other_platforms = true) \
    ROW(check_foreign_buffer, GROUP_DEVICES, "foreign_buffer", .subjects = "sscal", .needs = CAN_QUEUES) \
    \
    ROW(check_first_use, GROUP_THREADS, "first_use", .subjects = "saxpy") \
    ROW(check_cold_own_queues, GROUP_THREADS, "cold_own_queues", .subjects = "saxpy sdot sgemm", \
        .needs = CAN_QUEUES, .calls = "sscal") \
    ROW(check_cold_shared_queue, GROUP_THREADS, "cold_shared_queue", .subjects = "saxpy", \
        .needs = CAN_QUEUES, .calls = "sscal") \
    ROW(check_warm_own_queues, GROUP_THREADS, "warm_own_queues", .subjects = "sdot saxpy sgemm", \
        .quick_subjects = 1, .needs = CAN_QUEUES) \
    ROW(check_warm_shared_queue, GROUP_THREADS, "warm_shared_queue", .subjects = "sdot saxpy sgemm", \
        .needs = CAN_QUEUES) \
    ROW(check_warm_own_contexts, GROUP_THREADS, "warm_own_contexts", .subjects = "sdot") \
    \
    ROW(check_first_call, GROUP_CACHE, "first_call", .subjects = "saxpy sdot strsv", .needs = CAN_QUEUES) \
    ROW(check_new_context, GROUP_CACHE, "new_context", .subjects = "saxpy sgemm", .needs = CAN_QUEUES) \
    ROW(check_recreated_context, GROUP_CACHE, "recreated_context", .subjects = "saxpy", \
        .needs = CAN_QUEUES) \
    ROW(check_rebuilds, GROUP_CACHE, "rebuilds", .subjects = "clearcache", \
        .quick_subjects = 1, .needs = CAN_QUEUES | CAN_CONTROL_CACHE, .calls = "saxpy") \
    ROW(check_lets_go, GROUP_CACHE, "lets_go", .subjects = "clearcache", \
        .needs = CAN_QUEUES | CAN_CONTROL_CACHE, .calls = "saxpy") \
    ROW(check_in_flight, GROUP_CACHE, "in_flight", .subjects = "clearcache", \
        .needs = CAN_QUEUES | CAN_CONTROL_CACHE, .calls = "saxpy") \
    ROW(check_exit_cleared, GROUP_CACHE, "exit_cleared", .subjects = "clearcache", \
        .needs = CAN_QUEUES | CAN_CONTROL_CACHE, .calls = "saxpy") \
    ROW(check_exit_uncleared, GROUP_CACHE, "exit_uncleared", .subjects = "saxpy") \
    ROW(check_leaks, GROUP_CACHE, "leaks", .subjects = "saxpy sdot strmv saxpybatched", \
        .needs = CAN_QUEUES) \
    ROW(check_fill_cache, GROUP_CACHE, "complete", .subjects = "fillcache", \
        .needs = CAN_QUEUES | CAN_CONTROL_CACHE, .many_programs = true) \
    \
    ROW(check_override_refusals, GROUP_TUNING, "refusals", .subjects = "overrideparameters", \
        .quick_subjects = 1, .needs = CAN_OVERRIDE, .calls = "saxpy")
// clang-format on
