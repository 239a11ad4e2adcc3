/* Reads the database of tuned parameters out of the CLBlast that is loaded. It knows the layout of
   GNU's C++ library only, and follows pointers that it finds, so the process must be free to crash.
 */
#pragma once

#include "device_database.h"

/* It is read once, and lasts for the process. NULL if none is found. */
const device_database *database_of_library(void);
