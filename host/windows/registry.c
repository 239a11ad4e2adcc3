#include "registry.h"

#include "win32.h"

#define VENDORS "SOFTWARE\\Khronos\\OpenCL\\Vendors"
#define CLASSES "SYSTEM\\CurrentControlSet\\Control\\Class\\"

enum { LONGEST_TEXT = 4096 };

static HKEY open_key(HKEY root, const char *path, REGSAM view) {
    HKEY key = NULL;
    return RegOpenKeyExA(root, path, 0, KEY_READ | view, &key) == ERROR_SUCCESS ? key : NULL;
}

static void add(GArray *drivers, const wchar_t *library, registered_driver rest) {
    g_autofree char *path = win32_narrow(library);
    rest.library = g_intern_string(path);
    g_array_append_val(drivers, rest);
}

/* Each value is named after a driver's DLL. */
static void add_vendors(GArray *drivers, HKEY root, const char *label, REGSAM view) {
    HKEY key = open_key(root, VENDORS, view);
    for (DWORD i = 0; key; i++) {
        wchar_t name[LONGEST_TEXT];
        DWORD type = 0, data[LONGEST_TEXT] = {0}, size = sizeof data;
        if (RegEnumValueW(key, i, name, &(DWORD){LONGEST_TEXT}, NULL, &type, (BYTE *)data, &size) !=
            ERROR_SUCCESS)
            break;
        if (*name)
            add(drivers, name,
                (registered_driver){.key = label,
                                    .disabled = type != REG_DWORD || *data != 0,
                                    .for_32_bits = view == KEY_WOW64_32KEY});
    }
    if (key)
        RegCloseKey(key);
}

/* A current display driver names its DLL in the key of its device, or of a software component. */
static void add_devices(GArray *drivers, const char *class) {
    HKEY key = open_key(HKEY_LOCAL_MACHINE, class, 0);
    wchar_t device[LONGEST_TEXT];
    for (DWORD i = 0; key && RegEnumKeyW(key, i, device, LONGEST_TEXT) == ERROR_SUCCESS; i++) {
        wchar_t library[LONGEST_TEXT];
        g_autofree char *name = win32_narrow(device),
                        *label = g_strconcat("HKLM\\", class, "\\", name, NULL);
        if (RegGetValueW(key, device, L"OpenCLDriverName", RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                         NULL, library, &(DWORD){sizeof library}) == ERROR_SUCCESS)
            add(drivers, library, (registered_driver){.key = g_intern_string(label)});
    }
    if (key)
        RegCloseKey(key);
}

GArray *registry_drivers(void) {
    GArray *drivers = g_array_new(false, false, sizeof(registered_driver));
    add_devices(drivers, CLASSES "{4d36e968-e325-11ce-bfc1-08002be10318}");
    add_devices(drivers, CLASSES "{5c4c3332-344d-483c-8739-259e934c9cc8}");
    add_vendors(drivers, HKEY_LOCAL_MACHINE, "HKLM\\" VENDORS, KEY_WOW64_64KEY);
    add_vendors(drivers, HKEY_LOCAL_MACHINE,
                "HKLM\\SOFTWARE\\WOW6432Node\\Khronos\\OpenCL\\Vendors", KEY_WOW64_32KEY);
    return drivers;
}
