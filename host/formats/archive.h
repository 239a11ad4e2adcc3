/* ZIP files, which jars are too. */
#pragma once

#include "support.h"

enum { ARCHIVE_MAX_ENTRIES = 200000 };
#define ARCHIVE_MAX_BYTES ((size_t)2 << 30)

typedef struct archive archive;

/* Refuses a damaged archive, one past the limits, and one with a name that leaves its folder. */
archive *archive_open(const char *path, GError **error);
void archive_close(archive *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(archive, archive_close)

/* The names of its files, ending in NULL. */
const char *const *archive_names(const archive *self);

/* One file's contents. More than `limit` bytes is an error. */
GBytes *archive_read(archive *self, const char *name, size_t limit, GError **error);

/* What those of its files claim to hold together, once unpacked. */
guint64 archive_unpacked_size(const archive *self, const char *const *names);

/* Writes a new archive, uncompressed, from a table of names and their GBytes. */
bool archive_write(const char *path, GHashTable *files, GError **error);
