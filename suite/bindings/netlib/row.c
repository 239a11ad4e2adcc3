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

const binding netlib_binding = {
    .name = "netlib",
    .title = "the Netlib API",
    .label = "Netlib",
    .capabilities = CAN_CBLAS | CAN_NUMBERED_OPTIONS | CAN_NEGATIVE_SIZES,
    .wraps = "cxx",
    .supplementary = true,
    .cannot_express = cannot_express,
    .language = "netlib",
    .scenarios = (const scenario[]){NETLIB_SCENARIOS(SCENARIO_ROW){0}},
};
