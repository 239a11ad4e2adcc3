#include "each.h"
#include "names.h"
#include "system.h"

#include "case_text.h"
#include "sites.h"
#include "storage.h"

#include <string.h>

/* The one vendor that has defects of its own. */
#define ARM_GPU "Mali-T760"

finished *site_run(const site *self, const char *const *environment, const char *const *arguments) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)arguments);
    g_strv_builder_addv(builder, (const char **)self->options);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    return harness_conform(environment, NAMES(all));
}

/* An example with a far offset needs a larger buffer than most devices have. */
static bool fits(const defect *known, const char *const *options) {
    blas_case call;
    if (!case_parse(known->example, &call, NULL) || call.breakage ||
        storage_last_index(&call) <= INT32_MAX)
        return true;
    g_autoptr(finished) run =
        site_run(&(site){.options = options}, NULL, WORDS("replay", known->example));
    return !strstr(run->out, "too large");
}

/* Adds a test for each wanted defect that can happen there and has none on this library yet. The
   example of one that follows from parameters sets them. */
static void add_tests(GArray *tests, const GPtrArray *wanted, const char *const *options,
                      GHashTable *found) {
    g_autoptr(finished) listed =
        site_run(&(site){.options = options}, NULL, WORDS("defects", "--json"));
    g_autoptr(json_t) all = json_loads(listed->out, 0, NULL);
    size_t position = 0;
    const json_t *entry = NULL;
    json_array_foreach(json_object_get(all, "defects"), position, entry) {
        const defect *known = defects_find(wanted, channel_text(entry, "id"), NULL);
        const char *here = channel_text(entry, "here");
        if (!known || g_hash_table_contains(found, known) || !fits(known, options) ||
            !(g_str_equal(here, "can_happen") ||
              (g_str_equal(here, "cannot_happen") && strstr(known->example, "tuning="))))
            continue;
        g_autofree char *name = g_strjoin(" in ", known->id, options[1], NULL);
        site where = {known, NAMES(g_strdupv((char **)options))};
        struct CMUnitTest added = {g_intern_string(name),
                                   .initial_state = g_memdup2(&where, sizeof where)};
        g_array_append_val(tests, added);
        g_hash_table_add(found, (defect *)known);
    }
}

static bool has_test(const GArray *tests, const defect *known) {
    for (guint i = 0; i < tests->len; i++)
        if (((const site *)g_array_index(tests, struct CMUnitTest, i).initial_state)->known ==
            known)
            return true;
    return false;
}

int sites_run_tests(bool (*wanted)(const defect *), CMUnitTestFunction check) {
    g_autoptr(GPtrArray) shipped = defects_new(), chosen = g_ptr_array_new();
    if (!defects_read(shipped, CONFORM_HOME "/known-defects.yaml", NULL))
        return 1;
    FOR_EACH_IN (defect, each, shipped)
        if (each->example && (!each->system || g_str_equal(each->system, SYSTEM_NAME)) &&
            wanted(each))
            g_ptr_array_add(chosen, each);
    const char *releases = g_getenv("CONFORM_RELEASES"), *other = g_getenv("CONFORM_OTHER_DEVICE");
    g_auto(GStrv) libraries = names_split(releases ? releases : REAL_LIBRARY, ":");
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    for (char **library = libraries; *library; library++) {
        g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
        add_tests(tests, chosen, WORDS("--clblast", *library), found);
        add_tests(tests, chosen, WORDS("--clblast", *library, "--as-device", ARM_GPU), found);
        if (other)
            add_tests(tests, chosen, WORDS("--clblast", *library, "--device", other), found);
    }
    int failed = tests->len == 0;
    FOR_EACH_IN (const defect, each, chosen) {
        if (!has_test(tests, each))
            print_message("None of these libraries and devices has %s.\n", each->id);
        failed += releases && !has_test(tests, each);
    }
    for (guint i = 0; i < tests->len; i++)
        g_array_index(tests, struct CMUnitTest, i).test_func = check;
    return failed + _cmocka_run_group_tests("defects", (struct CMUnitTest *)(void *)tests->data,
                                            tests->len, NULL, NULL);
}
