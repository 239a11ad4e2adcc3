#include "commands.h"

#include <stdio.h>

static int list(options *given, GError **error) {
    g_autoptr(GPtrArray) tests = plan_tests(&given->chosen, error);
    if (!tests)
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
    .takes = TAKES_SELECTION | TAKES_BINDING,
    .summary = "Print the ids of the selected tests. It needs no device.",
    .examples = {{"list --tier standard --group cache", "The cache tests of the standard tier."}},
};
