#include "affected_devices.h"

#include "console.h"
#include "emulation.h"
#include "exposure.h"

json_t *affected_devices(const device_run *run, const defect *known) {
    const target *tested = run ? run->tested : NULL;
    if (!tested || !known->routines || known->binding || tested->options->on_host)
        return NULL;
    g_autoptr(device_database) read =
        tested->database ? NULL : emulation_read_library(tested->library, NULL);
    const device_database *database = tested->database ? tested->database : read;
    g_autoptr(GArray) all = database ? device_database_identities(database) : NULL;
    g_autofree char *anywhere = exposure_precisions(known, NULL);
    g_autoptr(json_t) affected = json_object();
    bool differ = false;
    for (guint i = 0; all && i < all->len; i++) {
        const identity *who = &g_array_index(all, identity, i);
        g_autoptr(device_parameters) own = device_database_parameters(database, who);
        defect_context context = {.clblast_version = tested->version,
                                  .device = identity_title(who)};
        g_autofree char *letters =
            defect_affects(known, &context) ? exposure_precisions(known, own) : g_strdup("");
        differ |= !g_str_equal(letters, anywhere);
        if (*letters)
            json_object_set_new(affected, identity_title(who), json_string(letters));
    }
    return differ && json_object_size(affected) ? g_steal_pointer(&affected) : NULL;
}

void affected_devices_print(FILE *out, const device_run *run, const defect *known) {
    g_autoptr(json_t) affected = affected_devices(run, known);
    if (!affected)
        return;
    fprintf(
        out,
        "\nThese %zu devices of the library's database meet its condition, in these precisions.\n"
        "`defects %s --as-device NAME` tries one.\n",
        json_object_size(affected), known->id);
    const char *title = NULL;
    const json_t *letters = NULL;
    json_object_foreach(affected, title, letters)
        console_say(out, 2, "%-5s  %s", json_string_value(letters), title);
}
