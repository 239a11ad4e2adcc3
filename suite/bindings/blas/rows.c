/* A host library through the names of CBLAS, and through those of Fortran. */
#include "binding.h"
#include "blas_api.h"
#include "scenarios.h"
#include "support.h"

#define OF_BLAS (CAN_ANY_BLAS | CAN_CBLAS | CAN_NEGATIVE_SIZES)

static const scenario scenarios[] = {BLAS_SCENARIOS(SCENARIO_ROW){0}};

const binding cblas_binding = {
    .name = "cblas",
    .title = "CBLAS",
    .label = "CBLAS",
    .language = "c",
    .capabilities = OF_BLAS,
    .symbol = blas_api_c_name,
    .cannot_express = blas_api_cannot_express,
    .scenarios = scenarios,
};

static const char *fortran_name(const function *called) {
    return phrase("%s_", called->name);
}

const binding fortran_binding = {
    .name = "fortran",
    .title = "the Fortran interface",
    .label = "Fortran",
    .language = "c",
    .capabilities = OF_BLAS,
    .symbol = fortran_name,
    .cannot_express = blas_api_cannot_express_by_columns,
    .adapt = blas_api_store_by_columns,
    .scenarios = scenarios,
};
