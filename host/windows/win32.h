/* What the files of this folder share. GLib has names in UTF-8, and Windows takes them in UTF-16.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Both are for g_free. */
wchar_t *win32_wide(const char *text);
char *win32_narrow(const wchar_t *text);

/* The system's sentence for an error; interned. */
const char *win32_error_text(DWORD code);

/* The path of a loaded module, or with NULL of this program. */
char *win32_module_path(HMODULE module);

/* Set from the moment of an interrupt. NULL before interrupt_install. */
HANDLE win32_interrupt_event(void);
