/* What GLib does not tell about files and open streams. Where a call fails, errno says why. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* With every link resolved; NULL if there is no such file. */
char *files_real_path(const char *path);

/* Which file a path leads to, and in which state. */
typedef struct {
    bool exists, is_regular, is_character_device;
    guint64 device, number, size;
    gint64 changed_nanoseconds;
} file_identity;

file_identity files_identify(const char *path);

static inline bool files_are_one(file_identity one, file_identity other) {
    return one.exists && other.exists && one.device == other.device && one.number == other.number;
}

/* Whether this user may make files in a folder, and whether the system loads code from it. */
bool files_may_write_in(const char *folder);
bool files_may_execute_in(const char *folder);

bool files_link(const char *target, const char *path);

bool files_is_terminal(FILE *stream);

/* Whether the program was started with this descriptor open for writing. */
bool files_inherited_for_writing(int descriptor);

/* Sends what is printed from now on to standard error. Returns a new descriptor for the former
   standard output, or -1. */
int files_divert_standard_output(void);
