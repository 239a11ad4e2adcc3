/* A problem's arguments, as a binding takes them. */
#pragma once

#include "caller.h"
#include "outcome.h"
#include "problem.h"

#include <CL/cl.h>

typedef struct {
    const binding_caller *via;
    const problem *problem;
    /* Each operand's, then the temporary one. */
    cl_mem buffers[MAX_OPERANDS + 1];
    cl_command_queue *queue;
    cl_event *event;
    /* Gets the arrays that the values point to, for g_free. */
    GPtrArray *allocations;
} argument_source;

/* `called` is the problem's function or its size query. A constant that the binding lacks is a
   finding. */
void arguments_lay_out(const argument_source *self, const function *called, call_value *values,
                       outcome *result);
