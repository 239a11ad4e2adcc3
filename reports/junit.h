/* Reports as JUnit XML. */
#pragma once

#include "report.h"

/* Raised when a reader of earlier reports would misread a new one. */
#define JUNIT_FORMAT_VERSION "1"

/* Writes to a temporary name and renames, so that a failure leaves an earlier file whole. */
bool junit_write(const report *self, const char *path, GError **error);
