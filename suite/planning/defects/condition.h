/* A condition on a case, such as "x_offset > 0 or x_inc > 1 and data = huge|tiny". */
#pragma once

#include "case_facts.h"

typedef struct condition condition;

condition *condition_parse(const char *text, GError **error);
void condition_free(condition *self);

/* A comparison with something that the facts lack is false. */
bool condition_holds(const condition *self, case_facts *facts);

/* False only if no call of the function can meet the condition with the device's parameters. */
bool condition_can_hold(const condition *self, const function *called,
                        const device_parameters *own);

/* The same for one case that has not run, so that its kernels are not known. */
bool condition_can_hold_for(const condition *self, const blas_case *call,
                            const device_parameters *own);

/* Whether it asks about that kernel parameter; and about any. */
bool condition_names(const condition *self, const char *name);
bool condition_is_about_parameters(const condition *self);
