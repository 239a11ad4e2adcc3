/* The numeric aspects whose sizes follow from the parameters that the kernels really have. */
#pragma once

#include "case_builder.h"

/* Ends in an aspect without a name. */
extern const aspect tile_aspects[];

/* Cases that span several of the set's tiles in each direction, whole and ragged. */
void tiles_of_set(case_builder *self, const struct tuning_set *set);

/* For a tuner's file, whether those are all the cases that the function gets. A sweep of every
   option would take minutes for each product besides the kernel's sample. */
bool tiles_suffice(const case_builder *self, const struct tuning_set *set);
