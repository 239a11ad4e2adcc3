/* How many processors and how much memory this process may use. A batch system or a container can
   allow less than the machine has. */
#pragma once

#include <glib.h>

/* Within its CPU affinity and the quota of its control groups; at least 1. */
unsigned allowance_processors(void);

/* In bytes: all of it, and what is free now. The latter is infinite if it is unknown. */
size_t allowance_memory(void);
double allowance_free_memory(void);

/* What the control groups allow, or infinity. */
typedef struct {
    double processors, bytes;
} cgroup_limits;

/* On Linux only. `root` is "/", or a folder with the same files under proc and sys. */
cgroup_limits allowance_of_cgroups(const char *root);
