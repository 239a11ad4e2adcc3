/* What a condition can ask about a call: the case's arguments and its precision, and the kernels
   that ran with the parameters that they were built with. A fact is worked out when it is first
   asked for, since most conditions are decided by their first comparison. */
#pragma once

#include "device_parameters.h"
#include "outcome.h"

/* Any member may be NULL. */
typedef struct {
    const function *function; /* for facts without a call */
    const blas_case *call;
    const outcome *result;
    /* They count where neither the case nor the outcome has others. They are known even if the call
       crashed or was refused before it launched a kernel, and so is the GEMM path. */
    const device_parameters *own;
    GHashTable *of_call, *of_parameters;
} case_facts;

void case_facts_clear(case_facts *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(case_facts, case_facts_clear)

/* By lower-case name; NULL if it is not known. */
const char *case_facts_get(case_facts *self, const char *name);

/* The same for a number; 0 if it is not known. */
size_t case_facts_number(case_facts *self, const char *name);

/* Whether the call is known to have launched that kernel. */
bool case_facts_launched(const case_facts *self, const char *kernel);

/* Each name, with its words if its value is one of a few, none if it is any text, or NULL if it is
   a number. */
GHashTable *case_facts_vocabulary(void);
