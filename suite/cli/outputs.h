/* The report files of a run. */
#pragma once

#include "options.h"
#include "report.h"

/* Before any test runs: moves an earlier report to FILE.previous and writes `pending`, in which no
   test has run. So a bad path shows at once, and a run that is killed leaves nothing green. */
bool outputs_reserve(const options *given, const report *pending, GError **error);

/* Writes the files and says where they are. */
bool outputs_write(const options *given, const report *results, GError **error);
