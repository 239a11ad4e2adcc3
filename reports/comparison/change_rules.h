/* Which change two results of one test amount to. docs/reports.md states the rules. */
#pragma once

#include "change.h"
#include "suite_pair.h"

/* One of the two results may be NULL. */
change *change_between(const suite_pair *suites, const test_result *before,
                       const test_result *after);
