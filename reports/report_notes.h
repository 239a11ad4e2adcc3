/* Sentences about a run that the console and the page share. */
#pragma once

#include "report.h"

/* Whether the device has tuned kernel parameters or defaults; NULL if that is not known. */
const char *suite_parameters_text(const suite_result *suite);

/* An array of strings, each once: what a reader must not miss, whatever the tests say. */
GPtrArray *report_warnings(const report *self);

/* What `bench` compared with, or NULL. */
char *suite_baseline_text(const suite_result *suite);
