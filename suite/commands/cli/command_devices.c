#include "commands.h"
#include "console.h"
#include "emulation.h"
#include "kernel_sets.h"

enum { DEVICES_TIMEOUT = 60 };

static int print_database(const options *given, GError **error) {
    g_autoptr(device_database) database = emulation_read_database(&given->target, error);
    if (!database)
        return EXIT_CANNOT;
    g_autoptr(GArray) all = device_database_identities(database);
    for (guint i = 0; i < all->len; i++)
        console_indented(stdout, 0, identity_title(&g_array_index(all, identity, i)));
    return EXIT_GREEN;
}

static int print_kernel_sets(options *given, GError **error) {
    options_append(&given->target.as_devices, "all");
    g_autoptr(target) tested = command_open_target(given, error);
    for (guint i = 0; tested && i < tested->emulated->len; i++) {
        const emulated_device *each = run_emulated_at(tested, i);
        console_say(
            stdout, 0, "%s%s", each->title,
            g_strcmp0(each->reported, kernel_sets_in_use(tested, NULL)) ? "" : "  (the default)");
    }
    return tested ? EXIT_GREEN : EXIT_CANNOT;
}

static int devices(options *given, GError **error) {
    if (given->target.on_host)
        return print_kernel_sets(given, error);
    if (given->database)
        return print_database(given, error);
    if (given->target.clblast) {
        fail_with(error, "here --clblast needs --database");
        return EXIT_CANNOT;
    }
    g_autoptr(GPtrArray) all = device_list(DEVICES_TIMEOUT, error);
    if (!all)
        return EXIT_CANNOT;
    g_autoptr(GPtrArray) by_default = device_choose(all, NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        const device *each = all->pdata[i];
        g_autofree char *text =
            each->broken ? g_strdup_printf("%s  %s", each->id, each->name)
                         : g_strdup_printf(
                               "%s  %s%s\n     %s, %s, driver %s, %zu MiB, precisions %s", each->id,
                               each->name,
                               by_default && each == by_default->pdata[0] ? "  (the default)" : "",
                               each->type, each->platform_name, each->driver, each->memory >> 20,
                               each->precisions);
        console_indented(stdout, 0, text);
    }
    return EXIT_GREEN;
}

const command command_devices = {
    .name = "devices",
    .function = devices,
    .takes = TAKES_LIBRARY | TAKES_DATABASE,
    .summary =
        "Print the OpenCL devices, those of CLBlast's database, or a host library's kernel sets.",
    .examples = {{"devices --database", "Which names does --as-device take?"}},
};
