/* The examination of a machine, and the audit of a binding's release. Neither changes anything. */
#pragma once

#include "diagnosis.h"
#include "target.h"

/* NULL only if it was interrupted or has no temporary folder. A `brief` examination compiles
   nothing, and waits only seconds for a driver. */
diagnosis *doctor_examine(const target_options *options, bool brief, GError **error);

/* `older` may be NULL. NULL if either file is refused. */
diagnosis *doctor_audit(const char *release, const char *older, GError **error);
