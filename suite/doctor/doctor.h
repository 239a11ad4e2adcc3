/* The examination of a machine, and the audit of a jar. Neither changes anything. */
#pragma once

#include "diagnosis.h"
#include "target.h"

/* NULL only if it was interrupted or has no temporary folder. A `brief` examination compiles
   nothing, and waits only seconds for a driver. */
diagnosis *doctor_examine(const target_options *options, bool brief, GError **error);

/* `baseline`, an older release, may be NULL. NULL if either jar is refused. */
diagnosis *doctor_audit(const char *jar, const char *baseline, GError **error);
