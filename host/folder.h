/* Whole folders. */
#pragma once

#include "support.h"

/* The paths of what a folder holds, sorted. */
GStrv folder_list(const char *folder, GError **error);

/* Removes a folder and all that it holds, following no link. True if it is gone. */
bool folder_remove(const char *folder);
