/* Reads the database of tuned parameters out of the CLBlast that is loaded. It knows the layout of
   GNU's C++ library only, and follows pointers that it finds, so the process must be free to crash.
 */
#pragma once

#include "tuning_sets.h"

typedef enum { DATABASE_UNREADABLE, DATABASE_LACKS, DATABASE_HAS } database_answer;

/* Whether a device of that name has an entry with exactly the set's values. */
database_answer database_find(const char *device_name, const tuning_set *set);
