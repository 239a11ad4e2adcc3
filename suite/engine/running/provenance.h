/* What exactly a run tested, so that reports of different things are not taken for one. */
#pragma once

#include "report.h"
#include "run.h"

/* Adds the checksums of the libraries, of the lists of defects and of the plan, and
   PROPERTY_JAR_CLBLAST where that applies. */
void provenance_report(const run_request *request, report *results);

char *provenance_library_digest(const target *tested);

/* The same for two runs only if one may take up the outcomes of the other. */
char *provenance_circumstances(const suite_result *suite);
