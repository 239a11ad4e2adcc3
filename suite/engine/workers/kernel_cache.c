#include "worker_process.h"

#include "host_library.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

/* More than the largest program's files. Only writing tells of a quota too. */
enum { LEAST_ROOM = 4 << 20 };

/* 0, or the reason why not. */
static int try_writing(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "clblast-conform-XXXXXX", NULL),
                    *zeros = g_malloc0(LEAST_ROOM);
    int descriptor = g_mkdir_with_parents(folder, 0700) == 0 ? g_mkstemp(path) : -1;
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        return errno;
    int cause = fwrite(zeros, LEAST_ROOM, 1, file) == 1 ? 0 : errno;
    if (fclose(file) != 0 && !cause)
        cause = errno;
    g_remove(path);
    return cause;
}

const char *kernel_cache_problem(const driver_profile *profile) {
    if (!profile->cache_variable)
        return NULL;
    const char *named = g_getenv(profile->cache_variable);
    g_autofree char *folder =
        named ? g_strdup(named)
              : g_build_filename(g_get_user_cache_dir(), profile->cache_folder, NULL);
    int cause = try_writing(folder);
    return cause ? phrase("%s cannot write its kernel cache in %s%s%s: %s", profile->name, folder,
                          named ? ", named by " : "", named ? profile->cache_variable : "",
                          g_strerror(cause))
                 : NULL;
}

bool kernel_cache_is_needed(const driver_profile *profile) {
    return (profile->cache_variable && g_getenv(profile->cache_variable)) ||
           host_library_find(profile->libraries[0], NULL, NULL);
}
