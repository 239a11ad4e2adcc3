/* Parameter sets that a user brings. */
#pragma once

#include "tuning_sets.h"

/* Reads a tuner's JSON file, a folder or ZIP of them, or a CLBlast source tree, into a new array of
   tuning_set. JSON files of other programs in a folder or ZIP are passed over. With `since`,
   another such path, only the sets that it lacks are kept. */
GPtrArray *tuning_files_read(const char *path, const char *since, GError **error);
