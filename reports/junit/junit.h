/* Reports as JUnit XML. */
#pragma once

#include "report.h"

/* Raised when a reader of earlier reports would misread a new one. */
#define JUNIT_FORMAT_VERSION "1"

enum { JUNIT_MOST_BYTES = 256 << 20 };

/* The child of a testcase that holds the text, for each verdict. */
extern const char *const junit_elements[VERDICT_COUNT];

/* Whatever this program writes has it near its start. */
#define JUNIT_OWN_MARK "<testsuites name=\"clblast-conform\""

char *junit_text(const report *self);

/* Reads the report of a run from a file or pipe. It opens nothing else, and refuses a DOCTYPE. */
report *junit_read(const char *path, GError **error);
