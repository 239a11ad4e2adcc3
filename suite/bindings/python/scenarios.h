#pragma once

// clang-format off
#define PYTHON_SCENARIOS(ROW) \
    ROW(python_check_functions, GROUP_API, "exports", .subjects = "library", .quick_subjects = 1)
// clang-format on
