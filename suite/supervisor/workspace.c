#include "workspace.h"

#include "folder.h"

#include <fcntl.h>
#include <stdlib.h>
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

const char *workspace_temporary(GError **error) {
    if (temporary)
        return temporary;
    g_autofree char *made = g_dir_make_tmp("clblast-conform-XXXXXX", error);
    if (!made) {
        g_prefix_error(error, "cannot make a temporary folder (TMPDIR chooses the place): ");
        return NULL;
    }
    temporary = g_canonicalize_filename(made, NULL);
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
