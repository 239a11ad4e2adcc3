/* Cases in which a CPU device's guard pages see an access just outside an operand. */
#pragma once

#include "case_builder.h"

/* Adds the case in buffers of its own. One whose size is a multiple of the device's alignment ends
   at a guard page, any other starts at one, and one of whole pages does both. */
void buffers_add_bare(case_builder *self, blas_case call);

/* The same, with each offset raised until the operand's last element lies against the page. */
void buffers_add_against_guard_pages(case_builder *self, blas_case call);
