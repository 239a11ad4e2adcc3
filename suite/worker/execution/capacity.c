#include "capacity.h"

#include "allowance.h"
#include "compaction.h"
#include "footprint.h"

#include <limits.h>

/* A case that needs fewer bytes of the host is run without asking. */
enum { MODEST_BYTES = 1 << 30 };

static bool fits(double needed, double limit, const char *whose, const char *what,
                 outcome *result) {
    if (needed <= limit)
        return true;
    g_autofree char *needed_text = g_format_size((guint64)needed),
                    *limit_text = g_format_size((guint64)limit);
    outcome_skip(result, "too large for the %s memory: it needs %s %s, and the limit is %s", whose,
                 what, needed_text, limit_text);
    return false;
}

static bool reference_can_compute(const blas_case *call, outcome *result) {
    blas_case compact = compaction_of(call);
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(&compact, i);
        if (MAX(MAX(layout.rows, layout.columns), layout.step) > INT_MAX) {
            outcome_skip(result, "too large for the reference: OpenBLAS takes sizes below 2^31");
            return false;
        }
    }
    return true;
}

bool capacity_of_host_suffices(const blas_case *call, footprint needs, outcome *result) {
    return (needs.host < MODEST_BYTES ||
            fits(needs.host, allowance_free_memory(), "host's free", "about", result)) &&
           reference_can_compute(call, result);
}

bool capacity_suffices(cl_device_id device, const blas_case *call, outcome *result) {
    footprint needs =
        footprint_of(call, opencl_device_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU);
    return fits(needs.largest_buffer,
                (double)opencl_device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE), "device's",
                "a buffer of", result) &&
           fits(needs.device, (double)opencl_device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE),
                "device's", "about", result) &&
           capacity_of_host_suffices(call, needs, result);
}
