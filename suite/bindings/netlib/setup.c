#include "binding_setup.h"
#include "choice.h"

/* CLBlast reads the digits that a value begins with, and throws if there are none. */
static bool is_chosen(const char *variable, size_t position) {
    const char *value = text_or(g_getenv(variable), "0");
    char *end = NULL;
    return g_ascii_strtoll(value, &end, 10) == (gint64)position && end != value;
}

const device *netlib_chosen_device(const GPtrArray *all) {
    FOR_EACH_IN (const device, each, all)
        if (is_chosen("CLBLAST_PLATFORM", each->platform) &&
            is_chosen("CLBLAST_DEVICE", each->position))
            return each;
    return NULL;
}

const char *netlib_device_ids(const GPtrArray *all) {
    g_autoptr(GString) ids = g_string_new(NULL);
    FOR_EACH_IN (const device, each, all)
        text_join(ids, ", ", "%s", each->id);
    return g_intern_string(ids->str);
}

static const char *warning(const GPtrArray *all, const device *tested) {
    g_autoptr(GString) settings = g_string_new(NULL);
    g_auto(GStrv) names = names_split(NETLIB_VARIABLES, " ");
    for (char **name = names; *name; name++)
        if (g_getenv(*name))
            text_join(settings, " and ", "%s=%.40s", *name, g_getenv(*name));
    const device *chosen = netlib_chosen_device(all);
    if (settings->len == 0 || chosen == tested)
        return NULL;
    return phrase(
        "These tests sent the Netlib API to device %s. With %s, your own programs %s.", tested->id,
        settings->str,
        chosen ? phrase("get device %s", chosen->id)
               : phrase("get no device, and abort; there is only %s", netlib_device_ids(all)));
}

const binding_setup netlib_setup = {.warning = warning};
