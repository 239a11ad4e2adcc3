#include "library_origin.h"

#include "files.h"
#include "native_file.h"
#include "system.h"

GStrv library_origin_preloaded(void) {
    return names_split(g_getenv("LD_PRELOAD"), ": ");
}

static bool is_preloaded(const char *path) {
    g_auto(GStrv) names = library_origin_preloaded();
    return g_strv_contains(NAMES(names), path) || g_strv_contains(NAMES(names), files_name(path));
}

static bool is_on_library_path(const char *path) {
    g_autofree char *own = g_path_get_dirname(path);
    g_auto(GStrv) folders = names_split(g_getenv(SYSTEM_LIBRARY_PATH), G_SEARCHPATH_SEPARATOR_S);
    for (char **folder = folders; *folder; folder++)
        if (files_are_one(files_identify(*folder), files_identify(own)))
            return true;
    return false;
}

const char *library_origin(const char *path) {
    g_autofree char *real = files_real_path(path);
    const char *link = real && native_stem(real) != native_stem(path) ? real : NULL,
               *variable = is_preloaded(path)         ? "LD_PRELOAD"
                           : is_on_library_path(path) ? SYSTEM_LIBRARY_PATH
                                                      : NULL;
    if (!variable)
        return link ? phrase("%s is a link to %s", path, link) : NULL;
    return phrase("%s leads to %s%s", variable, path, link ? phrase(", a link to %s", link) : "");
}
