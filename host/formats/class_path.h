/* The files of some jars and folders, as a class loader sees them. */
#pragma once

#include "archive.h"

enum { CLASS_PATH_MAX_FILE_BYTES = 512 << 20 };

typedef struct {
    char *name;         /* such as "org/jocl/CL.class" */
    const char *origin; /* the jar or folder, for messages; interned */
    archive *zip;       /* NULL in a folder */
    char *path;         /* NULL in a jar */
} resource;

typedef struct {
    GPtrArray *resources; /* resource, in the order of the search; a name may repeat */
    GHashTable *first;    /* each name to the resource that wins */
    GPtrArray *archives;
    guint64 unpacked_size;
} class_path;

class_path *class_path_new(void);
void class_path_free(class_path *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(class_path, class_path_free)

/* An archive's limits on entries and bytes hold for all of the class path together, unpacked. */
bool class_path_add_jar(class_path *self, const char *path, const char *origin, GError **error);

/* `prefix` goes before each name: "", or a folder such as "lib/". */
bool class_path_add_folder(class_path *self, const char *path, const char *prefix, GError **error);

/* Either of the two, whichever the path is. */
bool class_path_add(class_path *self, const char *path, GError **error);

/* The first resource whose name matches a glob, or NULL. */
const resource *class_path_match(const class_path *self, const char *pattern);

GBytes *resource_read(const resource *self, GError **error);
