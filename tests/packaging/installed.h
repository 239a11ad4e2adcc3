/* What every installed copy must do. */
#pragma once

#include "harness.h"

/* A folder for prefixes, with a space and an accent in its name. */
#define AWKWARD "d\u00E9j\u00E0 vu"

/* Runs the copy under `prefix` from another folder, as a user who is not root, by each binding that
   it has; and shows that it uses no file of another copy. */
void assert_installed_copy_works(const char *prefix, bool with_jars);
