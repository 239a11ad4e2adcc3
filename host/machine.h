/* The machine's processor, its user, and the files through which drivers reach its GPUs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* As the system's list of accounts has them, whatever the environment says; or NULL. */
const char *machine_user_name(void);
const char *machine_user_home(void);

/* Adds each file that matches a glob and that this user may not open to `closed`, and the group
   that may to `groups`, once. Both get interned strings. */
void machine_closed_files(const char *pattern, GPtrArray *closed, GPtrArray *groups);

/* The processor's name, or NULL; and whether it has all these features, which spaces separate and
   which are named as in Linux's /proc/cpuinfo. */
const char *machine_processor(void);
bool machine_has_features(const char *features);
