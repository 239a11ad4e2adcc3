/* The parameter sets that a CLBlast source tree ships, in src/database/kernels. */
#pragma once

#include "device_database.h"

bool tuning_database_is_tree(const char *path);

/* Adds each set, with the devices that it belongs to as its origin. */
bool tuning_database_add(GPtrArray *sets, const char *path, GError **error);

/* The same sets by device. */
device_database *tuning_database_read(const char *path, GError **error);
