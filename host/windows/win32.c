#include "win32.h"

enum { LONGEST_PATH = 32768 };

wchar_t *win32_wide(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}

char *win32_narrow(const wchar_t *text) {
    char *narrow = g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
    return narrow ? narrow : g_strdup("?");
}

const char *win32_error_text(DWORD code) {
    g_autofree char *text = g_win32_error_message((int)code);
    return g_intern_string(text);
}

char *win32_module_path(HMODULE module) {
    g_autofree wchar_t *path = g_new0(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(module, path, LONGEST_PATH);
    return win32_narrow(path);
}
