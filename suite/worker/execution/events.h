/* Cases that ask for an event. */
#pragma once

#include "staged_call.h"

void events_run(const binding_caller *via, const device_queue *where, const blas_case *call,
                outcome *result);
