/* Can the library take the place of a CBLAS? */
#include "blas_api.h"
#include "netlib_caller.h"
#include "scenario.h"
#include "scenarios.h"

NETLIB_SCENARIOS(SCENARIO_DECLARATION)

void netlib_check_exports(const scenario_context *self) {
    /* The functions of the CBLAS standard that the C API has no counterpart for. */
    static const char *const others[] = {"cblas_sdsdot", "cblas_dsdot", "cblas_csscal",
                                         "cblas_zdscal"};
    FOR_EACH (const function, called, function_table())
        if (blas_api_in_netlib(called))
            scenario_expect(self, self->via->has(called), blas_api_c_name(called),
                            "the library does not export %s", blas_api_c_name(called));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        scenario_expect(self, netlib_entry(others[i]), others[i],
                        "the library does not export %s, which is part of CBLAS", others[i]);
}

/* Cases lend the library their context, to be quick. Here it makes its own, as it does for users.
 */
void netlib_check_repeated_calls(const scenario_context *self) {
    enum { REPEATS = 5 };
    const device_queue *where = scenario_queue(self);
    if (!where || !scenario_compute(self, where, self->subject, "the first call"))
        return;
    opencl_counts before = interposer_totals();
    for (int i = 0; i < REPEATS; i++)
        if (!scenario_compute(self, where, self->subject, "a later call"))
            return;
    scenario_expect_released(self, before, phrase("after %d more calls", REPEATS));
}
