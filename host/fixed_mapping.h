/* A file as memory at an address that the caller chooses. */
#pragma once

#include "support.h"

#include <stdint.h>

/* Maps the file's first `size` bytes for the rest of the process. What is stored there reaches the
   file even if the process crashes. It fails if anything else lies at that address. */
void *fixed_mapping_open(const char *path, uintptr_t address, size_t size, GError **error);
