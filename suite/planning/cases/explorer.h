/* Random cases for one function, which follow only from the seed and from what earlier ones
   launched. They come in epochs, each with its own kernel parameters, since those cost a build. */
#pragma once

#include "case_builder.h"

typedef struct explorer explorer;

/* `own` may be NULL. */
explorer *explorer_new(const function *called, tier_id tier, uint32_t seed,
                       const struct device_parameters *own, bool on_host);
void explorer_free(explorer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(explorer, explorer_free)

/* An array of a few blas_case, all of one epoch. */
GArray *explorer_next(explorer *self);

/* Later cases are variations of those that brought their kernels together with something new. */
void explorer_learn(explorer *self, const blas_case *call, const char *kernels);

/* For parameters that the device cannot run. */
void explorer_end_epoch(explorer *self);

/* Its generator gives only the first cases. */
extern const aspect exploring_aspects[];
