/* Runs one case and judges it. */
#pragma once

#include "stage.h"

void execute_case(const binding *via, const place *where, const blas_case *call, outcome *result);

/* Waits for a staged call that was made on `where`, and judges it. */
void execute_finish(const stage *staged, const place *where, outcome *result);
