/* The results of a device, by the binding that each test's id names. */
#pragma once

#include "binding.h"
#include "report.h"

/* BINDING_COUNT if the id names none that this program has. */
binding_id result_binding(const test_result *self);

/* The third part of the id, which mostly names a routine; interned. NULL if the id is shorter. */
const char *result_subject(const test_result *self);

/* The function of that name, if it computes something; else NULL. */
const function *result_function(const test_result *self);

report_counts suite_binding_tally(const suite_result *self, binding_id id);

/* Whether any test of the binding was neither skipped nor left unrun. */
bool suite_binding_ran(const suite_result *self, binding_id id);

/* Whether the test was skipped because its binding was not there. */
bool result_lacks_binding(const test_result *self, const suite_result *suite);
