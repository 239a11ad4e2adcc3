#pragma once

// clang-format off
#define DIRECT_SCENARIOS(ROW) \
    ROW(check_status_numbers, GROUP_CONSTANTS, "numbering", .subjects = "status", .quick_subjects = 1) \
    ROW(direct_check_exports, GROUP_API, "exports", .subjects = "library", .quick_subjects = 1) \
    ROW(direct_check_coverage, GROUP_API, "coverage", .subjects = "library", .quick_subjects = 1) \
    ROW(direct_check_signatures, GROUP_API, "signatures", .subjects = "library", .quick_subjects = 1)
// clang-format on
