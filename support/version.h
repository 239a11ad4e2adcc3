/* Release numbers such as 1.5.3. */
#pragma once

#include <stdbool.h>

/* One to three numbers with dots between them. */
bool version_valid(const char *text);

/* Orders like strcmp; a missing number is 0, so that 1.6 equals 1.6.0 and precedes 1.10. */
int version_compare(const char *a, const char *b);
