/* `run --explore`: each test judges random cases for its share of the time. */
#pragma once

#include "run.h"

extern const measurement measurement_exploring;

/* A file of cases with the smallest failing one of each cause. */
char *exploring_record(const report *results);
