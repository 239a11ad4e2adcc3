#include "device.h"

#include "names.h"
#include "worker_process.h"

#include <string.h>

static void device_free(void *pointer) {
    device *self = pointer;
    char *texts[] = {self->id,     self->name, self->platform_name,
                     self->driver, self->type, self->precisions};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(self);
}

GPtrArray *device_list(double timeout, GError **error) {
    g_autoptr(json_t) request = json_pack("{ss}", "do", "devices");
    g_autoptr(json_t) answer =
        worker_process_ask_once(&(worker_settings){0}, request, timeout, error);
    if (!answer)
        return NULL;
    const json_t *list = json_object_get(answer, "devices");
    if (json_array_size(list) == 0) {
        fail_with(error, channel_count(answer, "platforms") ? "no OpenCL platform has a device"
                                                            : "there is no OpenCL platform");
        return NULL;
    }
    GPtrArray *devices = g_ptr_array_new_with_free_func(device_free);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *each = json_array_get(list, i);
        device *added = g_new(device, 1);
        *added = (device){channel_count(each, "platform"),
                          channel_count(each, "device"),
                          NULL,
                          g_strdup(channel_text(each, "name")),
                          g_strdup(channel_text(each, "platform_name")),
                          g_strdup(channel_text(each, "driver")),
                          g_strdup(channel_text(each, "type")),
                          g_strdup(channel_text(each, "precisions")),
                          channel_count(each, "memory")};
        added->id = g_strdup_printf("%zu:%zu", added->platform, added->position);
        g_ptr_array_add(devices, added);
    }
    return devices;
}

bool device_is_pocl(const device *self) {
    return g_str_equal(self->platform_name, "Portable Computing Language");
}

static bool matches(const device *self, const char *spec) {
    static const char *const types[] = {"gpu", "cpu", NULL};
    if (names_find(types, spec) >= 0)
        return g_ascii_strcasecmp(spec, self->type) == 0;
    if (g_regex_match_simple("^\\d+:\\d+$", spec, 0, 0))
        return g_str_equal(spec, self->id);
    return g_ascii_strcasecmp(spec, "all") == 0 ||
           (*spec && (strcasestr(self->name, spec) || strcasestr(self->platform_name, spec) ||
                      (device_is_pocl(self) && g_ascii_strcasecmp(spec, "pocl") == 0)));
}

static bool reject(const GPtrArray *all, const char *spec, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GString) listing = g_string_new(NULL);
    g_strv_builder_add(builder, "all");
    for (guint i = 0; i < all->len; i++) {
        const device *each = all->pdata[i];
        g_auto(GStrv) words = names_split(each->name, " -()");
        for (char **word = words; *word; word++)
            g_strv_builder_add(builder, *word);
        g_strv_builder_add(builder, each->id);
        g_string_append_printf(listing, "\n  %s  %s (%s)", each->id, each->name, each->type);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    if (g_ascii_strcasecmp(spec, "gpu") == 0 || g_ascii_strcasecmp(spec, "cpu") == 0)
        return fail(error, "OpenCL offers no %s here. The devices are:%s", spec, listing->str);
    return fail(error, "no device matches '%.80s'; did you mean '%s'? The devices are:%s", spec,
                names_nearest(NAMES(names), spec), listing->str);
}

/* A type or a part of a name selects its first match, so that one spec never multiplies a run. */
static bool add_matches(GPtrArray *chosen, const GPtrArray *all, const char *spec) {
    bool found = false, every = g_ascii_strcasecmp(spec, "all") == 0;
    for (guint i = 0; i < all->len && (every || !found); i++) {
        if (!matches(all->pdata[i], spec))
            continue;
        found = true;
        if (!g_ptr_array_find(chosen, all->pdata[i], NULL))
            g_ptr_array_add(chosen, all->pdata[i]);
    }
    return found;
}

GPtrArray *device_choose(const GPtrArray *all, const char *const *specs, GError **error) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    if (!specs && !add_matches(chosen, all, "gpu"))
        g_ptr_array_add(chosen, all->pdata[0]);
    for (; specs && *specs; specs++)
        if (!add_matches(chosen, all, *specs) && !reject(all, *specs, error))
            return NULL;
    return g_steal_pointer(&chosen);
}
