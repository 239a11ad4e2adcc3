#include "covered_run.h"

#include "requests.h"

enum { LEAST_SECONDS_TO_TRY = 120 };

/* No probe is tried on a GPU, which would follow its address. */
static bool prepare_device(const coverage *self, const target *tested, device *where,
                           GError **error) {
    if (!device_is_cpu(where))
        return fail(error,
                    "%s is no CPU, and probes work only where kernels run inside the process; add "
                    "--device cpu, and --as-device for a GPU's parameters",
                    where->name);
    where->probes = self->folder;
    worker_settings settings = {
        .library = tested->library, .bindings = tested->bindings, .device = where};
    g_autoptr(json_t) request = json_pack("{ss ss}", "do", REQUEST_TRY_PROBES, "binding",
                                          binding_words[BINDING_REFERENCE]),
                      answer = worker_process_ask_once(
                          &settings, request, MAX(tested->timeout, LEAST_SECONDS_TO_TRY), error);
    g_prefix_error(error,
                   "probes do not work on %s, as they do on PoCL's CPU device: ", where->name);
    return answer != NULL;
}

static bool check_emulated(const GPtrArray *emulated, GError **error) {
    FOR_EACH_IN (const emulated_device, each, emulated)
        if (!identity_is_preprocessed(&each->who))
            return true;
    return fail(error,
                "for %s, CLBlast's own preprocessor rewrites the kernels, and their lines can no "
                "longer be told; name a device that is no Arm GPU",
                ((const emulated_device *)emulated->pdata[0])->title);
}

bool covered_run_begin(const coverage *self, target *tested, GError **error) {
    if (!kernel_tree_check_library(self->tree, channel_text(tested->loaded, "core"), error) ||
        (tested->emulated && tested->emulated->len && !check_emulated(tested->emulated, error)))
        return false;
    FOR_EACH_IN (device, each, tested->devices)
        if (!prepare_device(self, tested, each, error))
            return false;
    return true;
}

char *covered_run_end(const coverage *self, report *results) {
    g_autoptr(GError) problem = NULL;
    suite_result *suite = results->suites->pdata[0];
    char *tracefile = coverage_conclude(self, suite, &problem);
    if (!tracefile)
        suite_add_property(suite, PROPERTY_UNMET,
                           phrase("--coverage counts nothing: %s", problem->message));
    return tracefile;
}
