/* The numeric aspects that are about the values in operands and scalars. */
#pragma once

#include "case_builder.h"

/* A few cases of each kind, for an aspect that sends a routine to other kernels. */
void data_in_brief(case_builder *self);
