#include "files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

char *files_real_path(const char *path) {
    return realpath(path, NULL);
}

FILE *files_open(const char *path, const char *mode) {
    return fopen(path, (char[]){*mode, 'b', 'e', '\0'});
}

FILE *files_open_descriptor(int descriptor) {
    return fdopen(dup(descriptor), "wb");
}

file_identity files_identify(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (file_identity){0};
    return (file_identity){.exists = true,
                           .is_regular = S_ISREG(status.st_mode),
                           .is_folder = S_ISDIR(status.st_mode),
                           .is_character_device = S_ISCHR(status.st_mode),
                           .device = status.st_dev,
                           .number = status.st_ino,
                           .size = (guint64)status.st_size,
                           .mode = status.st_mode & 0777,
                           .owner = status.st_uid,
                           .group = status.st_gid};
}

void files_copy_access(const char *path, file_identity from) {
    bool has_group =
        chown(path, from.owner, from.group) == 0 || chown(path, (uid_t)-1, from.group) == 0;
    chmod(path, from.mode & (has_group ? 0777U : 0707U));
}

bool files_may_write_in(const char *folder) {
    return g_file_test(folder, G_FILE_TEST_IS_DIR) && access(folder, W_OK | X_OK) == 0;
}

bool files_may_execute_in(const char *folder) {
    struct statvfs mount;
    return statvfs(folder, &mount) != 0 || !(mount.f_flag & ST_NOEXEC);
}

bool files_link(const char *target, const char *path) {
    return symlink(target, path) == 0;
}

void files_lock(FILE *file) {
    flock(fileno(file), LOCK_EX);
}

void files_unlock(FILE *file) {
    flock(fileno(file), LOCK_UN);
}

bool files_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

/* The program's own descriptors are closed on exec, so none of them can have been inherited. */
bool files_inherited_for_writing(int descriptor) {
    return fcntl(descriptor, F_GETFD) == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

int files_divert_standard_output(void) {
    int kept = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    return kept < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ? -1 : kept;
}
