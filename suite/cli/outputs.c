#include "outputs.h"

#include "junit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef bool report_writer(const report *, const char *path, GError **);

static bool reserve(const char *path, report_writer *write, const report *pending, GError **error) {
    if (!path)
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "cannot write %s: it is a folder", path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return write(pending, path, error);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    /* The earlier report moves only once the new file is safely on the disk. */
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *fresh = g_strdup_printf("%s.%d", real, getpid()),
                    *previous = g_strconcat(real, ".previous", NULL);
    if (!write(pending, fresh, error))
        return false;
    if ((rename(real, previous) == 0 || errno == ENOENT) && rename(fresh, real) == 0)
        return true;
    fail_with(error, "cannot replace %s: %s", path, g_strerror(errno));
    unlink(fresh);
    return false;
}

bool outputs_reserve(const options *given, const report *pending, GError **error) {
    return reserve(given->junit, junit_write, pending, error);
}

bool outputs_write(const options *given, const report *results, GError **error) {
    if (given->junit && !junit_write(results, given->junit, error))
        return false;
    g_autofree char *path = given->junit ? g_canonicalize_filename(given->junit, NULL) : NULL;
    if (path)
        printf("Report: %s\n", path);
    return true;
}
