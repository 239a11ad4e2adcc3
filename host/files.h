/* What GLib does not tell about files and open streams. Where a call fails, errno says why. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* With every link resolved; NULL if there is no such file. */
char *files_real_path(const char *path);

/* The last part of a path, within it. */
static inline const char *files_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        name = G_IS_DIR_SEPARATOR(*path) ? path + 1 : name;
    return name;
}

/* In binary, with the mode "r", "w" or "a". No child inherits it. */
FILE *files_open(const char *path, const char *mode);

/* For writing, on a copy of the descriptor. */
FILE *files_open_descriptor(int descriptor);

/* Which file a path leads to, and in which state. */
typedef struct {
    bool exists, is_regular, is_folder, is_character_device;
    guint64 device, number, size;
    unsigned mode, owner,
        group; /* where the system has only a read-only flag, the mode tells that */
} file_identity;

file_identity files_identify(const char *path);

static inline bool files_are_one(file_identity one, file_identity other) {
    return one.exists && other.exists && one.device == other.device && one.number == other.number;
}

/* Gives a file the permissions, owner and group of another. If it cannot have that group, its own
 * gets no permissions. */
void files_copy_access(const char *path, file_identity from);

/* Whether this user may make files in a folder, and whether the system loads code from it. */
bool files_may_write_in(const char *folder);
bool files_may_execute_in(const char *folder);

/* Where the system lets few users make links, this copies the file. */
bool files_link(const char *target, const char *path);

/* Waits until no other process has the file locked. A lock ends with its process. */
void files_lock(FILE *file);
void files_unlock(FILE *file);

bool files_is_terminal(FILE *stream);

/* Whether the program was started with this descriptor open for writing. */
bool files_inherited_for_writing(int descriptor);

/* Sends what is printed from now on to standard error. Returns a new descriptor for the former
   standard output, or -1. */
int files_divert_standard_output(void);
