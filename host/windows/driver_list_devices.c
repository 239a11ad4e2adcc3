/* A display driver names its DLL in the key of its device, or of a software component below that.
   The registry keeps the keys of devices that are long gone, so only those that are present count.
 */
#include "driver_list.h"

#include "support.h"
#include "win32.h"

#include <cfgmgr32.h>

#define DISPLAY_CLASS L"{4d36e968-e325-11ce-bfc1-08002be10318}"
#define COMPONENT_CLASS L"{5c4c3332-344d-483c-8739-259e934c9cc8}"

static bool is_component(DEVINST node) {
    wchar_t class[MAX_GUID_STRING_LEN] = L"";
    CM_Get_DevNode_Registry_PropertyW(node, CM_DRP_CLASSGUID, NULL, class, &(ULONG){sizeof class},
                                      0);
    return _wcsicmp(class, COMPONENT_CLASS) == 0;
}

static bool awaits_restart(DEVINST node) {
    ULONG status = 0, problem = 0;
    CM_Get_DevNode_Status(&status, &problem, node, 0);
    return status & DN_NEED_RESTART || (status & DN_HAS_PROBLEM && problem == CM_PROB_NEED_RESTART);
}

/* False if its key names no driver. */
static bool add_node(GArray *drivers, DEVINST node, listed_driver rest) {
    HKEY key = NULL;
    if (CM_Open_DevNode_Key(node, KEY_QUERY_VALUE, 0, RegDisposition_OpenExisting, &key,
                            CM_REGISTRY_SOFTWARE) != CR_SUCCESS)
        return false;
    wchar_t library[DRIVER_LIST_LONGEST];
    bool named = RegGetValueW(key, NULL, DRIVER_LIST_VALUE, RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                              NULL, library, &(DWORD){sizeof library}) == ERROR_SUCCESS;
    RegCloseKey(key);
    rest.awaits_restart |= awaits_restart(node);
    if (named)
        driver_list_add(drivers, library, rest);
    return named;
}

static void add_display(GArray *drivers, wchar_t *id) {
    DEVINST node = 0, below = 0;
    if (CM_Locate_DevNodeW(&node, id, CM_LOCATE_DEVNODE_NORMAL) != CR_SUCCESS)
        return;
    g_autofree char *name = win32_narrow(id);
    listed_driver rest = {.source = phrase("the device %s", name),
                          .removal = "disable that device in the Device Manager",
                          .awaits_restart = awaits_restart(node)};
    if (add_node(drivers, node, rest))
        return;
    for (CONFIGRET step = CM_Get_Child(&below, node, 0); step == CR_SUCCESS;
         step = CM_Get_Sibling(&below, below, 0))
        if (is_component(below) && add_node(drivers, below, rest))
            return;
}

void driver_list_add_devices(GArray *drivers) {
    const ULONG filter = CM_GETIDLIST_FILTER_CLASS | CM_GETIDLIST_FILTER_PRESENT;
    ULONG length = 0;
    if (CM_Get_Device_ID_List_SizeW(&length, DISPLAY_CLASS, filter) != CR_SUCCESS)
        return;
    g_autofree wchar_t *ids = g_new0(wchar_t, length + 2);
    if (CM_Get_Device_ID_ListW(DISPLAY_CLASS, ids, length, filter) == CR_SUCCESS)
        for (wchar_t *id = ids; *id; id += wcslen(id) + 1)
            add_display(drivers, id);
}
