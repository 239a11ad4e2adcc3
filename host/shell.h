/* Commands that a user can paste. */
#pragma once

#include <glib.h>

typedef enum { SHELL_POSIX, SHELL_CMD, SHELL_POWERSHELL } shell_kind;

/* Appends a word so that the program gets it unchanged. The first word is the program. */
void shell_append_word(shell_kind shell, GString *command, const char *word);
