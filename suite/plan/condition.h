/* A condition on a case, such as "x_offset > 0 or x_inc > 1 and data = huge|tiny". */
#pragma once

#include "blas_case.h"
#include "outcome.h"

typedef struct condition condition;

condition *condition_parse(const char *text, GError **error);
void condition_free(condition *self);

/* What a condition can ask about, by lower-case name: the case's arguments and its precision, and
   the kernels that ran with the parameters that they were built with. */
GHashTable *condition_facts(const blas_case *call, const outcome *result);

/* A comparison with something that the facts lack is false. */
bool condition_holds(const condition *self, GHashTable *facts);
