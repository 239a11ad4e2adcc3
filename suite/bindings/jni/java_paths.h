/* A JVM cannot open a file whose path is not in its locale's encoding, such as one in a folder with
   a Latin-1 name. It gets a copy of such a file. */
#pragma once

#include "fail.h"

/* The file or folder itself if its path suits Java, else a copy in the temporary folder. Interned.
 */
const char *java_readable_file(const char *path, GError **error);

/* A class path of the `entries`, each through java_readable_file. Interned. */
const char *java_readable_classpath(const char *const *entries, GError **error);
