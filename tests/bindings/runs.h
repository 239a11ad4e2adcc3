/* Runs of the stand-in that has every API. */
#pragma once

#include "trial.h"

#define INTERPRETER CONFORM_HOME "/python/bin/python"

/* These skip the calling test if the build or the machine lacks what it names. */
void require_cxx(void);
void require_python(void);

/* Runs `tests` through the `bindings`, with raw verdicts. */
finished *run_all_apis(const char *fault, const char *bindings, const char *tests);
