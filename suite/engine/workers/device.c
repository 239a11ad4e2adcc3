#include "device.h"

#include "allowance.h"
#include "identity_choice.h"
#include "machine.h"
#include "requests.h"
#include "worker_process.h"

/* Each worker that dies names one more platform or device for the next to avoid. */
static json_t *ask_for_devices(double timeout, GError **error) {
    g_autoptr(json_t) request = json_pack("{ss s{}}", "do", REQUEST_DEVICES, "avoid");
    while (true) {
        g_autoptr(json_t) answer =
            worker_process_ask_once(&(worker_settings){0}, request, timeout, error);
        const char *deadly = channel_text(answer, "died_at");
        if (!deadly)
            return g_steal_pointer(&answer);
        json_object_set_new(json_object_get(request, "avoid"), deadly, json_true());
    }
}

static char *member(const json_t *described, const char *name, const char *if_broken) {
    return (char *)g_intern_string(text_or(channel_text(described, name), if_broken));
}

static device *device_from(const json_t *described) {
    device *self =
        NEW(device, .platform = channel_count(described, "platform"),
            .position = channel_count(described, "device"),
            .name = member(described, "name", "a device whose driver crashes or hangs"),
            .platform_name = member(described, "platform_name", ""),
            .driver = member(described, "driver", ""), .type = member(described, "type", "unknown"),
            .precisions = member(described, "precisions", ""),
            .memory = channel_count(described, "memory"),
            .most_work_items = channel_count(described, "most_work_items"),
            .local_memory = channel_count(described, "local_memory"),
            .shuffles = (shuffle_kind)channel_count(described, "shuffles"),
            .broken = channel_flag(described, "broken"));
    self->id = (char *)phrase("%zu:%zu", self->platform, self->position);
    return self;
}

GPtrArray *device_list(double timeout, GError **error) {
    g_autoptr(json_t) answer = ask_for_devices(timeout, error);
    if (!answer)
        return NULL;
    const json_t *list = json_object_get(answer, "devices");
    if (json_array_size(list) == 0)
        return fail_null(error, channel_count(answer, "platforms")
                                    ? "no OpenCL platform has a device"
                                    : "there is no OpenCL platform");
    GPtrArray *devices = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(devices, device_from(json_array_get(list, i)));
    return devices;
}

GPtrArray *device_list_of_host(void) {
    GPtrArray *devices = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(devices,
                    NEW(device, .id = "host", .name = (char *)text_or(machine_processor(), "host"),
                        .platform_name = "", .driver = "", .type = "CPU", .precisions = "SDCZ",
                        .memory = allowance_memory(), .on_host = true));
    return devices;
}

json_t *device_ids(const GPtrArray *devices) {
    json_t *ids = json_array();
    FOR_EACH_IN (const device, each, devices)
        if (!each->broken)
            json_array_append_new(ids, json_string(each->id));
    return ids;
}

const driver_profile *device_driver(const device *self) {
    return driver_of_platform(self->platform_name);
}

static bool matches(const device *self, const char *spec) {
    static const char *const types[] = {"gpu", "cpu", NULL};
    if (names_find(types, spec) >= 0)
        return g_ascii_strcasecmp(spec, self->type) == 0;
    if (g_regex_match_simple("^\\d+:\\d+$", spec, 0, 0))
        return g_str_equal(spec, self->id);
    return g_ascii_strcasecmp(spec, "all") == 0 ||
           (*spec && !self->broken &&
            (names_search(self->name, spec) || names_search(self->platform_name, spec) ||
             (device_driver(self)->name &&
              g_ascii_strcasecmp(spec, device_driver(self)->name) == 0)));
}

static bool reject(const GPtrArray *all, const char *spec, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GString) listing = g_string_new(NULL);
    g_strv_builder_add(builder, "all");
    FOR_EACH_IN (const device, each, all) {
        g_auto(GStrv) words = names_split(each->name, " -()");
        g_strv_builder_addv(builder, (const char **)words);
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

/* For a name as it stands on the card's box, such as "NVIDIA RTX4090" or "Intel Arc A770". */
static bool add_by_words(GPtrArray *chosen, const GPtrArray *all, const char *spec) {
    bool is_name = g_regex_match_simple("[a-z].*\\d", spec, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    FOR_EACH_IN (const device, each, all)
        if (is_name && !each->broken &&
            identity_name_fits(phrase("%s %s", each->platform_name, each->name), spec))
            return add_matches(chosen, all, each->id);
    return false;
}

static bool check_unbroken(const GPtrArray *devices, GError **error) {
    FOR_EACH_IN (const device, each, devices)
        if (each->broken)
            return fail(error,
                        "the driver of device %s crashes or hangs when asked about it; `doctor` "
                        "shows how, and --device can name another of those that `devices` lists",
                        each->id);
    return true;
}

GPtrArray *device_choose(const GPtrArray *all, const char *const *specs, GError **error) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    if (!specs && !check_unbroken(all, error))
        return NULL;
    if (!specs && !add_matches(chosen, all, "gpu"))
        g_ptr_array_add(chosen, all->pdata[0]);
    for (; specs && *specs; specs++)
        if (!add_matches(chosen, all, *specs) && !add_by_words(chosen, all, *specs) &&
            !reject(all, *specs, error))
            return NULL;
    return check_unbroken(chosen, error) ? g_steal_pointer(&chosen) : NULL;
}

bool device_is_cpu(const device *self) {
    return g_strcmp0(self->type, "CPU") == 0;
}
