#pragma once

// clang-format off
#define LUDOVIC_SCENARIOS(ROW) \
    ROW(check_first_use, GROUP_THREADS, "first_use", .subjects = "dgemm sgemv", .quick_subjects = 1) \
    ROW(check_warm_own_queues, GROUP_THREADS, "together", \
        .subjects = "dgemm dgemv ddot sgemm dsyrk dtrsm", .quick_subjects = 1)
// clang-format on
