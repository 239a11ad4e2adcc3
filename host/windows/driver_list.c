#include "driver_list.h"

#include "support.h"
#include "win32.h"

#define VENDORS "SOFTWARE\\Khronos\\OpenCL\\Vendors"

static bool is_usable(const listed_driver *which) {
    return !which->disabled && !which->for_32_bits && !which->awaits_restart;
}

void driver_list_add(GArray *drivers, const wchar_t *library, listed_driver rest) {
    rest.library = interned(win32_narrow(library));
    FOR_EACH (const listed_driver, each, drivers)
        if (is_usable(each) && g_ascii_strcasecmp(each->library, rest.library) == 0)
            return;
    if (*library)
        g_array_append_val(drivers, rest);
}

bool driver_list_ignores_variable(void) {
    union {
        TOKEN_MANDATORY_LABEL label;
        BYTE room[sizeof(TOKEN_MANDATORY_LABEL) + SECURITY_MAX_SID_SIZE];
    } answer;
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return false;
    bool known =
        GetTokenInformation(token, TokenIntegrityLevel, &answer, sizeof answer, &(DWORD){0});
    CloseHandle(token);
    PSID level = known ? answer.label.Label.Sid : NULL;
    return level && *GetSidSubAuthority(level, *GetSidSubAuthorityCount(level) - 1U) >
                        SECURITY_MANDATORY_MEDIUM_RID;
}

static void add_variable(GArray *drivers) {
    g_auto(GStrv) names =
        names_split(driver_list_ignores_variable() ? NULL : g_getenv(DRIVER_LIST_VARIABLE), ";");
    for (char **name = names; *name; name++) {
        g_autofree wchar_t *library = win32_wide(*name);
        driver_list_add(drivers, library,
                        (listed_driver){.source = DRIVER_LIST_VARIABLE,
                                        .removal = "take it out of " DRIVER_LIST_VARIABLE});
    }
}

/* Microsoft's OpenCL on Direct3D 12 comes as a package of the Store. MinGW has no header for these
   two functions, and Windows 7 lacks them. */
static void add_package(GArray *drivers) {
    enum { MOST_VERSIONS = 16 };
    typedef LONG WINAPI lister(PCWSTR family, UINT32 * count, PWSTR * names, UINT32 * room,
                               WCHAR * text);
    typedef LONG WINAPI locator(PCWSTR name, UINT32 * room, PWSTR path);
    HMODULE kernel = GetModuleHandleW(L"kernel32.dll");
    lister *list = (lister *)(void (*)(void))GetProcAddress(kernel, "GetPackagesByPackageFamily");
    locator *locate = (locator *)(void (*)(void))GetProcAddress(kernel, "GetPackagePathByFullName");
    wchar_t *names[MOST_VERSIONS], text[DRIVER_LIST_LONGEST], path[DRIVER_LIST_LONGEST];
    UINT32 count = MOST_VERSIONS;
    if (!list || !locate ||
        list(L"Microsoft.D3DMappingLayers_8wekyb3d8bbwe", &count, names,
             &(UINT32){DRIVER_LIST_LONGEST}, text) != ERROR_SUCCESS ||
        count == 0 || locate(names[0], &(UINT32){MAX_PATH}, path) != ERROR_SUCCESS)
        return;
    driver_list_add(drivers, wcscat(path, L"\\x64\\OpenCLOn12.dll"),
                    (listed_driver){.source = "the package Microsoft.D3DMappingLayers",
                                    .removal = "uninstall Microsoft's Compatibility Pack"});
}

/* Each value is named after a driver's DLL. */
static void add_vendors(GArray *drivers, const char *label, REGSAM view) {
    HKEY key = NULL;
    if (RegOpenKeyExA(HKEY_LOCAL_MACHINE, VENDORS, 0, KEY_READ | view, &key) != ERROR_SUCCESS)
        return;
    for (DWORD i = 0;; i++) {
        wchar_t name[DRIVER_LIST_LONGEST];
        DWORD type = 0, data[DRIVER_LIST_LONGEST] = {0}, size = sizeof data;
        if (RegEnumValueW(key, i, name, &(DWORD){DRIVER_LIST_LONGEST}, NULL, &type, (BYTE *)data,
                          &size) != ERROR_SUCCESS)
            break;
        driver_list_add(drivers, name,
                        (listed_driver){.source = label,
                                        .removal = phrase("delete its value under %s", label),
                                        .disabled = type != REG_DWORD || *data != 0,
                                        .for_32_bits = view == KEY_WOW64_32KEY});
    }
    RegCloseKey(key);
}

GArray *driver_list(void) {
    GArray *drivers = g_array_new(false, false, sizeof(listed_driver));
    add_variable(drivers);
    driver_list_add_adapters(drivers);
    driver_list_add_devices(drivers);
    add_package(drivers);
    add_vendors(drivers, "HKLM\\" VENDORS, KEY_WOW64_64KEY);
    add_vendors(drivers, "HKLM\\SOFTWARE\\WOW6432Node\\Khronos\\OpenCL\\Vendors", KEY_WOW64_32KEY);
    return drivers;
}
