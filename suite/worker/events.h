/* Cases that ask for an event. */
#pragma once

#include "stage.h"

void events_run(const binding *via, const place *where, const blas_case *call, outcome *result);
