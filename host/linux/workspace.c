#include "workspace.h"

#include "folder.h"
#include "helpers.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *temporary;
static int cleaner_pipe = -1;
static pid_t cleaner;

/* In a build folder the files are under lib beside the program; installed, under ../lib or the
   like. */
static char *find_home(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    static const char *const places[] = {"lib/clblast-conform",
                                         "../" CONFORM_LIBDIR "/clblast-conform"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *home = g_canonicalize_filename(places[i], folder);
        if (g_file_test(home, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&home);
    }
    return g_canonicalize_filename("../lib/clblast-conform", folder);
}

const char *workspace_installed(const char *name) {
    return interned(g_build_filename(ONCE(find_home()), name, NULL));
}

/* Waits for the pipe to close, which the kernel does however the program ends. */
static _Noreturn void clean_up_at_end(int pipe_end) {
    setsid();
    dup2(pipe_end, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
        continue;
    /* A dying worker may still add a file. */
    for (int attempt = 0; attempt < 50 && !folder_remove(temporary); attempt++)
        usleep(20000);
    _exit(0);
}

static void await_cleaner(void) {
    close(cleaner_pipe);
    waitpid(cleaner, NULL, 0);
}

bool workspace_suits_java(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    return g_utf8_validate(path, -1, NULL) && !strchr(path, ':') &&
           (!real || g_utf8_validate(real, -1, NULL));
}

static char *make_folder_in(const char *parent) {
    g_autofree char *path = g_canonicalize_filename("clblast-conform-XXXXXX", parent);
    return g_mkdtemp(path) ? g_steal_pointer(&path) : NULL;
}

static char *make_temporary(GError **error) {
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    char *made = g_file_test(parent, G_FILE_TEST_IS_DIR) && !workspace_suits_java(parent)
                     ? make_folder_in(P_tmpdir)
                     : NULL;
    if (!made && !(made = make_folder_in(parent)))
        fail_with(error, "cannot make a temporary folder in %s (TMPDIR chooses the place): %s",
                  parent, g_strerror(errno));
    return made;
}

const char *workspace_temporary(GError **error) {
    if (temporary)
        return temporary;
    temporary = make_temporary(error);
    if (!temporary)
        return NULL;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || (cleaner = fork()) < 0) {
        fail_with(error, "cannot start a process: %s", g_strerror(errno));
        rmdir(temporary);
        g_clear_pointer(&temporary, g_free);
        return NULL;
    }
    if (cleaner == 0)
        clean_up_at_end(ends[0]);
    helpers_add(cleaner);
    close(ends[0]);
    cleaner_pipe = ends[1];
    atexit(await_cleaner);
    return temporary;
}
