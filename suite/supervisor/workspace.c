#include "workspace.h"

#include "folder.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *temporary;
static int janitor_pipe = -1;
static pid_t janitor;

/* In a build folder the files are under lib beside the program; installed, under ../lib. */
static void *find_home(G_GNUC_UNUSED void *unused) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *beside = g_build_filename(folder, "lib", "clblast-conform", NULL);
    return g_file_test(beside, G_FILE_TEST_IS_DIR)
               ? g_steal_pointer(&beside)
               : g_canonicalize_filename("../lib/clblast-conform", folder);
}

const char *workspace_installed(const char *name) {
    static GOnce once = G_ONCE_INIT;
    g_autofree char *path = g_build_filename(g_once(&once, find_home, NULL), name, NULL);
    return g_intern_string(path);
}

/* Waits for the pipe to close, which the kernel does however the program ends. */
static _Noreturn void keep_house(int pipe_end) {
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

static void await_janitor(void) {
    close(janitor_pipe);
    waitpid(janitor, NULL, 0);
}

bool workspace_suits_java(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    return g_utf8_validate(path, -1, NULL) && !strchr(path, ':') &&
           (!real || g_utf8_validate(real, -1, NULL));
}

static char *make_folder_in(const char *place) {
    g_autofree char *path = g_canonicalize_filename("clblast-conform-XXXXXX", place);
    return g_mkdtemp(path) ? g_steal_pointer(&path) : NULL;
}

static char *make_temporary(GError **error) {
    g_autofree char *place = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    char *made = g_file_test(place, G_FILE_TEST_IS_DIR) && !workspace_suits_java(place)
                     ? make_folder_in(P_tmpdir)
                     : NULL;
    if (!made && !(made = make_folder_in(place)))
        fail_with(error, "cannot make a temporary folder in %s (TMPDIR chooses the place): %s",
                  place, g_strerror(errno));
    return made;
}

const char *workspace_temporary(GError **error) {
    if (temporary)
        return temporary;
    temporary = make_temporary(error);
    if (!temporary)
        return NULL;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || (janitor = fork()) < 0) {
        fail_with(error, "cannot start a process: %s", g_strerror(errno));
        rmdir(temporary);
        g_clear_pointer(&temporary, g_free);
        return NULL;
    }
    if (janitor == 0)
        keep_house(ends[0]);
    close(ends[0]);
    janitor_pipe = ends[1];
    atexit(await_janitor);
    return temporary;
}
