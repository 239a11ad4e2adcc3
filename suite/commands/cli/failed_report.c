#include "failed_report.h"

#include "binding_results.h"
#include "emulation.h"
#include "files.h"
#include "identity_choice.h"
#include "junit.h"
#include "kernel_sets.h"
#include "overview.h"
#include "tested_library.h"
#include "wording.h"

enum { SECONDS_TO_LIST_DEVICES = 60 };

static bool has_red(const suite_result *suite) {
    FOR_EACH_IN (const test_result, each, suite->results)
        if (verdict_is_red(each->verdict))
            return true;
    return false;
}

static bool has_any_red(const report *earlier) {
    FOR_EACH_IN (const suite_result, suite, earlier->suites)
        if (has_red(suite))
            return true;
    return false;
}

static bool check_kind(const report *earlier, const char *path, GError **error) {
    const char *command = report_property(earlier, PROPERTY_COMMAND);
    if (command)
        return fail(error,
                    "%s is a report of `%.20s`, and only those of `run` can be repeated; each "
                    "failure in it begins with a command that repeats it",
                    path, command);
    if (!report_property(earlier, "device") && !report_property(earlier, PROPERTY_LIBRARY_KIND))
        return fail(error, "the command that wrote %s ended before it had chosen any test", path);
    g_autoptr(overview) shown = has_any_red(earlier) ? NULL : overview_new(NULL, earlier);
    return !shown || shown->status == EXIT_GREEN ||
           fail(error, "no test is red in %s, but that run did not pass either: %s", path,
                shown->verdict);
}

static bool adopt_selection(const report *earlier, selection *chosen, GError **error) {
    const char *tier = report_property(earlier, "tier"), *seed = report_property(earlier, "seed");
    int position = tier ? names_choose("tier", tier_words, tier, error) : TIER_QUICK;
    guint64 number = CASE_DEFAULT_SEED;
    if (position < 0 ||
        (seed && !g_ascii_string_to_unsigned(seed, 10, 0, G_MAXUINT32, &number, NULL) &&
         !fail(error, "the report's seed, '%.40s', is no number", seed)))
        return false;
    chosen->tier = (tier_id)position;
    chosen->seed = (uint32_t)number;
    return true;
}

static void adopt_judging(const report *earlier, target_options *settings) {
    const char *fail_on = report_property(earlier, PROPERTY_FAIL_ON);
    settings->fast_compile |= g_strcmp0(report_property(earlier, "fast_compile"), "yes") == 0;
    if (g_strcmp0(report_property(earlier, "known_defects"), "off") == 0)
        settings->no_known_defects |= !settings->defect_files && !settings->fail_on;
    if (fail_on && !settings->no_known_defects)
        options_append(&settings->fail_on, fail_on);
}

/* Beside --as-device, --tuning names the source tree whose database is used. */
static bool adopt_database(const report *earlier, options *given, GError **error) {
    const char *tree = report_property(earlier, PROPERTY_DATABASE);
    if (!tree || given->target.as_devices)
        return true;
    given->target.tree = given->tuning ? given->tuning : g_intern_string(tree);
    g_clear_pointer(&given->chosen.tuning_sets, g_ptr_array_unref);
    return g_file_test(given->target.tree, G_FILE_TEST_EXISTS) ||
           fail(error, "that run had the database of %s, which is not here; name it with --tuning",
                tree);
}

/* The one of that name, and of several the one with that number. The processors of a pool of
   machines vary, so one of them stands for another. */
static const device *device_of(const suite_result *suite, const GPtrArray *devices) {
    const device *best = NULL;
    int best_score = 0;
    FOR_EACH_IN (const device, each, devices) {
        bool alike = g_strcmp0(each->name, suite_property(suite, "device")) == 0,
             both_cpus = device_is_cpu(each) &&
                         g_strcmp0(suite_property(suite, "device_type"), each->type) == 0 &&
                         g_strcmp0(suite_property(suite, "platform"), each->platform_name) == 0;
        int score = 4 * alike + 2 * both_cpus;
        score += score && g_strcmp0(each->id, suite_property(suite, "device_id")) == 0;
        if (score > best_score) {
            best = each;
            best_score = score;
        }
    }
    return best;
}

static bool adopt_devices(const report *earlier, target_options *settings, GError **error) {
    if (settings->devices || settings->as_devices || settings->on_host || !has_any_red(earlier))
        return true;
    /* Opening the target explains a machine that has none. */
    g_autoptr(GPtrArray) here = device_list(SECONDS_TO_LIST_DEVICES, NULL);
    for (guint i = 0; here && i < earlier->suites->len; i++) {
        const suite_result *suite = earlier->suites->pdata[i];
        const device *found = has_red(suite) ? device_of(suite, here) : NULL;
        if (found)
            options_append(&settings->devices, found->id);
        else if (has_red(suite) && !suite_property(suite, PROPERTY_AS_DEVICE))
            return fail(error,
                        "its red tests ran on %s, which this machine lacks. --device names another "
                        "to run them on, and --as-device gives that the parameters of a GPU",
                        suite_property_or(suite, "device", suite->name));
    }
    return true;
}

/* A report is not trusted to name code that is to be loaded. */
static bool adopt_kind(const report *earlier, options *given, GError **error) {
    tested_library theirs = suite_library(earlier->suites->pdata[0]);
    if (library_is_on_host(theirs.kind) != given->target.on_host)
        return fail(error, "the report is about %s; name the one to test with --library",
                    text_or(theirs.file, theirs.kind->title));
    FOR_EACH_IN (const suite_result, suite, earlier->suites)
        FOR_EACH_IN (const test_result, each, suite->results)
            if (given->target.on_host && !given->bindings && verdict_is_red(each->verdict) &&
                result_binding(each) < BINDING_COUNT && binding_is_on_host(result_binding(each)))
                given->target.bindings = given->chosen.bindings |= 1U << result_binding(each);
    return true;
}

report *failed_report_adopt(options *given, GError **error) {
    g_autoptr(report) earlier = junit_read(given->failed, error);
    bool adopted = earlier && check_kind(earlier, given->failed, error) &&
                   adopt_kind(earlier, given, error) &&
                   adopt_selection(earlier, &given->chosen, error) &&
                   (!has_any_red(earlier) || adopt_database(earlier, given, error)) &&
                   adopt_devices(earlier, &given->target, error);
    g_prefix_error(error, "--failed: ");
    if (adopted && has_any_red(earlier))
        adopt_judging(earlier, &given->target);
    return adopted ? g_steal_pointer(&earlier) : NULL;
}

/* A report is not trusted to name code that is to be loaded. But a green run of the wrong library
   must not pass for a fix. */
static bool check_library(const report *earlier, const target *tested, GError **error) {
    const char *theirs = suite_library(earlier->suites->pdata[0]).file;
    g_autofree char *real = theirs ? files_real_path(theirs) : NULL;
    return tested->options->clblast || !real || g_str_equal(real, tested->library_name) ||
           fail(
               error,
               "--failed: the report is about %s, and the default here is %s; name the one to test "
               "with --%s",
               theirs, tested->library_name, library_property(tested->kind, NULL));
}

static GArray *places_of(const suite_result *suite, const options *given, target *tested,
                         GError **error) {
    const char *title = suite_property(suite, PROPERTY_AS_DEVICE);
    if (given->target.as_devices || !has_red(suite) || (!title && options_have(given, "device")))
        return picks_named_places(tested);
    pick_place place = {0, NOT_EMULATED};
    if (title && given->target.on_host) {
        place.emulated = kernel_sets_add(tested, title, error);
        g_prefix_error(error, "--failed: ");
        if (place.emulated < 0)
            return NULL;
    } else if (title) {
        g_autoptr(GArray) all = emulation_open_database(tested, error)
                                    ? device_database_identities(tested->database)
                                    : NULL;
        const identity *who = all ? identity_choose(all, title, error) : NULL;
        g_prefix_error(error, "--failed: ");
        if (!who)
            return NULL;
        place.emulated = (int)emulation_add(tested, who);
    } else {
        g_ptr_array_find(tested->devices, device_of(suite, tested->devices), &place.device);
    }
    return g_array_append_val(g_array_new(false, false, sizeof place), place);
}

static void note_differences(const report *earlier, const target *tested, picks *picked) {
    g_autofree char *defects = defects_checksum(tested->defects);
    const struct {
        const char *property, *now, *sentence;
    } facts[] = {
        {library_property(tested->kind, NULL), tested->library_name,
         "that run had another library"},
        {"build_options", text_or(g_getenv("CLBLAST_BUILD_OPTIONS"), ""),
         "that run had other CLBLAST_BUILD_OPTIONS, and they are not set again"},
        {"clblast_conform_version", CONFORM_VERSION,
         "the cases that failed run as tests of their own, since another release wrote the report"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        const char *before = report_property(earlier, facts[i].property);
        if (before && !g_str_equal(before, facts[i].now))
            picks_say(picked, "note", phrase("%s: %s", facts[i].sentence, before));
    }
    if (g_strcmp0(report_property(earlier, PROPERTY_DEFECTS_DIGEST), defects) != 0)
        picks_say(picked, "note",
                  "that run had other lists of known defects; --known-defects adds your own");
    FOR_EACH_BINDING (id) {
        const char *option = bindings[id]->options[0].name,
                   *before = option ? report_property(earlier, option) : NULL;
        bool used = false;
        FOR_EACH_IN (const test, each, picked->tests)
            used |= each->binding == id;
        if (used && before && g_strcmp0(before, tested->bindings[id].options[0]) != 0)
            picks_say(picked, "note", phrase("that run had --%s %s", option, before));
    }
}

picks *failed_report_pick(const report *earlier, const options *given, target *tested,
                          GError **error) {
    if (has_any_red(earlier) && !check_library(earlier, tested, error))
        return NULL;
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    FOR_EACH_IN (const suite_result, suite, earlier->suites) {
        GArray *own = places_of(suite, given, tested, error);
        if (!own)
            return NULL;
        g_ptr_array_add(places, own);
    }
    g_autoptr(picks) picked = picks_of_report(earlier, places, tested, &given->chosen);
    if (has_any_red(earlier) && !picked->tests->len && !picked->properties->len)
        return fail_null(error, "the selection matches none of the red tests of %s", given->failed);
    if (picked->tests->len)
        note_differences(earlier, tested, picked);
    picks_say(picked, PROPERTY_REPEATS, given->failed);
    return g_steal_pointer(&picked);
}
