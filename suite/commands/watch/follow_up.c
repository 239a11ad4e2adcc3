#include "follow_up.h"

#include "case_text.h"
#include "interrupt.h"
#include "requests.h"
#include "test_run.h"
#include "triage.h"
#include "wording.h"

enum { USUAL_TIMEOUT = 180, MOST_SHRUNK = 8 };

/* Past so many multiply-adds, the reference of each step of shrinking would take too long. */
#define MOST_WORK_SHRUNK 0x1p33

/* One library of the program, on one device. */
typedef struct {
    target_options options;
    target *tested; /* NULL if it cannot be opened, as `obstacle` says */
    device_run *run;
    char *obstacle;
} replay_site;

struct follow_up {
    const target_options *options;
    const call_table *table;
    suite_result *suite;
    GHashTable *sites;
    unsigned shrunk;
};

static void site_free(void *pointer) {
    replay_site *self = pointer;
    g_clear_pointer(&self->run, device_run_free);
    g_clear_pointer(&self->tested, target_free);
    g_free(self->obstacle);
    g_free(self);
}

follow_up *follow_up_new(const target_options *options, const call_table *table,
                         suite_result *suite) {
    follow_up *self = g_new(follow_up, 1);
    *self = (follow_up){.options = options,
                        .table = table,
                        .suite = suite,
                        .sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, site_free)};
    return self;
}

void follow_up_free(follow_up *self) {
    g_hash_table_unref(self->sites);
    g_free(self);
}

static const device *device_like(const target *tested, seen_device seen) {
    for (guint i = 0; i < tested->all_devices->len; i++) {
        const device *each = tested->all_devices->pdata[i];
        if (g_str_equal(each->name, g_strstrip(seen.name)) &&
            g_str_equal(each->platform_name, g_strstrip(seen.platform)))
            return each;
    }
    return NULL;
}

static replay_site *site_new(const follow_up *self, const char *library, const seen_device *seen) {
    replay_site *site = g_new0(replay_site, 1);
    site->options = *self->options;
    site->options.clblast = (char *)library;
    site->options.bindings = 1U << BINDING_REFERENCE;
    g_autoptr(GError) error = NULL;
    site->tested = target_open(&site->options, USUAL_TIMEOUT, &(bool){false}, &error);
    const device *where = site->tested ? device_like(site->tested, *seen) : NULL;
    if (where)
        site->run =
            device_run_new(site->tested, where, NULL, TIER_STANDARD, CASE_DEFAULT_SEED, false);
    else
        site->obstacle =
            error ? g_strdup(error->message)
                  : g_strdup_printf("OpenCL does not offer %s outside the program's environment",
                                    seen->name);
    return site;
}

static const replay_site *site_of(follow_up *self, const wrong_call *wrong) {
    const char *library = self->table->libraries.paths[MIN(wrong->seen.library, AGENT_FILES - 1)];
    g_autofree char *key =
        g_strjoin("\n", library, wrong->device.name, wrong->device.platform, NULL);
    replay_site *site = g_hash_table_lookup(self->sites, key);
    if (!site)
        g_hash_table_insert(self->sites, g_steal_pointer(&key),
                            site = site_new(self, library, &wrong->device));
    return site;
}

/* A refusal does not depend on the data, so it needs no capture. NULL if nothing was judged. */
static outcome *replay_on(const device_run *run, const device *where, const wrong_call *wrong) {
    const finding *first = wrong->came->findings->pdata[0];
    if (!wrong->capture && first->kind != FAILURE_STATUS)
        return NULL;
    worker_settings settings = run->settings;
    settings.device = where;
    settings.source_binaries = device_driver(where)->binaries_are_costly;
    g_autoptr(session) job = session_new(run->tested, &settings);
    session_post(job, BINDING_REFERENCE, &wrong->call,
                 wrong->capture ? REQUEST_REPLAY : REQUEST_CASE, wrong->capture);
    g_autoptr(outcome) came = session_collect(job);
    return came && (!came->skipped || came->findings->len) ? g_steal_pointer(&came) : NULL;
}

static void name_defect(follow_up *self, const defect *known, const wrong_call *wrong,
                        test_result *result, GString *text) {
    defect_record *record = (defect_record *)suite_defect(self->suite, known->id);
    if (!record)
        g_ptr_array_add(self->suite->defects, record = defect_new_record(known));
    record->own.tried++;
    record->own.shown++;
    comma_list_add(&record->routines, wrong->call.function->name);
    g_autofree char *description = defect_describe(known);
    g_string_append_printf(text, "\nThis is a known defect: %s", description);
    if (known->workaround)
        g_string_append_printf(text, "\nWorkaround: %s", known->workaround);
    g_string_append_printf(
        text, "\n`clblast-conform defects %s` has more, and a standalone program.", known->id);
    result->defects = g_strdup(known->id);
    result->cause = g_strdup(known->id);
}

static void try_second_device(const device_run *run, const wrong_call *wrong, GString *text) {
    const device *second = triage_second_device(run);
    g_autoptr(outcome) came = second ? replay_on(run, second, wrong) : NULL;
    if (!came)
        g_string_append(text, "\nNo second device could repeat it, so CLBlast and the driver were "
                              "not told apart. PoCL provides one on the CPU.");
    else if (came->findings->len)
        g_string_append_printf(text, "\nIt also goes wrong on %s, which points at CLBlast.",
                               second->name);
    else
        g_string_append_printf(text,
                               "\nIt is right on %s, which points at this device's driver or at "
                               "the parameters tuned for it.",
                               second->name);
}

/* The same call on generated data is an ordinary test, which is shrunk as any other. */
static void shrink(follow_up *self, device_run *run, const test *alone, test_result *result,
                   GString *text) {
    if (self->shrunk++ >= MOST_SHRUNK || storage_work(alone->only_case) > MOST_WORK_SHRUNK)
        return;
    g_autoptr(report) scratch = report_new();
    test_result *generated = suite_add_result(report_add_suite(scratch, ""), alone->id);
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    test_run(run, job, alone, generated);
    if (generated->verdict == VERDICT_PASSED)
        g_string_append(text, "\nOn generated data the same call is right, so it takes the "
                              "program's data or buffers to show this.");
    if (!result_is_wrong(generated))
        return;
    result->replay = g_steal_pointer(&generated->replay);
    result->smallest = g_steal_pointer(&generated->smallest);
    result->smallest_replay = g_steal_pointer(&generated->smallest_replay);
    g_autofree char *command = result_smallest_replay(result);
    g_string_append_printf(text,
                           "\nIt goes wrong on generated data too. The smallest case found: "
                           "'%s'\nA standalone program: %s --emit c",
                           result->smallest ? result->smallest : "the same", command);
}

static void record_failure(const wrong_call *wrong, const defect *known, test_result *result) {
    const finding *first = wrong->came->findings->pdata[0];
    test_failure *failed = result_failure(result, failure_words[first->kind], first->subject,
                                          known ? known->id : NULL);
    g_array_append_vals(failed->cases, &(guint){0}, 1);
    failed->first_case = case_format(&wrong->call);
    failed->text = g_strdup(first->text);
    failed->replay = g_strdup(result->replay);
    result->verdict = VERDICT_FAILED;
    result->layer = g_strdup(LAYER_LIBRARY);
    if (!result->cause)
        result->cause = g_strdup_printf("%s %s", wrong->call.function->name,
                                        first->kind == FAILURE_STATUS ? "refuses a valid call"
                                                                      : "computes wrongly");
}

static const defect *defect_of(const device_run *run, const test *alone, const wrong_call *wrong,
                               const outcome *again) {
    const defect *known = NULL;
    for (guint i = 0; i < wrong->came->findings->len && (i == 0 || known); i++) {
        const defect *each = device_run_excuse(
            run, alone, &wrong->call, again ? again : wrong->came, wrong->came->findings->pdata[i]);
        known = i == 0 || !each ? each : known;
    }
    return known;
}

bool follow_up_call(follow_up *self, const wrong_call *wrong, test_result *result, GString *text) {
    const finding *first = wrong->came->findings->pdata[0];
    const replay_site *site = interrupt_requested()
                                  ? &(replay_site){.obstacle = "watch was interrupted"}
                                  : site_of(self, wrong);
    device_run *run = site->run;
    g_autoptr(outcome) again = run ? replay_on(run, run->settings.device, wrong) : NULL;
    bool repeats = again && again->findings->len;
    if (first->kind == FAILURE_OVERWRITE && again && !repeats)
        return false;
    g_autofree char *id =
        g_strjoin(".", group_words[GROUP_NUMERIC], binding_words[BINDING_REFERENCE],
                  wrong->call.function->name, "replay", NULL);
    g_autoptr(test) alone = plan_test_of_case(&wrong->call, id);
    const defect *known = run && (repeats || !again) ? defect_of(run, alone, wrong, again) : NULL;
    g_string_append_printf(text, "CLBlast or the driver %s:",
                           first->kind == FAILURE_STATUS ? "failed" : "computed wrongly");
    for (guint i = 0; i < wrong->came->findings->len; i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : " ",
                               ((const finding *)wrong->came->findings->pdata[i])->text);
    if (known) {
        name_defect(self, known, wrong, result, text);
    } else if (!again) {
        g_string_append_printf(text, "\nThe call was not replayed: %s.",
                               site->obstacle ? site->obstacle
                                              : "only the first few wrong calls are");
    } else if (!repeats) {
        g_string_append(
            text, "\nReplayed alone, it is right. So it depends on what else the program does: on "
                  "earlier calls, other threads, the memory that is left, or another queue that "
                  "uses these buffers at the same time.");
    } else {
        g_string_append(text,
                        "\nReplayed alone, it goes wrong again, so the program is not the cause.");
        try_second_device(run, wrong, text);
        shrink(self, run, alone, result, text);
    }
    record_failure(wrong, known, result);
    return true;
}
