/* The kernel parameters that a CLBlast picks for one device. */
#pragma once

#include "tuning_sets.h"

typedef struct device_parameters device_parameters;

device_parameters *device_parameters_new(void);
void device_parameters_free(device_parameters *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(device_parameters, device_parameters_free)

void device_parameters_add(device_parameters *self, const tuning_set *set);

/* Whether the program of this function shows the parameters of some kernel. Calling each such
   function once shows them all. */
bool device_parameters_shown_by(const function *called);

/* Takes them from the " NAME=1 NAME=2" that the function's program defines. */
void device_parameters_learn(device_parameters *self, const function *called, const char *defines);

/* NULL if they are unknown, which all are when `self` is NULL. */
const tuning_set *device_parameters_of(const device_parameters *self, const kernel_family *kernel,
                                       const precision *type);

/* The known sets of the kernels that the function runs, in an array that does not own them. */
GPtrArray *device_parameters_for(const device_parameters *self, const function *called);

/* The case that runs on any device the kernels that `call` runs on this one: with its parameters as
   overrides, and its vendor's paths as macros. */
blas_case device_parameters_written_into(const device_parameters *self, blas_case call);
