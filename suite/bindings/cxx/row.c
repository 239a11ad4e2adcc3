/* The C++ API of clblast.h, which CLBlast's other APIs wrap. */
#include "binding.h"
#include "scenarios.h"
#include "spelling.h"

const binding cxx_binding = {
    .name = "cxx",
    .title = "the C++ API",
    .label = "C++",
    .capabilities = CAN_QUEUES | CAN_SIZED_OPERANDS | CAN_NUMBERED_OPTIONS | CAN_NULL_HANDLES |
                    CAN_OVERRIDE | CAN_CONTROL_CACHE,
    .supplementary = true,
    .language = "cxx",
    .symbol_prefix = cxx_symbol_prefix,
    .scenarios = (const scenario[]){CXX_SCENARIOS(SCENARIO_ROW){0}},
};
