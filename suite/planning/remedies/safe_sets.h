/* Parameter sets that stay close to a tuned one, and keep out of the defects that follow from it.
 */
#pragma once

#include "defects.h"

/* An array of distinct tuning_set that meet CLBlast's constraints, the nearest first. It is empty
   for a kernel whose parameters bring out no known defect. */
GArray *safe_sets_near(const tuning_set *tuned);

/* Whether it needs no larger work-groups and no more local memory, and so fits the same devices. */
bool safe_sets_fit_like(const tuning_set *set, const tuning_set *tuned);

/* Whether some call of the function can meet the defect's condition with `set`, and none can with
   `other`. */
bool safe_sets_only_with(const tuning_set *set, const tuning_set *other, const defect *known,
                         const function *called);

/* Whether safe_sets_near has any for this kernel. */
bool safe_sets_exist(const kernel_family *kernel);
