/* What reports of release 0.1 say in sentences, and later ones in fields. This is the one place
   that reads such sentences. */
#pragma once

#include "report.h"

/* An array of property: the sentences about the suite's defects, which are still written for the
   programs and scripts that read them. */
GPtrArray *legacy_defect_properties(const suite_result *suite);

/* For a suite that has just been read: drops those sentences, and derives from them and from the
   tests' texts whichever fields the report lacks. */
void legacy_upgrade(suite_result *suite);
