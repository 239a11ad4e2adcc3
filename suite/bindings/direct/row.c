/* The C API of clblast_c.h. */
#include "binding.h"
#include "scenarios.h"

const binding direct_binding = {
    .name = "direct",
    .title = "the C API",
    .label = "C",
    .capabilities = CAN_QUEUES | CAN_SIZED_OPERANDS | CAN_NUMBERED_OPTIONS | CAN_NULL_HANDLES |
                    CAN_OVERRIDE | CAN_CONTROL_CACHE,
    .wraps = "cxx",
    .language = "c",
    .scenarios = (const scenario[]){DIRECT_SCENARIOS(SCENARIO_ROW){0}},
};
