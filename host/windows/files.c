#include "files.h"

#include "win32.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>

enum { LONGEST_PATH = 32768 };

/* Without access to its contents, which also works for a folder and for a file that is in use. */
static HANDLE open_to_ask(const char *path) {
    g_autofree wchar_t *wide = win32_wide(path);
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    return file;
}

char *files_real_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    g_autofree wchar_t *wide = g_new0(wchar_t, LONGEST_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    CloseHandle(file);
    g_autofree char *real = win32_narrow(wide);
    if (length == 0)
        return g_canonicalize_filename(path, NULL);
    if (g_str_has_prefix(real, "\\\\?\\UNC\\"))
        return g_strconcat("\\", real + strlen("\\\\?\\UNC"), NULL);
    return g_strdup(real + strlen("\\\\?\\"));
}

FILE *files_open(const char *path, const char *mode) {
    return g_fopen(path, (char[]){*mode, 'b', '\0'});
}

FILE *files_open_descriptor(int descriptor) {
    return _fdopen(_dup(descriptor), "wb");
}

static guint64 joined(DWORD high, DWORD low) {
    return (guint64)high << 32 | low;
}

file_identity files_identify(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return (file_identity){0};
    BY_HANDLE_FILE_INFORMATION about = {0};
    DWORD type = GetFileType(file);
    GetFileInformationByHandle(file, &about);
    CloseHandle(file);
    bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (file_identity){.exists = true,
                           .is_regular = type == FILE_TYPE_DISK && !is_folder,
                           .is_folder = is_folder,
                           .is_character_device = type == FILE_TYPE_CHAR,
                           .device = about.dwVolumeSerialNumber,
                           .number = joined(about.nFileIndexHigh, about.nFileIndexLow),
                           .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
                           .mode = about.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666};
}

/* Only trying tells what a folder's access list allows. */
/* A new file takes its access rights from its folder. */
void files_copy_access(G_GNUC_UNUSED const char *path, G_GNUC_UNUSED file_identity from) {}

bool files_may_write_in(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "clblast-conform-XXXXXX", NULL);
    int file = g_mkstemp(path);
    return file >= 0 && g_close(file, NULL) && g_remove(path) == 0;
}

bool files_may_execute_in(G_GNUC_UNUSED const char *folder) {
    return true;
}

bool files_link(const char *target, const char *path) {
    g_autofree wchar_t *from = win32_wide(target), *to = win32_wide(path);
    if (CopyFileW(from, to, TRUE))
        return true;
    errno = g_file_test(path, G_FILE_TEST_EXISTS) ? EEXIST : EIO;
    return false;
}

static HANDLE handle_of(FILE *file) {
    intptr_t number = _get_osfhandle(_fileno(file));
    return (HANDLE)number;
}

void files_lock(FILE *file) {
    LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
}

void files_unlock(FILE *file) {
    UnlockFileEx(handle_of(file), 0, 1, 0, &(OVERLAPPED){0});
}

bool files_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode) &&
           mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

bool files_inherited_for_writing(int descriptor) {
    return descriptor == _fileno(stdout) || descriptor == _fileno(stderr);
}

int files_divert_standard_output(void) {
    int kept = _dup(_fileno(stdout));
    return kept < 0 || _dup2(_fileno(stderr), _fileno(stdout)) < 0 ? -1 : kept;
}
