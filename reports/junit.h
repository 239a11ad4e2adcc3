/* Reports as JUnit XML. */
#pragma once

#include "report.h"

/* Raised when a reader of earlier reports would misread a new one. */
#define JUNIT_FORMAT_VERSION "1"

enum { JUNIT_MOST_BYTES = 256 << 20 };

/* The child of a testcase that holds the text, for each verdict. */
extern const char *const junit_elements[VERDICT_COUNT];

/* Writes to a temporary name and renames, so that a failure leaves an earlier file whole. */
bool junit_write(const report *self, const char *path, GError **error);

/* Reads the report of a run from a file or pipe. It opens nothing else, and refuses a DOCTYPE. */
report *junit_read(const char *path, GError **error);
