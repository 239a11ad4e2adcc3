/* The table of `bench`. */
#pragma once

#include "report.h"

#include <stdio.h>

void console_speed(FILE *out, const suite_result *suite);
