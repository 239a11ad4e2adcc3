/* For --coverage: CLBlast's programs get probes, as probe_folder.h describes. */
#pragma once

#include "support.h"

#include <CL/cl.h>

/* For the rest of the process, and for the CPUs of that device's platform, or of all if it is NULL.
   On any other device a probe's address would mean nothing. `path` is the folder, where a failure
   becomes a note.
 */
void probing_begin(const char *path, cl_device_id device);

/* Runs a kernel of one probe, and fails unless that sets its mark. */
bool probing_try(cl_command_queue queue, GError **error);

/* The program for this source, with probes; or NULL if it is to have none. */
cl_program probing_program(cl_context context, const char *source, size_t length, cl_int *status);

/* After each build. A program that fails to build only with its probes becomes a note. */
void probing_built(cl_program program, const char *options, cl_int status);
