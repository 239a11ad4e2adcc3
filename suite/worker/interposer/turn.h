/* Where a device is slow to change between processes, its workers take turns at it. A turn only
   saves time: no result depends on it. It ends with its process, and when a compile begins. */
#pragma once

#include <stdbool.h>

/* From now on, this process shares its turns with all that name this file. */
void turn_join(const char *path);
bool turn_is_joined(void);

/* Each does nothing unless it would change something. */
void turn_take(void);
void turn_end(void);

/* For a thread that asks at intervals. It ends a turn that has lasted since it asked before, so
   that a long or hung call holds up nobody. Returns whether the process is waiting for its turn. */
bool turn_watch(void);
