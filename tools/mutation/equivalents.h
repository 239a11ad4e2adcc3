/* The mutants that cannot change a result. docs/measurements.md has the file's format. */
#pragma once

#include "fail.h"

/* A table from a mutant's id to the name of its reason. */
GHashTable *equivalents_read(const char *path, GError **error);
