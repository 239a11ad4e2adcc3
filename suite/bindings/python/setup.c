/* Finds the interpreter, and starts the worker inside it. */
#include "binding_setup.h"
#include "interpreter_path.h"
#include "workspace.h"

#define WORKER "python_worker.so"

enum { INTERPRETER };

/* A virtual environment is known by the path of its interpreter, so links must stay. */
char *python_interpreter_at(const char *given) {
    g_autofree char *inside = g_build_filename(given, "bin", "python", NULL);
    g_autofree char *found =
        g_find_program_in_path(g_file_test(given, G_FILE_TEST_IS_DIR) ? inside : given);
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

static bool find(found_binding *self, char *const *given, GError **error) {
    const char *named = given[INTERPRETER];
    g_autofree char *interpreter =
        python_interpreter_at(named ? named : workspace_installed("python"));
    if (named && !interpreter)
        return fail(error, "--python %s is neither a program nor a virtual environment", named);
    self->options[INTERPRETER] = g_intern_string(interpreter);
    if (!g_file_test(workspace_installed(WORKER), G_FILE_TEST_EXISTS))
        self->missing = "this build of clblast-conform cannot run inside an interpreter";
    else if (!interpreter)
        self->missing = "pyclblast is not set up; run `scripts/conform run --binding python`, or "
                        "name your own interpreter with --python";
    return !named || !self->missing || fail(error, "%s", self->missing);
}

/* Puts `first` before a list of the dynamic loader, and returns the list as it was; interned. */
static const char *prepend(char ***environment, const char *variable, const char *first) {
    const char *before = g_intern_string(text_or(g_environ_getenv(*environment, variable), ""));
    g_autofree char *list = g_strjoin(":", first, *before ? before : NULL, NULL);
    *environment = g_environ_setenv(*environment, variable, list, true);
    return before;
}

/* LD_PRELOAD cannot hold a path with a space, so it gets the name, and the search path the rest. */
static GStrv command(const found_binding *self, char ***environment) {
    const char *preload = prepend(environment, "LD_PRELOAD", WORKER),
               *path = prepend(environment, "LD_LIBRARY_PATH", workspace_installed(""));
    return g_strdupv((char **)(const char *[]){self->options[INTERPRETER], "-B",
                                               workspace_installed("worker.py"),
                                               workspace_installed(WORKER), preload, path, NULL});
}

static bool take_baseline(const char *path, char **given) {
    g_autofree char *name = g_path_get_basename(path),
                    *marker = g_build_filename(path, "pyvenv.cfg", NULL);
    bool is_interpreter = names_glob("python*", name) && !g_file_test(path, G_FILE_TEST_IS_DIR) &&
                          g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
    if (!is_interpreter && !g_file_test(marker, G_FILE_TEST_EXISTS))
        return false;
    given[INTERPRETER] = (char *)interned(g_canonicalize_filename(path, NULL));
    return true;
}

const binding_setup python_setup = {
    .find = find, .command = command, .take_baseline = take_baseline};
