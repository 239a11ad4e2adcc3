#include "loading.h"

outcome *loading_run(G_GNUC_UNUSED const target *tested, G_GNUC_UNUSED const worker_settings *where,
                     const test *which) {
    outcome *result = outcome_new();
    outcome_fail(result, FAILURE_DRIVER, "scenario", "there is no scenario %s", which->id);
    return result;
}
