/* The files that people name in place of a shared library. */
#pragma once

#include "stages.h"

/* True if the file is of such a kind, which is then a finding. */
bool file_kinds_report(examination *self, const char *path);
