/* A case's arguments, as a binding takes them. */
#pragma once

#include "caller.h"
#include "outcome.h"
#include "problem.h"

#include <CL/cl.h>

typedef struct {
    const binding_caller *via;
    const blas_case *call;
    /* Each operand's, then the temporary one; a cl_mem, or an array on the host. */
    void *buffers[MAX_OPERANDS + 1];
    size_t lengths[MAX_OPERANDS]; /* in elements, of those that are arrays on the host */
    cl_command_queue *queue;
    cl_event *event;
    /* Gets the arrays that the values point to, for g_free. */
    GPtrArray *allocations;
} argument_source;

/* `called` is the case's function or its size query. A constant that the binding lacks is a
   finding. */
void arguments_lay_out(const argument_source *self, const function *called, call_value *values,
                       outcome *result);
