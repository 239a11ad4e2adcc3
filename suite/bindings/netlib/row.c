/* The Netlib API of clblast_netlib_c.h: CLBlast as a drop-in for CBLAS. */
#include "binding.h"
#include "blas_api.h"
#include "scenarios.h"
#include "storage.h"

/* It copies every operand whole, and counts in ints. */
enum { MOST_ELEMENTS = 1 << 27 };

static const char *cannot_express(const blas_case *call) {
    if (!blas_api_in_netlib(call->function))
        return "has no such function";
    if (storage_last_index(call) >= MOST_ELEMENTS)
        return "would copy gigabytes for this call";
    return blas_api_cannot_express(call);
}

/* Its header gives cross-correlation the number of the left side. */
static uint64_t option_number(parameter_kind kind, uint64_t passed) {
    return kind == KERNEL_MODE && passed == parameter_option_type(SIDE)->numbers[LEFT]
               ? parameter_option_type(kind)->numbers[CROSS_CORRELATION]
               : passed;
}

const binding netlib_binding = {
    .name = "netlib",
    .title = "the Netlib API",
    .label = "Netlib",
    .capabilities = CAN_CBLAS | CAN_NUMBERED_OPTIONS | CAN_NEGATIVE_SIZES,
    .wraps = "cxx",
    .supplementary = true,
    .cannot_express = cannot_express,
    .on_host =
        &(const host_convention){blas_api_in_netlib, blas_api_c_name, blas_api_takes,
                                 blas_api_takes_by_value, blas_api_returns_result, option_number},
    .language = "netlib",
    .scenarios = (const scenario[]){NETLIB_SCENARIOS(SCENARIO_ROW){0}},
};
