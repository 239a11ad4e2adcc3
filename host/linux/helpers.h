/* The children that this process has started for its own work. Any thread may call. */
#pragma once

#include <glib.h>
#include <stdbool.h>

void helpers_add(GPid child);
void helpers_remove(GPid child);
bool helpers_have(GPid child);
