#include "commands.h"
#include "emulation.h"

#include <stdio.h>

/* Ids do not depend on the device, but a wrong name is still an error. */
static bool check_device(const options *given, GError **error) {
    if (!given->target.as_devices || given->chosen.all_devices || given->target.on_host)
        return true;
    g_autoptr(device_database) database = emulation_read_database(&given->target, error);
    g_autoptr(GArray) all = database ? device_database_identities(database) : NULL;
    g_autoptr(GArray) named = all ? emulation_named(&given->target, all, error) : NULL;
    return named != NULL;
}

static int list(options *given, GError **error) {
    g_autoptr(GPtrArray) tests = plan_tests(&given->chosen, error);
    if (!tests || !check_device(given, error))
        return EXIT_CANNOT;
    g_autoptr(GList) ids = NULL;
    for (guint i = 0; i < tests->len; i++)
        ids = g_list_prepend(ids, ((test *)tests->pdata[i])->id);
    ids = g_list_sort(ids, (GCompareFunc)g_strcmp0);
    for (const GList *id = ids; id; id = id->next)
        puts(id->data);
    return EXIT_GREEN;
}

const command command_list = {
    .name = "list",
    .function = list,
    .takes = TAKES_LIBRARY | TAKES_SELECTION | TAKES_BINDING | TAKES_AS_DEVICE,
    .summary = "Print the ids of the selected tests. It needs no device.",
    .examples = {{"list --tier standard --group cache", "The cache tests of the standard tier."}},
};
