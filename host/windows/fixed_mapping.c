#include "fixed_mapping.h"

#include "win32.h"

/* The view keeps the file open. */
void *fixed_mapping_open(const char *path, uintptr_t address, size_t size, GError **error) {
    g_autofree wchar_t *wide = win32_wide(path);
    HANDLE file = CreateFileW(wide, GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    HANDLE mapping = file == INVALID_HANDLE_VALUE
                         ? NULL
                         : CreateFileMappingW(file, NULL, PAGE_READWRITE, 0, 0, NULL);
    void *start =
        mapping ? MapViewOfFileEx(mapping, FILE_MAP_WRITE, 0, 0, size, (void *)address) : NULL;
    DWORD cause = GetLastError();
    if (mapping)
        CloseHandle(mapping);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return start ? start : fail_null(error, "cannot map %s: %s", path, win32_error_text(cause));
}
