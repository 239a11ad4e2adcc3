/* Finds the tests after which a worker crashes or hangs as it exits. */
#pragma once

#include "run.h"

/* `exits` is an array of bad_exit. Each goes into the result of at least one of its tests. */
void bad_exits_blame(const suite_run *current, const GPtrArray *exits);
