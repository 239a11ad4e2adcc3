/* The numeric aspects that put operands together in one buffer, or very far into their own. */
#pragma once

#include "case_builder.h"

void placement_shared(case_builder *self);

/* One case with the same operand twice, and one with all operands in one buffer. */
void placement_shared_in_brief(case_builder *self);

void placement_far(case_builder *self);
