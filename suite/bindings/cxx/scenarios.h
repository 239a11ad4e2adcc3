#pragma once

#include "tuners.h"

// clang-format off
#define CXX_SCENARIOS(ROW) \
    ROW(check_constants_in_header, GROUP_CONSTANTS, "header", .subjects = "kernel_mode precision") \
    ROW(check_status_names, GROUP_CONSTANTS, "names", .subjects = "status", .quick_subjects = 1) \
    ROW(cxx_check_exports, GROUP_API, "exports", .subjects = "library", .quick_subjects = 1) \
    ROW(cxx_check_retrieval, GROUP_API, "retrieval", .subjects = "overrideparameters", \
        .quick_subjects = 1) \
    ROW(cxx_check_no_throw, GROUP_API, "no_throw", .subjects = "library", .quick_subjects = 1) \
    ROW(cxx_check_tuner, GROUP_TUNING, "usable", .subjects = CXX_TUNERS(CXX_TUNER_SUBJECT), \
        /* No other function launches TuneInvert's kernel. */ \
        .only_in_full = true, .also_in_standard = "tuneinvert") \
    ROW(cxx_check_small_tuning, GROUP_TUNING, "small", .subjects = CXX_TUNERS(CXX_TUNER_SUBJECT), \
        .only_in_full = true) \
    ROW(cxx_check_tuned_precision, GROUP_TUNING, "complex", .subjects = CXX_TUNERS(CXX_TUNER_SUBJECT), \
        .only_in_full = true)
// clang-format on
