/* The workarounds of the shipped defects, as calls that can be run. */
#pragma once

#include "defects.h"

typedef struct {
    char *advice;
    binding_id via;
    GArray *calls; /* blas_case, all of which must be right */
} remedy;

/* An array of remedy for a case that shows the defect, the preferred one first. `own` has the
   device's parameters. */
GPtrArray *remedies_for(const defect *known, const blas_case *call, const device_parameters *own);

/* As defect_new_record, and it says whether the workaround can be run. */
defect_record *remedies_new_record(const defect *known);

/* The listed workaround, marked as not tried; NULL if there is none. */
char *remedies_untried_advice(const defect *known);

/* The ids of the defects that have remedies, some of them more than once; NULL after the last. */
const char *remedies_defect_at(size_t position);
