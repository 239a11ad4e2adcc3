#include "run.h"

#include "interrupt.h"
#include "provenance.h"
#include "schedule.h"
#include "tuning_harm.h"
#include "unmet.h"

#define NOTE_BRIDGED                                                                               \
    "JOCLBlast and this CLBlast pass complex single scalars differently, so JNI calls with one "   \
    "were converted on their way"
#define NOTE_STACKED                                                                               \
    "this CLBlast takes complex single scalars on the stack, unlike a build by this machine's "    \
    "compiler; direct calls were made to suit it"

G_GNUC_PRINTF(3, 4)
static void add_formatted(suite_result *suite, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    suite_add_property(suite, name, value);
}

/* The vendors' device files show a GPU even where OpenCL has no driver for it. */
static const char *gpu_without_driver(void) {
    if (g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS))
        return "an NVIDIA GPU, which OpenCL does not list; `doctor` says why";
    if (g_file_test("/dev/kfd", G_FILE_TEST_EXISTS))
        return "an AMD GPU, which OpenCL does not list; `doctor` says why";
    return NULL;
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
        suite_add_property(suite, "untested_gpu", gpu_without_driver());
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
        {"classpath", tested->java.jni_library ? tested->java.classpath : NULL},
        {"joclblast_version", tested->java.version},
        {"java_version", channel_text(tested->loaded, "java_version")},
        {"jni_calls", channel_text(tested->loaded, "jni_calls")},
        {"jni_skipped", tested->java.missing},
        {"note", json_is_true(json_object_get(tested->loaded, "bridged")) ? NOTE_BRIDGED : NULL},
        {"note", tested->convention ? NOTE_STACKED : NULL},
        {"tier", tier_words[chosen->tier]},
        {"selection", request->selection_text},
        {"fast_compile", request->fast_compile && device_is_pocl(where) ? "yes" : "no"},
        {"known_defects", tested->options->no_known_defects ? "off" : "on"},
        {PROPERTY_FAIL_ON, tested->fail_on},
        {"build_options", g_getenv("CLBLAST_BUILD_OPTIONS")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    add_formatted(suite, "seed", "%u", chosen->seed);
    if (chosen->shard_count)
        add_formatted(suite, "shard", "%u/%u", chosen->shard, chosen->shard_count);
    add_untested_gpus(suite, tested);
}

report *run_prepare(const run_request *request) {
    report *results = report_new();
    for (guint i = 0; i < request->tested->devices->len; i++) {
        const device *where = request->tested->devices->pdata[i];
        g_autofree char *name = g_strconcat(where->id, " ", where->name, NULL);
        suite_result *suite = report_add_suite(results, name);
        describe(suite, request, where);
        for (guint j = 0; j < request->tests->len; j++)
            suite_add_result(suite, ((const test *)request->tests->pdata[j])->id);
    }
    provenance_report(request, results);
    return results;
}

static void add_notes(suite_result *suite) {
    for (guint i = 0; i < suite->results->len; i++) {
        if (g_strcmp0(((const test_result *)suite->results->pdata[i])->text,
                      NOTE_VIRTUAL_DEVICES) == 0) {
            suite_add_property(suite, "note", NOTE_VIRTUAL_DEVICES);
            return;
        }
    }
}

void run_execute(const run_request *request, report *results, FILE *out) {
    for (guint i = 0; i < results->suites->len && !interrupt_requested(); i++) {
        suite_result *suite = results->suites->pdata[i];
        g_autoptr(device_run) run =
            device_run_new(request->tested, request->tested->devices->pdata[i],
                           request->chosen->tier, request->chosen->seed, request->fast_compile);
        suite_add_property(suite, PROPERTY_PARAMETERS, run->parameter_source);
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
