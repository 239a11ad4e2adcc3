/* How fast OpenBLAS is on the host, to set beside a device. */
#pragma once

#include "problem.h"

/* How many threads OpenBLAS uses from now on. A worker starts with one. */
void host_speed_use_threads(int threads);

/* The seconds of the fastest of a few calls, in the problem's own precision and on `threads`
   threads. 0 if OpenBLAS lacks the routine or the precision. */
double host_speed_seconds(const problem *self, int threads);
