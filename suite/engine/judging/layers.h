/* Which layer a failure lies in: one binding, or the library below them all. */
#pragma once

#include "binding.h"

typedef enum { NOT_ASKED, ALSO_FAILS, PASSES } second_opinion;

/* `opinions` has one for each binding; that of `failing` is not read. Returns the binding at fault,
   or BINDING_COUNT for the library. `known` is false if no other binding could be asked. */
binding_id layers_at_fault(binding_id failing, const second_opinion *opinions, bool *known);

/* Appends what the other bindings did, and what follows from that. */
void layers_describe(binding_id failing, const second_opinion *opinions, GString *text);

/* The call without what only some bindings offer, such as views or a size of 0. */
blas_case layers_plain_case(const blas_case *call);
