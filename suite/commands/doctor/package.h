/* An installed CLBlast, as the build of a user's program finds it. */
#pragma once

#include "stages.h"

/* Its strings are interned. */
typedef struct {
    const char *prefix;
    const char *library;    /* the one that is examined */
    GPtrArray *lib_folders; /* lib, lib64, lib/TRIPLET and share, as far as they exist */
    /* Where it lies under a folder that stands for /, as after `make install DESTDIR=`: that
       folder, once a description has shown it. Otherwise "". */
    const char *root;
} package;

/* What one of the package's files tells a build. */
typedef struct {
    const char *file;
    const char *unread;  /* why the tool could not be asked, or NULL */
    const char *problem; /* why the tool refuses the file, or NULL */
    GPtrArray *paths;    /* every file and folder that it names */
    GPtrArray *flags;    /* for a compiler that also links */
    const char *library; /* the CLBlast that those lead to, or NULL */
} package_description;

/* Each fills in `into`, or returns false if the package has no such file. */
typedef bool package_reader(const examination *exam, package *self, package_description *into);
package_reader package_read_pkg_config, package_read_cmake;
