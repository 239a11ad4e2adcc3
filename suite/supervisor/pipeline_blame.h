/* Finds the case that ended a worker which had several calls under way. */
#pragma once

#include "session.h"

/* Runs `calls` one by one, up to the first that ends the worker, and returns their outcomes. If
   none does, the first one gets `of_all`, so that the failure is still reported. NULL if the run
   was interrupted. Takes over `of_all`. */
GPtrArray *pipeline_blame(session *job, binding_id via, const blas_case *calls, size_t count,
                          outcome *of_all);
