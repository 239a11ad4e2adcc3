#include "scenario_row.h"

#include <stddef.h>

const char *const group_words[] = {"numeric", "arguments", "constants", "api",
                                   "events",  "devices",   "threads",   "cache",
                                   "tuning",  "loading",   NULL};
