/* Which kinds of data and of scalar each kernel met, in the valid calls of each function. */
#pragma once

#include "blas_case.h"
#include "report.h"

GHashTable *kernel_log_new(void);

/* `kernels` are those that the call launched, with commas. */
void kernel_log_add(GHashTable *self, const blas_case *call, const char *kernels);

/* Adds PROPERTY_KERNEL_KINDS and PROPERTY_KERNEL_MET, unless no kernel ran. */
void kernel_log_report(GHashTable *self, suite_result *suite);
