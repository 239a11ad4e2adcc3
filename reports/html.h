/* A report or a comparison as one web page that needs no other file. */
#pragma once

#include "comparison.h"

/* Where a test's subject, such as "sgemm", belongs in the grid. Sets nothing for other subjects. */
typedef void html_locator(const char *subject, const char **routine, const char **precision);

/* The page is of a run on its own if `shown` has no earlier report. Written like junit_write. */
bool html_write(const comparison *shown, html_locator *locate, const char *path, GError **error);

/* Whether the file is the page of a run in which no test has run. */
bool html_is_pending(const char *path);
