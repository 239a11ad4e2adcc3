/* Checks parameter sets in each of the application's routines that runs their kernel. */
#pragma once

#include "workaround.h"

typedef enum { SET_RIGHT, SET_UNCHECKED, SET_WRONG } set_standing;

/* An array of set_check, which it frees. */
GPtrArray *set_checks_new(void);

/* Devices of one type and vendor take the same paths through a kernel, so the first of them stands
   for the rest. */
void set_checks_add(GPtrArray *checks, const tuning_set *set, const GPtrArray *devices);

bool set_checks_run(const workaround *whole, GPtrArray *checks, GError **error);

/* The worst of a set's checks on these devices. Unless it is right, `reason` gets the text of the
   test that shows so, which the checks own. */
set_standing set_checks_standing(const GPtrArray *checks, const tuning_set *set,
                                 const GPtrArray *devices, const char **reason);

/* Adds the results of those checks to the report, each once. */
void set_checks_report(const workaround *whole, GPtrArray *checks, const tuning_set *set,
                       const GPtrArray *devices);
