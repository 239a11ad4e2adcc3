/* The kernel files of a CLBlast source tree. */
#pragma once

#include "probe_folder.h"
#include "sites.h"

/* Its strings last as long as its tree. */
typedef struct {
    const char *path; /* absolute */
    /* Its name is the path below src/kernels, and its text what stands between R"( and )". */
    probed_text text;
    unsigned first_line; /* of that text */
    GArray *sites;       /* site, in the file's order */
} kernel_file;

typedef struct {
    GArray *files; /* kernel_file, by name */
    site_pool pool;
} kernel_tree;

/* The paths of those files. There are none if `root` is no such tree. */
GPtrArray *kernel_tree_paths(const char *root);

kernel_tree *kernel_tree_read(const char *root, GError **error);
void kernel_tree_free(kernel_tree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kernel_tree, kernel_tree_free)

/* Fails, naming the first line that differs, unless the library's file holds the text of each. */
bool kernel_tree_check_library(const kernel_tree *self, const char *library, GError **error);
