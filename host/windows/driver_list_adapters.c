/* The graphics kernel answers for each adapter with the path that is valid here, which in a virtual
   machine or container is not the one in the registry. MinGW lacks d3dkmthk.h, so the layouts that
   Microsoft documents are spelt out. */
#include "driver_list.h"

#include "support.h"
#include "win32.h"

enum { MOST_ADAPTERS = 64, QUERY_REGISTRY = 48, ADAPTER_KEY = 1, TRANSLATE_PATH = 1 };

typedef struct { /* D3DKMT_ADAPTERINFO */
    UINT handle;
    LUID id;
    ULONG sources;
    BOOL prefers_move_regions;
} adapter;

typedef struct { /* D3DKMT_ENUMADAPTERS2 */
    ULONG count;
    adapter *adapters;
} adapter_list;

typedef struct { /* D3DKMT_QUERYADAPTERINFO */
    UINT handle, kind;
    void *data;
    UINT size;
} adapter_query;

typedef struct { /* D3DDDI_QUERYREGISTRY_INFO, with room for its answer */
    UINT key, flags;
    wchar_t name[MAX_PATH];
    ULONG type, physical_adapter, answer_size;
    UINT status;
    _Alignas(UINT64) wchar_t answer[DRIVER_LIST_LONGEST];
} registry_query;

/* Each takes one of those, and returns a negative status if it fails. */
typedef LONG WINAPI kernel_call(void *request);

static kernel_call *entry(HMODULE module, const char *name) {
    return module ? (kernel_call *)(void (*)(void))GetProcAddress(module, name) : NULL;
}

static bool add_adapter(GArray *drivers, kernel_call *ask, UINT handle, ULONG type) {
    registry_query value = {ADAPTER_KEY, TRANSLATE_PATH, DRIVER_LIST_VALUE, type};
    if (ask(&(adapter_query){handle, QUERY_REGISTRY, &value, sizeof value}) < 0 || value.status)
        return false;
    driver_list_add(drivers, value.answer,
                    (listed_driver){.source = "a display adapter",
                                    .removal = "disable that adapter in the Device Manager"});
    return true;
}

void driver_list_add_adapters(GArray *drivers) {
    HMODULE graphics = LoadLibraryW(L"gdi32.dll");
    kernel_call *list = entry(graphics, "D3DKMTEnumAdapters2"),
                *ask = entry(graphics, "D3DKMTQueryAdapterInfo"),
                *release = entry(graphics, "D3DKMTCloseAdapter");
    adapter adapters[MOST_ADAPTERS] = {{0}};
    adapter_list all = {MOST_ADAPTERS, adapters};
    if (!list || !ask || !release || list(&all) < 0)
        return;
    for (ULONG i = 0; i < MIN(all.count, MOST_ADAPTERS); i++) {
        if (!add_adapter(drivers, ask, adapters[i].handle, REG_SZ))
            add_adapter(drivers, ask, adapters[i].handle, REG_MULTI_SZ);
        release(&adapters[i].handle);
    }
}
