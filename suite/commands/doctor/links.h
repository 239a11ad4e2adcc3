/* Would this machine's loader find what a library needs? Nothing is run to tell. */
#pragma once

#include "diagnosis.h"
#include "native_file.h"

/* Checks one dependency of the file at `path`, its symbol versions, and all that it needs in turn.
   Findings call the file `label`. */
bool links_check_need(stage_report *stage, const native_file *file, const char *path,
                      const char *label, const char *need);

/* Checks the symbol versions that `file` wants of `need` against the library that answers to it. */
bool links_check_versions(stage_report *stage, const native_file *file, const char *label,
                          const char *need, const native_file *provider,
                          const char *provider_label);

/* Checks that a file is a whole library for this machine, and all of its dependencies. */
bool links_check_file(stage_report *stage, const char *path);

/* The ICD loader that this CLBlast meets, if it has no symbol versions and CLBlast asks for some;
   else NULL. Programs then start with a warning, but none can be linked. */
const char *links_unversioned_loader(const char *clblast);

/* The first of `folders`, which may be NULL, or of those that an installation takes by default,
   that has a file of this name; or NULL. */
const char *links_unsearched_folder(const char *name, const char *const *folders);

/* How to get a library. */
const char *links_package_for(const char *need);

/* How to have the loader look in a folder. */
const char *links_search_folder(const char *folder);

/* Reports why a library did not load: what links_check_file finds, or else `otherwise`. */
void links_explain(stage_report *stage, const char *name, fault otherwise);
