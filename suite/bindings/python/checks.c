#include "functions.h"
#include "scenario.h"
#include "scenarios.h"

PYTHON_SCENARIOS(SCENARIO_DECLARATION)

void python_check_functions(const scenario_context *self) {
    FOR_EACH (const function, called, function_table())
        if (python_offers(called))
            scenario_expect(self, self->via->has(called), called->symbol,
                            "pyclblast has no function %s that calls %s", python_function(called),
                            called->symbol);
}
