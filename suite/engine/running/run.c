#include "run.h"

#include "emulation.h"
#include "interrupt.h"
#include "other_loaders.h"
#include "provenance.h"
#include "schedule.h"
#include "sweep.h"
#include "tuning_harm.h"
#include "unmet.h"

G_GNUC_PRINTF(3, 4)
static void add_formatted(suite_result *suite, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    suite_add_property(suite, name, value);
}

/* The vendors' device files show a GPU even where OpenCL has no driver for it. */
static void add_gpu_without_driver(suite_result *suite) {
    FOR_EACH_DRIVER (profile) {
        if (profile->gpu_file && g_file_test(profile->gpu_file, G_FILE_TEST_EXISTS)) {
            add_formatted(suite, "untested_gpu",
                          "%s, which OpenCL does not list; `doctor` says why", profile->gpu);
            return;
        }
    }
}

static void add_untested_gpus(suite_result *suite, const target *tested) {
    bool any_gpu = false;
    for (guint i = 0; i < tested->all_devices->len; i++) {
        const device *each = tested->all_devices->pdata[i];
        if (!g_str_equal(each->type, "GPU"))
            continue;
        any_gpu = true;
        if (!g_ptr_array_find(tested->devices, each, NULL))
            add_formatted(suite, "untested_gpu", "%s (--device %s tests it)", each->name, each->id);
    }
    if (!any_gpu)
        add_gpu_without_driver(suite);
}

static void add_other_loaders(suite_result *suite, const target *tested) {
    const char *own = channel_text(tested->loaded, "loader");
    g_autoptr(GArray) others = other_loaders_find(own, tested->library);
    for (guint i = 0; i < others->len; i++)
        add_formatted(suite, PROPERTY_OTHER_LOADER,
                      "These tests used the ICD loader %s, but %s get %s, which may find other "
                      "drivers or none. `doctor` examines both.",
                      own, g_array_index(others, other_loader, i).users,
                      g_array_index(others, other_loader, i).path);
}

static void describe_binding(suite_result *suite, const binding *about,
                             const found_binding *found) {
    const char *const properties[][2] = {
        {about->options[0].name, found->loaded ? found->options[0] : NULL},
        {binding_property(about->product_key, "version"), found->version},
        {binding_property(about->runtime, "version"), channel_text(found->loaded, "runtime")},
        {binding_property(about->name, "calls"), channel_text(found->loaded, "calls")},
        {binding_property(about->name, "skipped"), found->missing},
        {"note", channel_text(found->loaded, "note")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
}

static void describe(suite_result *suite, const run_request *request, const device *where) {
    const target *tested = request->tested;
    const selection *chosen = request->chosen;
    const char *const properties[][2] = {
        {"clblast_conform_version", CONFORM_VERSION},
        {"device", where->name},
        {"device_id", where->id},
        {"device_type", where->type},
        {"platform", where->platform_name},
        {"driver", where->driver},
        {"precisions", where->precisions},
        {"clblast", tested->library_name},
        {"clblast_version", tested->version},
        {"clblast_header", channel_text(tested->loaded, "header")},
        {PROPERTY_COMMAND, request->command},
        {"tier", request->command || chosen->cases ? NULL : tier_words[chosen->tier]},
        {"selection", request->selection_text},
        {"fast_compile",
         request->fast_compile && device_driver(where)->fast_compile[0].name ? "yes" : "no"},
        {"known_defects", tested->options->no_known_defects ? "off" : "on"},
        {PROPERTY_FAIL_ON, tested->fail_on},
        {"build_options", g_getenv("CLBLAST_BUILD_OPTIONS")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    FOR_EACH_BINDING (id)
        describe_binding(suite, bindings[id], &tested->bindings[id]);
    add_formatted(suite, "jobs", "%u", tested->jobs);
    add_formatted(suite, "seed", "%u", chosen->seed);
    if (chosen->shard_count)
        add_formatted(suite, "shard", "%u/%u", chosen->shard, chosen->shard_count);
    if (tested->emulated)
        return;
    add_untested_gpus(suite, tested);
    add_other_loaders(suite, tested);
}

/* With --as-device there is one real device, and a suite for each emulated one. */
static const emulated_device *emulated_at(const target *tested, guint suite) {
    return tested->emulated ? tested->emulated->pdata[suite] : NULL;
}

static const device *device_at(const target *tested, guint suite) {
    return tested->devices->pdata[tested->emulated ? 0 : suite];
}

report *run_prepare(const run_request *request) {
    const target *tested = request->tested;
    report *results = report_new();
    for (guint i = 0; i < (tested->emulated ? tested->emulated : tested->devices)->len; i++) {
        const device *where = device_at(tested, i);
        const emulated_device *as = emulated_at(tested, i);
        g_autofree char *name = as ? g_strconcat(as->title, ", emulated", NULL)
                                   : g_strconcat(where->id, " ", where->name, NULL);
        suite_result *suite = report_add_suite(results, name);
        describe(suite, request, where);
        if (as)
            emulation_describe(tested, as, suite);
        for (guint j = 0; j < request->tests->len; j++)
            suite_add_result(suite, ((const test *)request->tests->pdata[j])->id);
    }
    provenance_report(request, results);
    return results;
}

static void add_notes(suite_result *suite) {
    for (guint i = 0; i < suite->results->len; i++) {
        if (g_strcmp0(((const test_result *)suite->results->pdata[i])->text,
                      session_virtual_devices_note()) == 0) {
            suite_add_property(suite, "note", session_virtual_devices_note());
            return;
        }
    }
}

device_run *run_begin_suite(const run_request *request, const device *where,
                            const emulated_device *as, suite_result *suite) {
    device_run *run = device_run_new(request->tested, where, as, request->chosen->tier,
                                     request->chosen->seed, request->fast_compile);
    suite_add_property(suite, PROPERTY_PARAMETERS, run->parameter_source);
    if (as && !interrupt_requested())
        emulation_verify(request->tested, as, run->parameters, suite);
    return run;
}

void run_execute(const run_request *request, report *results, FILE *out) {
    if (request->chosen->all_devices) {
        sweep_execute(request, results, out);
        return;
    }
    for (guint i = 0; i < results->suites->len && !interrupt_requested(); i++) {
        suite_result *suite = results->suites->pdata[i];
        g_autoptr(device_run) run = run_begin_suite(request, device_at(request->tested, i),
                                                    emulated_at(request->tested, i), suite);
        console_progress progress = {out, request->tests->len};
        if (out)
            console_heading(out, suite);
        schedule_tests(run, request->tests, suite->results, out ? &progress : NULL);
        if (out)
            console_progress_end(&progress);
        device_run_report(run, suite);
        tuning_harm_report(run, suite);
        unmet_report(request->chosen, request->tests, run->settings.device, suite);
        g_log("clblast-conform", G_LOG_LEVEL_DEBUG,
              "data, references and judging took %" G_GINT64_FORMAT " ms",
              run->oracle_microseconds / 1000);
        add_notes(suite);
        suite_sort_results(suite);
    }
}
