/* Finds a cause by doing again what failed, with one thing changed. */
#pragma once

#include "stages.h"

/* Variables of the environment, as globs with spaces between them, and what they do. A list ends in
   a row without names. */
typedef struct {
    const char *names, *meaning;
} suspect;

typedef struct attempt {
    /* What went wrong, interned; or NULL. It starts new processes, so that they see a change. */
    const char *(*problem)(const examination *exam, const void *context);
    const void *context;
    /* Those that matter to it besides the variables of CLBlast, the drivers and the loaders. May be
       NULL. */
    const suspect *suspects;
    /* It is about which devices there are. For any other, a variable that changes them is left
       alone, since the same number would mean another device. */
    bool about_devices;
} attempt;

/* Whether it goes right while the variable has that value, or with NULL is unset. */
bool trial_with(const examination *self, const attempt *failing, const char *name,
                const char *value);

/* True if variables are the cause, or it fails only at times; `found` then says so. Otherwise
   `found` only gets what was tried. */
bool trial_of_variables(const examination *self, const attempt *failing, fault *found);

/* The names of the variables that are set and that CLBlast, a driver or a loader reads, or that
   `more` has. They are interned. */
GPtrArray *trial_suspects(const suspect *more);
