/* The Netlib API of clblast_netlib_c.h: CLBlast as a drop-in for CBLAS. */
#include "binding.h"
#include "functions.h"
#include "scenarios.h"
#include "storage.h"

/* It copies every operand whole, and counts in ints. */
enum { MOST_ELEMENTS = 1 << 27 };

static const char *cannot_express(const blas_case *call) {
    if (!netlib_offers(call->function))
        return "has no such function";
    if (storage_last_index(call) >= MOST_ELEMENTS)
        return "would copy gigabytes for this call";
    if (call->breakage && !routine_parameter(call->function->routine, LAYOUT))
        return "follows CBLAS, which checks the arguments of routines on matrices only";
    if (call->breakage == BREAK_ZERO && case_can_be_empty(call->broken))
        return "follows CBLAS, where a size of 0 is valid; write n=0";
    return NULL;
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
        &(const host_convention){netlib_offers, netlib_symbol, netlib_takes, netlib_takes_by_value,
                                 netlib_returns_result, option_number},
    .language = "netlib",
    .scenarios = (const scenario[]){NETLIB_SCENARIOS(SCENARIO_ROW){0}},
};
