/* The commands that repeat a failure. */
#pragma once

#include "target.h"

/* Appends a word so that a shell reads it back unchanged. */
void replay_append_word(GString *command, const char *word);

/* Appends nothing if `value` is NULL. */
void replay_append_option(GString *command, const char *option, const char *value);

/* Appends the options that name the target's library, bindings, defects and time limits. */
void replay_append_target(GString *command, const target *self);

/* The command that repeats a case or a scenario on this target. */
char *replay_command(const target *self, const worker_settings *where, binding_id via,
                     const char *what);

/* The value of --device; NULL for the host, which takes none. */
const char *replay_device(const device *where);
