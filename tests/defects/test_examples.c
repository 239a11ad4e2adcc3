/* The example of each shipped defect shows it, by its evidence, on each release that has it. */
#include "sites.h"

static bool any(G_GNUC_UNUSED const defect *known) {
    return true;
}

/* A race need not show, but nothing else may. */
static void its_example_shows_it(void **state) {
    const site *where = *state;
    const defect *known = where->known;
    g_autoptr(finished) run =
        site_run(where, NULL, WORDS("defects", known->id, "--json", "--fast-compile"));
    assert_status(run, 0);
    assert_lacks(run->err, "Its example does not show it");
    g_autoptr(json_t) all = json_loads(run->out, 0, NULL);
    const json_t *entry = json_array_get(json_object_get(all, "defects"), 0);
    const json_t *shown = json_object_get(entry, "shown");
    const char *found = channel_text(entry, "found");
    if (!json_is_true(shown) && !(known->intermittent && json_is_false(shown) && !found))
        fail_msg("'%s' does not show it: %s", channel_text(entry, "case"),
                 found ? found : "it passes");
}

int main(void) {
    return sites_run_tests(any, its_example_shows_it);
}
