/* The program's processes: those that no agent entered, and those that outlive it. */
#pragma once

#include "report.h"

typedef struct {
    char *unentered; /* their names, with commas; or NULL */
    gint64 next_look;
} processes;

/* Looks at them, unless it has just done so. A process that uses OpenCL lives longer than that
 * pause. */
void processes_look(processes *self);

/* Once the program has ended: adds PROPERTY_UNSEEN for each kind, and returns the GPid of each that
   lives on. */
GArray *processes_report(processes *self, suite_result *suite);
