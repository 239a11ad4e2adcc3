#include "no_calls.h"

#include "device.h"
#include "interrupt.h"

#include <string.h>

/* Every release has this in the source of its kernels, which any copy of it contains. */
#define MARK_OF_CLBLAST "#define MultiplyAdd("

static bool contains_clblast(const char *path) {
    g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, false, NULL) : NULL;
    return file && g_mapped_file_get_length(file) &&
           memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), MARK_OF_CLBLAST,
                  strlen(MARK_OF_CLBLAST));
}

static bool is_hooked(const call_table *table, const char *path) {
    for (uint32_t i = 0; i < MIN(table->libraries.count, AGENT_FILES); i++)
        if (g_str_equal(table->libraries.paths[i], path))
            return true;
    return false;
}

static char *linked_into(const char *path) {
    return g_strdup_printf("CLBlast is linked statically into %s, where its calls cannot be seen. "
                           "Link it as a shared library, which CLBlast's -DBUILD_SHARED_LIBS=ON "
                           "builds; or write the calls into a file for `run --cases`",
                           path);
}

/* Finding no device is the commonest way for a program to fail before its first call. */
static char *unused(const char *library, bool failed) {
    enum { SECONDS_TO_LIST = 30 };
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) devices =
        failed && !interrupt_requested() ? device_list(SECONDS_TO_LIST, &error) : NULL;
    return error
               ? g_strdup_printf("the program found no device to use %s on, since %.*s. "
                                 "`clblast-conform doctor` tells why",
                                 library, (int)strcspn(error->message, "\n"), error->message)
               : g_strdup_printf("the program loaded %s, and called none of its routines", library);
}

char *no_calls_reason(const call_table *table, const char *program, bool failed) {
    g_autofree char *path = g_find_program_in_path(program);
    for (uint32_t i = 0; i < MIN(table->compiling_files.count, AGENT_FILES); i++)
        if (!is_hooked(table, table->compiling_files.paths[i]) &&
            contains_clblast(table->compiling_files.paths[i]))
            return linked_into(table->compiling_files.paths[i]);
    if (table->libraries.count)
        return unused(table->libraries.paths[0], failed);
    if (contains_clblast(path))
        return linked_into(path);
    if (table->processes == 0)
        return g_strdup("the dynamic loader did not let watch into the program. That is so if it "
                        "is a static or set-user-ID "
                        "program, or is not for the GNU C library on this kind of processor");
    return g_strdup("neither the program nor its children loaded CLBlast. A child that is started "
                    "with an empty "
                    "environment or in a container is not seen");
}
