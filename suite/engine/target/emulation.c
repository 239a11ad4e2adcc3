#include "emulation.h"

#include "binding_results.h"
#include "identity_choice.h"
#include "kernel_sets.h"
#include "names.h"
#include "requests.h"
#include "tuning_database.h"

#include <string.h>

enum { SECONDS_TO_READ = 60 };

bool emulation_means_all(const target_options *options) {
    return options->as_devices && names_find(NAMES(options->as_devices), "all") >= 0;
}

GArray *emulation_named(const target_options *options, const GArray *all, GError **error) {
    g_autoptr(GArray) named = g_array_new(false, false, sizeof(identity));
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (char **name = options->as_devices; *name; name++) {
        if (g_ascii_strcasecmp(*name, "all") == 0)
            continue;
        const identity *one = identity_choose(all, *name, error);
        g_prefix_error(error, "--as-device: ");
        if (!one)
            return NULL;
        const char *doubt = identity_choice_doubt(all, *name, one);
        if (doubt)
            g_printerr("WARNING: --as-device: %s\n", doubt);
        if (g_hash_table_add(taken, (identity *)one))
            g_array_append_vals(named, one, 1);
    }
    return g_steal_pointer(&named);
}

device_database *emulation_read_library(const char *library, GError **error) {
    g_autoptr(json_t) request = json_pack("{ss}", "do", REQUEST_DATABASE),
                      answer = worker_process_ask_once(&(worker_settings){.library = library},
                                                       request, SECONDS_TO_READ, error);
    g_prefix_error(error, "cannot read the list of devices out of the library, so give its source "
                          "tree with --tuning: ");
    return answer ? device_database_from_json(json_object_get(answer, "database")) : NULL;
}

device_database *emulation_read_database(const target_options *options, GError **error) {
    if (options->tree)
        return tuning_database_read(options->tree, error);
    g_autofree char *version = NULL, *library = options->clblast
                                                    ? target_find_library(options, &version, error)
                                                    : NULL;
    return library || !options->clblast ? emulation_read_library(library, error) : NULL;
}

static bool keep_changed(GArray *devices, const target *self, GError **error) {
    g_autoptr(device_database) old = tuning_database_read(self->options->older_tree, error);
    for (guint i = devices->len; old && i-- > 0;) {
        g_autoptr(GPtrArray) changed =
            device_database_differences(self->database, old, &g_array_index(devices, identity, i));
        if (changed->len == 0)
            g_array_remove_index(devices, i);
    }
    return old && (devices->len || fail(error, "%s gives each device the parameters that %s does",
                                        self->options->tree, self->options->older_tree));
}

static GArray *chosen_identities(const target *self, GError **error) {
    const target_options *options = self->options;
    g_autoptr(GArray) all = device_database_identities(self->database);
    g_autoptr(GArray) named = emulation_named(options, all, error);
    if (!named || !emulation_means_all(options))
        return g_steal_pointer(&named);
    return !options->older_tree || keep_changed(all, self, error) ? g_steal_pointer(&all) : NULL;
}

static GArray *identities_of(const target *candidate) {
    GArray *all = g_array_new(false, false, sizeof(identity));
    for (guint i = 0; i < candidate->emulated->len; i++)
        g_array_append_val(all, ((const emulated_device *)candidate->emulated->pdata[i])->who);
    return all;
}

static void emulated_free(void *pointer) {
    json_decref(((emulated_device *)pointer)->setup);
    g_free(pointer);
}

bool emulation_has_shuffles(const device *host, const identity *who) {
    return host->shuffles == identity_shuffles(who) &&
           !(host->shuffles == SHUFFLES_INTEL && device_driver(host)->lacks_vector_shuffles);
}

/* A source tree's parameters replace those of the library's own database, `built_in`. */
static emulated_device *emulated_new(const target *self, const identity *who) {
    const device_database *built_in = self->built_in;
    json_t *overrides = json_array();
    g_autoptr(GPtrArray) sets = self->options->tree
                                    ? device_database_differences(self->database, built_in, who)
                                    : g_ptr_array_new();
    for (guint i = 0; i < sets->len; i++) {
        const tuning_set *each = sets->pdata[i];
        if (!built_in || device_database_lookup(built_in, who, each->kernel, each->precision))
            json_array_append_new(
                overrides, json_pack("[is]", (int)each->precision->id, tuning_set_text(each)));
    }
    const device *host = self->devices->pdata[0];
    emulated_device made = {.who = *who,
                            .title = identity_title(who),
                            .has_shuffles = emulation_has_shuffles(host, who)};
    made.setup = json_pack("{so sb so}", "identity", identity_to_json(who), "shuffles",
                           made.has_shuffles, "overrides", overrides);
    return g_memdup2(&made, sizeof made);
}

/* The library's own database is `needed` if names are to be looked up, and no tree has them. */
static bool read_databases(target *self, bool needed, GError **error) {
    const char *tree = self->options->tree;
    self->built_in = emulation_read_library(self->library, tree || !needed ? NULL : error);
    self->database = tree ? tuning_database_read(tree, error) : g_steal_pointer(&self->built_in);
    return self->database || (!tree && !needed);
}

const emulated_device *emulation_adopt(target *self, const device *host, const identity *who,
                                       GError **error) {
    if (!read_databases(self, false, error))
        return NULL;
    g_ptr_array_set_size(self->devices, 0);
    g_ptr_array_add(self->devices, (device *)host);
    identity listed = self->database ? device_database_nearest(self->database, who) : *who;
    self->emulated = g_ptr_array_new_with_free_func(emulated_free);
    g_ptr_array_add(self->emulated, emulated_new(self, &listed));
    return self->emulated->pdata[0];
}

bool emulation_choose(target *self, const target *candidate, GError **error) {
    if (self->options->on_host)
        return kernel_sets_choose(self, candidate, error);
    if (self->devices->len > 1 && !candidate)
        return fail(error, "--as-device takes one --device, on which the kernels run");
    if (!read_databases(self, !candidate, error))
        return false;
    g_autoptr(GArray) chosen =
        candidate ? identities_of(candidate) : chosen_identities(self, error);
    if (!chosen)
        return false;
    self->emulated = g_ptr_array_new_with_free_func(emulated_free);
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(self->emulated, emulated_new(self, &g_array_index(chosen, identity, i)));
    return true;
}

bool emulation_open_database(target *self, GError **error) {
    return self->database || read_databases(self, true, error);
}

guint emulation_add(target *self, const identity *who) {
    if (!self->emulated)
        self->emulated = g_ptr_array_new_with_free_func(emulated_free);
    for (guint i = 0; i < self->emulated->len; i++)
        if (memcmp(&((emulated_device *)self->emulated->pdata[i])->who, who, sizeof *who) == 0)
            return i;
    g_ptr_array_add(self->emulated, emulated_new(self, who));
    return self->emulated->len - 1;
}

/* As the tiled kernel decides it: a work-item has one column for each item of a subgroup. */
static bool would_shuffle(const device_database *database, const identity *who) {
    shuffle_kind kind = identity_shuffles(who);
    const kernel_family *kernel = kernel_find("Xgemm");
    const tuning_set *set =
        database && kind != SHUFFLES_NONE
            ? device_database_lookup(database, who, kernel, &precisions[PRECISION_S])
            : NULL;
    size_t subgroup = kind == SHUFFLES_INTEL ? 8 : 32;
    return set && tuning_set_value(set, "GEMMK") == 1 &&
           tuning_set_value(set, "NWG") == subgroup * tuning_set_value(set, "NDIMC") &&
           tuning_set_value(set, "MDIMC") >= subgroup;
}

static bool runs_kernel(const suite_result *suite, const char *kernel, const precision *type) {
    FOR_EACH_IN (const test_result, each, suite->results) {
        const function *called = result_function(each);
        if (called && called->precision == type && routine_runs_kernel(called->routine, kernel))
            return true;
    }
    return false;
}

void emulation_describe(const target *tested, const emulated_device *as, suite_result *suite) {
    if (!tested->options->on_host) {
        emulation_describe_on(tested->devices->pdata[0], tested->options, tested->database,
                              &as->who, suite);
        return;
    }
    suite_add_property(suite, PROPERTY_AS_DEVICE, as->title);
    suite_add_property(suite, PROPERTY_ALL_DEVICES,
                       emulation_means_all(tested->options) ? "yes" : NULL);
}

void emulation_describe_on(const device *host, const target_options *options,
                           const device_database *database, const identity *who,
                           suite_result *suite) {
    const char *title = identity_title(who);
    bool all = emulation_means_all(options);
    g_autofree char *sentence = g_strdup_printf(
        "CLBlast picked the parameters and the vendor's code paths of %s, and the kernels ran on "
        "%s. The vendor's compiler, the hardware with its limits and arithmetic, and paths that "
        "need an extension which this device lacks were not emulated.",
        all ? "each device in turn" : title, host->name);
    suite_add_property(suite, PROPERTY_AS_DEVICE, title);
    suite_add_property(suite, PROPERTY_ALL_DEVICES, all ? "yes" : NULL);
    suite_add_property(suite, PROPERTY_DATABASE, options->tree);
    suite_add_property(suite, PROPERTY_EMULATION, sentence);
    if (emulation_has_shuffles(host, who) || !would_shuffle(database, who) ||
        !runs_kernel(suite, "Xgemm", &precisions[PRECISION_S]))
        return;
    g_autofree char *path = g_strdup_printf(
        "%s can use subgroup shuffles in the tiled GEMM kernel in single precision. They need its "
        "vendor's compiler, so the portable code ran in their place.",
        title);
    suite_add_property(suite, PROPERTY_NOT_EMULATED, path);
}

void emulation_verify(const target *tested, const emulated_device *as,
                      const device_parameters *picked, suite_result *suite) {
    const precision *single = &precisions[PRECISION_S];
    if (!device_parameters_of(picked, kernel_find("Xaxpy"), single)) {
        suite_add_property(suite, PROPERTY_UNMET, EMULATION_NO_EFFECT);
        return;
    }
    FOR_EACH_KERNEL (kernel) {
        for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
            const tuning_set *seen = device_parameters_of(picked, kernel, type),
                             *listed = tested->database
                                           ? device_database_lookup(tested->database, &as->who,
                                                                    kernel, type)
                                           : NULL;
            if (!seen || !listed || tuning_sets_equal(seen, listed) ||
                !runs_kernel(suite, kernel->name, type))
                continue;
            g_autofree char *sentence = g_strdup_printf(
                "As %s, the library picked other parameters for %s in precision %s than its "
                "database lists. Those that it picked were tested.",
                as->title, kernel->name, type->letter);
            suite_add_property(suite, PROPERTY_NOT_EMULATED, sentence);
            return;
        }
    }
}

char *emulation_beyond_limits(const device *host, const device_parameters *picked,
                              const function *called) {
    g_autoptr(GPtrArray) sets = device_parameters_for(picked, called);
    for (guint i = 0; i < sets->len; i++) {
        const tuning_set *set = sets->pdata[i];
        g_autofree char *excess =
            tuning_set_excess(set, called->precision, host->most_work_items, host->local_memory);
        if (excess)
            return g_strdup_printf("its parameters for %s are beyond the real device: %s",
                                   set->kernel->name, excess);
    }
    return NULL;
}
