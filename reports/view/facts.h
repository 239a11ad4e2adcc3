/* What a run was of, as the console and the page head their verdict. */
#pragma once

#include "report.h"

/* An array of property, each a label and a phrase. `verbose` adds which file each binding called.
 */
GPtrArray *facts_of(const report *whole, const suite_result *suite, bool verbose);

/* Whether the device has tuned kernel parameters or defaults. `whose` is the value of
   PROPERTY_PARAMETERS; for NULL the result is NULL. */
const char *facts_parameters_text(const char *whose, bool emulated);
