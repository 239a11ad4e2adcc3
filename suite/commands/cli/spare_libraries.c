#include "spare_libraries.h"

#include "files.h"
#include "folder.h"
#include "host_library.h"
#include "system.h"
#include "workspace.h"

#include <stdio.h>

static void add_to_search_path(const char *folder) {
    const char *before = g_getenv(SYSTEM_LIBRARY_PATH);
    g_autofree char *after = before && *before
                                 ? g_strconcat(before, G_SEARCHPATH_SEPARATOR_S, folder, NULL)
                                 : g_strdup(folder);
    g_setenv(SYSTEM_LIBRARY_PATH, after, true);
}

void spare_libraries_offer(const command *which, const options *given) {
    /* `doctor` and `watch` are about what the user's own programs get. */
    bool tests = which->takes & (TAKES_TARGET | TAKES_DATABASE) && !(which->takes & TAKES_DOCTOR) &&
                 !given->target.on_host;
    /* Each is alone in a folder of its name. */
    g_auto(GStrv) spares = folder_list(workspace_installed("carried/spare"), NULL);
    for (char **folder = spares; spares && *folder; folder++) {
        const char *name = files_name(*folder);
        bool clblast = g_str_equal(name, SYSTEM_CLBLAST),
             examined = clblast || g_str_equal(name, SYSTEM_OPENCL);
        if ((examined && !tests) || (clblast && given->target.clblast) ||
            host_library_find(name, NULL, NULL))
            continue;
        if (examined)
            fprintf(stderr, "clblast-conform: this machine has no %s; using the tarball's own\n",
                    name);
        add_to_search_path(*folder);
    }
}
