#include "scenario.h"

#include "drivers.h"

/* `prefix` is "P:" for any device of a platform, or "P:D" with `whole`. */
static bool is_available(const json_t *available, const char *prefix, bool whole) {
    for (size_t i = 0; i < json_array_size(available); i++) {
        const char *id = json_string_value(json_array_get(available, i));
        if (whole ? g_str_equal(id, prefix) : g_str_has_prefix(id, prefix))
            return true;
    }
    return false;
}

/* A platform that offers nothing may be broken, and is not asked. */
static GPtrArray *available_on(cl_platform_id platform, guint index, const json_t *available) {
    g_autofree char *prefix = g_strdup_printf("%u:", index);
    GPtrArray *devices =
        is_available(available, prefix, false) ? opencl_devices(platform) : g_ptr_array_new();
    for (guint i = devices->len; i-- > 0;)
        if (!is_available(available, phrase("%s%u", prefix, i), true))
            g_ptr_array_remove_index(devices, i);
    return devices;
}

/* With these the ICD loader may sort the platforms anew, so the driver is found by its name. */
static void find_virtual_devices(const scenario_context *setting) {
    g_autoptr(GPtrArray) platforms = opencl_platforms();
    for (guint i = 0; i < platforms->len && setting->devices->len == 0; i++) {
        g_autofree char *name = opencl_platform_text(platforms->pdata[i], CL_PLATFORM_NAME);
        if (g_str_equal(name, driver_with_virtual_devices()->platform_name))
            g_ptr_array_extend_and_steal(setting->devices, opencl_devices(platforms->pdata[i]));
    }
}

static void find_real_devices(const scenario_context *setting, const json_t *available) {
    g_ptr_array_add(setting->across_platforms, setting->device);
    g_autoptr(GPtrArray) platforms = opencl_platforms();
    for (guint i = 0; i < platforms->len; i++) {
        g_autoptr(GPtrArray) devices = available_on(platforms->pdata[i], i, available);
        if (platforms->pdata[i] == opencl_platform_of(setting->device))
            g_ptr_array_extend(setting->devices, devices, NULL, NULL);
        else if (devices->len)
            g_ptr_array_add(setting->across_platforms, devices->pdata[0]);
    }
    /* A scenario uses only the first few, and the device under test must be among them. */
    guint position = 0;
    if (g_ptr_array_find(setting->devices, setting->device, &position) && position > 2)
        g_ptr_array_insert(setting->devices, 1,
                           g_ptr_array_remove_index(setting->devices, position));
}

void scenario_find_devices(const scenario_context *setting, const json_t *available) {
    if (available)
        find_real_devices(setting, available);
    else
        find_virtual_devices(setting);
}
