/* The part of the verdict that says which known defects affect the user. */
#pragma once

#include "report.h"

#include <stdio.h>

void console_defects(FILE *out, const suite_result *suite);
