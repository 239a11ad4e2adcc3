/* Runs `watch` on tests/watch/application.c. */
#pragma once

#include "trial.h"

/* The first argument is the environment; the last ones are the application's. */
#define WATCH_WITH(environment, ...)                                                               \
    harness_conform(environment,                                                                   \
                    WORDS("watch", "--junit", "report.xml", "--record", "calls.txt", __VA_ARGS__))
#define WATCH(...) WATCH_WITH(NULL, "--", APPLICATION, __VA_ARGS__)

static inline const char *recorded(void) {
    return harness_read(harness_scratch("calls.txt"));
}
