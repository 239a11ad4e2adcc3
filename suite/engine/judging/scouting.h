/* The cases of a test whose generator asks the library which kernels a call launches. */
#pragma once

#include "device_run.h"

/* As device_run_cases, with the questions answered in `job`, which must be idle. */
GArray *scouting_cases(device_run *run, session *job, const test *which);
