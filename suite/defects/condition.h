/* A condition on a case, such as "x_offset > 0 or x_inc > 1 and data = huge|tiny". */
#pragma once

#include "device_parameters.h"
#include "outcome.h"

typedef struct condition condition;

condition *condition_parse(const char *text, GError **error);
void condition_free(condition *self);

/* What a condition can ask about, by lower-case name: the case's arguments and its precision, and
   the kernels that ran with the parameters that they were built with. */
GHashTable *condition_facts(const blas_case *call, const outcome *result);

/* Adds the device's own parameters where the facts have no others, and the GEMM path that follows
   from them. They are known even if the call crashed or was refused before it launched a kernel. */
void condition_add_device(GHashTable *facts, const blas_case *call, const device_parameters *own);

/* A comparison with something that the facts lack is false. */
bool condition_holds(const condition *self, GHashTable *facts);

/* False only if no call of the function can meet the condition with the device's parameters. */
bool condition_can_hold(const condition *self, const function *called,
                        const device_parameters *own);
