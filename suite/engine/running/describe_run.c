/* What a report says about its run before any test has a result. */
#include "run.h"

#include "dialect_message.h"
#include "emulation.h"
#include "kernel_sets.h"
#include "other_loaders.h"
#include "provenance.h"
#include "tested_library.h"

#define add_formatted(suite, name, ...) suite_add_property(suite, name, phrase(__VA_ARGS__))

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
    FOR_EACH_IN (const device, each, tested->all_devices) {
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
    FOR_EACH (const other_loader, each, others)
        add_formatted(suite, PROPERTY_OTHER_LOADER,
                      "These tests used the ICD loader %s, but %s get %s, which may find other "
                      "drivers or none. `doctor` examines both.",
                      own, each->users, each->path);
}

/* A note on converted calls is only for a run that makes some. */
static const char *note_of(const found_binding *found, binding_id id, const GPtrArray *tests) {
    const json_t *converted = json_object_get(found->loaded, "converted");
    bool concerns = !converted;
    FOR_EACH_IN (const test, each, tests)
        concerns |= each->binding == id && json_object_get(converted, each->subject);
    return concerns ? channel_text(found->loaded, "note") : NULL;
}

static void describe_binding(suite_result *suite, binding_id id, const run_request *request) {
    const binding *about = bindings[id];
    const found_binding *found = &request->tested->bindings[id];
    const char *const properties[][2] = {
        {about->options[0].name, found->loaded ? found->options[0] : NULL},
        {binding_property(about->product_key, "version"), found->version},
        {binding_property(about->runtime, "version"), channel_text(found->loaded, "runtime")},
        {binding_property(about->name, "calls"), channel_text(found->loaded, "calls")},
        {binding_property(about->name, "skipped"), found->missing},
        {"note", note_of(found, id, request->tests)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_once(suite, properties[i][0], properties[i][1]);
}

static void add_properties(suite_result *suite, const char *const (*pairs)[2], size_t count) {
    for (size_t i = 0; i < count; i++)
        suite_add_property(suite, pairs[i][0], pairs[i][1]);
}

static void describe_device(suite_result *suite, const device *where) {
    const char *const properties[][2] = {
        {"device", where->name},      {"device_id", where->id},
        {"device_type", where->type}, {"platform", where->platform_name},
        {"driver", where->driver},
    };
    add_properties(suite, properties, G_N_ELEMENTS(properties));
}

static void describe_host(suite_result *suite, const run_part *part) {
    const target *tested = part->request.tested;
    blas_dialect dialect = dialect_of_message(tested->loaded, tested->reference == BINDING_FORTRAN);
    const char *const properties[][2] = {
        {PROPERTY_LIBRARY_KIND, tested->kind->key},
        {PROPERTY_PROCESSOR, part->where->name},
        {PROPERTY_KERNEL_SET, kernel_sets_in_use(tested, part->as)},
        {PROPERTY_KERNEL_VARIABLE, kernel_sets_variable(tested, part->as)},
        {PROPERTY_INTERFACE,
         phrase("%s-bit integers, and names such as %s",
                dialect.integer_bits ? phrase("%u", dialect.integer_bits) : "32- or 64",
                blas_dialect_symbol(&dialect, function_find("dgemm")))},
    };
    add_properties(suite, properties, G_N_ELEMENTS(properties));
}

static void describe(suite_result *suite, const run_part *part) {
    const run_request *request = &part->request;
    const device *where = part->where;
    const target *tested = request->tested;
    const selection *chosen = request->chosen;
    suite_add_property(suite, "clblast_conform_version", CONFORM_VERSION);
    if (where->on_host)
        describe_host(suite, part);
    else
        describe_device(suite, where);
    const char *const properties[][2] = {
        {"precisions", where->precisions},
        {library_property(tested->kind, NULL), tested->library_name},
        {library_property(tested->kind, "version"), tested->version},
        {"clblast_header", channel_text(tested->loaded, "header")},
        {PROPERTY_UNSEEN_KINDS,
         channel_flag(tested->loaded, "output_watched") ? NULL : FAILURE_PRINTING},
        {PROPERTY_COMMAND, request->how->command},
        {"tier", request->how->command || chosen->cases ? NULL : tier_words[chosen->tier]},
        {PROPERTY_NARROWED,
         chosen->routines || chosen->ids || chosen->cases || chosen->tuning_sets || request->picked
             ? "yes"
             : NULL},
        {"fast_compile",
         request->fast_compile && device_driver(where)->fast_compile[0].name ? "yes" : "no"},
        {"known_defects", tested->options->no_known_defects ? "off" : "on"},
        {PROPERTY_FAIL_ON, tested->fail_on},
        {PROPERTY_ASKED_DEFECTS, tested->asked},
        {"build_options", where->on_host ? NULL : g_getenv("CLBLAST_BUILD_OPTIONS")},
    };
    add_properties(suite, properties, G_N_ELEMENTS(properties));
    FOR_EACH_BINDING (id) {
        if (!tested->bindings[id].selected)
            continue;
        describe_binding(suite, id, request);
        if (tested->bindings[id].loaded && binding_setups[id]->warning)
            suite_add_property(suite, PROPERTY_ENVIRONMENT,
                               binding_setups[id]->warning(tested->all_devices, where));
    }
    for (guint i = 0; request->properties && i < request->properties->len; i++) {
        const property *each = request->properties->pdata[i];
        suite_add_property(suite, each->name, each->value);
    }
    add_formatted(suite, "jobs", "%u", tested->jobs);
    add_formatted(suite, "seed", "%u", chosen->seed);
    if (chosen->shard_count)
        add_formatted(suite, "shard", "%u/%u", chosen->shard, chosen->shard_count);
    if (part->as || where->on_host)
        return;
    add_untested_gpus(suite, tested);
    add_other_loaders(suite, tested);
}

const emulated_device *run_emulated_at(const target *tested, guint suite) {
    return tested->emulated ? tested->emulated->pdata[suite] : NULL;
}

const device *run_device_at(const target *tested, guint suite) {
    return tested->devices->pdata[tested->emulated ? 0 : suite];
}

run_part run_part_at(const run_request *request, guint suite) {
    const target *tested = request->tested;
    if (!request->picked)
        return (run_part){*request, run_device_at(tested, suite), run_emulated_at(tested, suite)};
    const picked_suite *own = &g_array_index(request->picked->suites, picked_suite, suite);
    run_part part = {*request, picks_device(tested, own->place),
                     picks_emulated(tested, own->place)};
    part.request.tests = own->tests;
    return part;
}

report *run_prepare(const run_request *request) {
    const target *tested = request->tested;
    report *results = report_new();
    guint count = request->picked ? request->picked->suites->len
                                  : (tested->emulated ? tested->emulated : tested->devices)->len;
    for (guint i = 0; i < count; i++) {
        run_part part = run_part_at(request, i);
        const device *where = part.where;
        const emulated_device *as = part.as;
        g_autofree char *name = where->on_host ? g_strdup(as ? as->title : tested->kind->title)
                                : as           ? g_strconcat(as->title, ", emulated", NULL)
                                               : g_strconcat(where->id, " ", where->name, NULL);
        suite_result *suite = report_add_suite(results, name);
        describe(suite, &part);
        FOR_EACH_IN (const test, each, part.request.tests)
            suite_add_result(suite, each->id)->own_calls = each->own_calls;
        if (as)
            emulation_describe(tested, as, suite);
    }
    provenance_report(request, results);
    return results;
}

GPtrArray *run_whole_plan(const run_request *request) {
    selection whole = *request->chosen;
    whole.shard_count = 0;
    return request->chosen->shard_count ? request->how->plan(&whole, NULL)
                                        : g_ptr_array_ref((GPtrArray *)request->tests);
}
