#include "catching.h"

#include <stdlib.h>

static bool (*catcher)(void (*task)(void *), void *context, char **type, char **message);

dynamic_library *catching_load_module(const char *home, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(home, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return dynamic_open(path, 0, error);
    return fail_null(error,
                     "clblast-conform was built without a C++ compiler; install g++, and run "
                     "scripts/setup");
}

bool catching_prepare(const char *home, GError **error) {
    dynamic_library *module = catching_load_module(home, "catcher.so", error);
    if (module)
        *(void **)&catcher = dynamic_symbol(module, "conform_catch");
    return module != NULL;
}

char *catching_run(void (*task)(void *), void *context) {
    char *type = NULL, *message = NULL;
    if (!catcher(task, context, &type, &message))
        return NULL;
    char *text = g_strjoin(": ", type, message, NULL);
    free(type);
    free(message);
    return text;
}
