#include "functions.h"
#include "scenario.h"
#include "scenarios.h"

PYTHON_SCENARIOS(SCENARIO_DECLARATION)

void python_check_functions(const scenario_context *self) {
    for (size_t i = 0; i < function_count(); i++) {
        const function *called = function_at(i);
        if (python_offers(called))
            scenario_expect(self, self->via->has(called), called->symbol,
                            "pyclblast has no function %s that calls %s", python_function(called),
                            called->symbol);
    }
}
