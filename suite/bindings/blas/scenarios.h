#pragma once

// clang-format off
#define BLAS_SCENARIOS(ROW) \
    ROW(check_first_use, GROUP_THREADS, "first_use", .subjects = "dgemm sgemv zdotc", .quick_subjects = 1) \
    ROW(check_warm_own_queues, GROUP_THREADS, "together", \
        .subjects = "dgemm dgemv ddot sgemm zgemm csyrk dsymm dtrsm ztrmm dsymv dtrmv zgerc daxpy dnrm2", \
        .quick_subjects = 3) \
    ROW(blas_check_after_fork, GROUP_THREADS, "after_fork", .subjects = "dgemm dgemv daxpy", .quick_subjects = 1) \
    ROW(blas_check_unsettled, GROUP_API, "unsettled", .subjects = "library", .quick_subjects = 1)
// clang-format on
