#pragma once

// clang-format off
#define NETLIB_SCENARIOS(ROW) \
    ROW(check_constants_in_header, GROUP_CONSTANTS, "header", .subjects = "kernel_mode") \
    ROW(netlib_check_exports, GROUP_API, "exports", .subjects = "library", .quick_subjects = 1) \
    ROW(netlib_check_repeated_calls, GROUP_CACHE, "repeated_calls", .subjects = "saxpy")
// clang-format on
