#include "follow_up.h"

#include "case_text.h"
#include "emulation.h"
#include "excuses.h"
#include "interrupt.h"
#include "lookalikes.h"
#include "own_overrides.h"
#include "remedies.h"
#include "remedy_trial.h"
#include "run.h"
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
    const identity *as;
    const call_table *table;
    suite_result *suite;
    GHashTable *sites, *advice;
    unsigned shrunk;
};

static void site_free(void *pointer) {
    replay_site *self = pointer;
    g_clear_pointer(&self->run, device_run_free);
    g_clear_pointer(&self->tested, target_free);
    g_free(self->obstacle);
    g_free(self);
}

follow_up *follow_up_new(const target_options *options, const identity *as, const call_table *table,
                         suite_result *suite) {
    follow_up *self = g_new(follow_up, 1);
    *self = (follow_up){.options = options,
                        .as = as,
                        .table = table,
                        .suite = suite,
                        .advice = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, site_free)};
    return self;
}

void follow_up_free(follow_up *self) {
    g_hash_table_unref(self->sites);
    g_hash_table_unref(self->advice);
    g_free(self);
}

static replay_site *site_new(const follow_up *self, const char *library, binding_id via,
                             const seen_device *seen) {
    replay_site *site = g_new0(replay_site, 1);
    site->options = *self->options;
    site->options.clblast = (char *)library;
    site->options.bindings = 1U << via;
    g_autoptr(GError) error = NULL;
    site->tested = target_open(&site->options, USUAL_TIMEOUT, &(bool){false}, &error);
    /* A call on the host may have ended before the library chose one. */
    const device *where = !site->tested  ? NULL
                          : !*seen->name ? site->tested->devices->pdata[0]
                                         : watched_device_among(site->tested->all_devices, *seen);
    const emulated_device *as =
        where && self->as ? emulation_adopt(site->tested, where, self->as, &error) : NULL;
    if (where && !error)
        site->run =
            device_run_new(site->tested, where, as, TIER_STANDARD, CASE_DEFAULT_SEED, false);
    else
        site->obstacle =
            error ? g_strdup(error->message)
                  : g_strdup_printf("OpenCL does not offer %s outside the program's environment",
                                    seen->name);
    return site;
}

static const char *library_of(const follow_up *self, const wrong_call *wrong) {
    return self->table->libraries.paths[MIN(wrong->seen.library, AGENT_FILES - 1)];
}

static const replay_site *site_of(follow_up *self, const wrong_call *wrong) {
    static const replay_site interrupted = {.obstacle = "watch was interrupted"};
    if (interrupt_requested())
        return &interrupted;
    binding_id via = real_call_binding(&wrong->seen);
    g_autofree char *key = g_strjoin("\n", library_of(self, wrong), binding_words[via],
                                     wrong->device.name, wrong->device.platform, NULL);
    replay_site *site = g_hash_table_lookup(self->sites, key);
    if (!site)
        g_hash_table_insert(self->sites, g_steal_pointer(&key),
                            site = site_new(self, library_of(self, wrong), via, &wrong->device));
    return site;
}

/* The call as a test on generated data, through the kind of API that the program used. */
static test *test_of(const wrong_call *wrong) {
    binding_id via = real_call_binding(&wrong->seen);
    g_autofree char *id = g_strjoin(".", group_words[GROUP_NUMERIC], binding_words[via],
                                    wrong->call.function->name, "replay", NULL);
    test *made = plan_test_of_case(&wrong->call, id);
    made->binding = via;
    return made;
}

/* NULL if nothing was judged, with the reason in `obstacle`. */
static outcome *replay(const replay_site *site, const test *which, bool with_exit,
                       const char **obstacle) {
    *obstacle = site->obstacle;
    if (!site->run)
        return NULL;
    g_autoptr(session) job = session_new(site->tested, &site->run->settings);
    session_begin_test(job, which);
    g_autoptr(outcome) came = session_run_case(job, which->binding, which->only_case);
    if (came && with_exit)
        session_retire(job, came);
    *obstacle = came ? g_intern_string(came->skipped) : "watch was interrupted";
    return came && (!came->skipped || came->findings->len) ? g_steal_pointer(&came) : NULL;
}

/* Another precision may need other parameters, so each function gets a trial. The defect's record
   keeps the first. */
static char *advice_for(follow_up *self, const device_run *run, const defect *known,
                        const blas_case *call, defect_record *record) {
    g_autofree char *key =
        g_strdup_printf("%p %s %s", (void *)run, known->id, call->function->name);
    if (!g_hash_table_contains(self->advice, key)) {
        g_autoptr(defect_record) own = record->own.shown > 1 ? remedies_new_record(known) : NULL;
        remedy_trial_make_if_wrong(run, known, call, own ? own : record);
        g_hash_table_insert(self->advice, g_strdup(key), defect_record_advice(own ? own : record));
    }
    return g_strdup(g_hash_table_lookup(self->advice, key));
}

static void name_defect(follow_up *self, const device_run *run, const defect *known,
                        const wrong_call *wrong, GString *text) {
    defect_record *record = (defect_record *)suite_defect(self->suite, known->id);
    if (!record)
        g_ptr_array_add(self->suite->defects, record = remedies_new_record(known));
    record->own.tried++;
    record->own.shown++;
    comma_list_add(&record->routines, wrong->call.function->name);
    g_autofree char *description = defect_describe(known);
    g_string_append_printf(text, "\nThis is a known defect: %s", description);
    g_autofree char *advice = advice_for(self, run, known, &wrong->call, record);
    if (advice)
        g_string_append_printf(text, "\nWorkaround: %s", advice);
    g_string_append_printf(
        text, "\n`clblast-conform defects %s` has more, and a standalone program.", known->id);
}

/* The same call on generated data is an ordinary test, which is shrunk as any other. */
static void shrink(follow_up *self, device_run *run, const test *alone, test_result *result,
                   GString *text) {
    if (self->shrunk++ >= MOST_SHRUNK || storage_work(alone->only_case) > MOST_WORK_SHRUNK)
        return;
    g_autoptr(test_result) generated = result_new(alone->id);
    run_alone(run, alone, generated);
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

/* A defect's evidence is about whole operands in their places, of which a watched call has only a
   sample. So it is weighed on generated data. */
static bool is_refuted(device_run *run, const test *alone, const defect *known) {
    if ((!known->prediction && !known->cure) || storage_work(alone->only_case) > MOST_WORK_SHRUNK)
        return false;
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    g_autoptr(outcome) came = session_run_case(job, alone->binding, alone->only_case);
    if (!came)
        return false;
    g_auto(excuses) listed = excuses_weigh(run, job, NULL, alone, alone->only_case, came);
    FOR_EACH_IN (const finding, each, came->findings)
        if (!excuses_for(&listed, each))
            return true;
    return false;
}

/* `ran` has the call's kernels. */
static const defect *defect_of(device_run *run, const test *alone, const outcome *ran,
                               const GPtrArray *findings) {
    g_auto(excuses) listed = excuses_weigh(run, NULL, NULL, alone, alone->only_case, ran);
    FOR_EACH_IN (const finding, each, findings)
        if (!excuses_for(&listed, each))
            return NULL;
    const defect *known = excuses_for(&listed, findings->pdata[0]);
    return is_refuted(run, alone, known) ? NULL : known;
}

/* For a failure that repeats, and that no listed defect explains. */
static void place_blame(follow_up *self, device_run *run, const test *alone, const test *replayed,
                        const outcome *again, test_result *result, GString *text) {
    const finding *found = again->findings->pdata[0];
    g_auto(excuses) listed = excuses_weigh(run, NULL, NULL, alone, alone->only_case, again);
    failure repeated = {*alone->only_case, found->kind, found->subject,
                        excuses_for(&listed, found)};
    if (!triage_on_second_device(run, replayed, &repeated, text))
        g_string_append(text, "\nNo second device could repeat it, so CLBlast and the driver were "
                              "not told apart. PoCL provides one on the CPU.");
    shrink(self, run, alone, result, text);
}

/* Why the program's own parameters are the cause of a failure that repeats; or NULL. */
static char *fault_of_overrides(const replay_site *site, const test *failing) {
    g_autofree char *fault = own_overrides_fault(failing->only_case);
    blas_case plain = *failing->only_case;
    plain.tuning = NULL;
    test without = *failing;
    without.only_case = &plain;
    g_autoptr(outcome) came = fault ? replay(site, &without, false, &(const char *){NULL}) : NULL;
    return came && !came->findings->len ? g_steal_pointer(&fault) : NULL;
}

static void blame_overrides(const char *fault, test_result *result, GString *text) {
    text_join(text, "\n",
              "The program called wrongly: %s.\nReplayed alone, the call goes wrong with that set, "
              "and is right without it.",
              fault);
    result->layer = g_strdup(LAYER_PROGRAM);
}

/* For a failure that does not repeat. A binding's leak ends a program only after many calls. */
static void name_leaks(const follow_up *self, const device_run *run, const wrong_call *wrong,
                       GString *text) {
    guint64 calls = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(self->table->slots); i++)
        calls += self->table->slots[i].first.on_host == wrong->seen.on_host
                     ? self->table->slots[i].calls
                     : 0;
    FOR_EACH (const defect_tally, each, run->defects) {
        const defect *known = each->defect;
        if (calls <= AGENT_FIRST_CHECKS ||
            known->binding != bindings[real_call_binding(&wrong->seen)] || known->routines ||
            !(known->failures & 1U << FAILURE_LEAK))
            continue;
        g_autofree char *description = defect_describe(known);
        g_string_append_printf(
            text,
            "\nAfter %" G_GUINT64_FORMAT
            " calls, a known defect may have used up what the driver has: %s\nWorkaround: %s",
            calls, description, text_or(known->workaround, "None is known."));
    }
}

/* Likewise. Returns whether it has found a likely cause. */
static bool name_lookalike(const follow_up *self, const wrong_call *wrong, GString *text) {
    g_autofree char *sentence = lookalikes_describe(self->table, library_of(self, wrong));
    if (sentence)
        g_string_append_printf(text, "\n%s", sentence);
    return sentence != NULL;
}

bool follow_up_call(follow_up *self, const wrong_call *wrong, test_result *result, GString *text) {
    const finding *first = wrong->came->findings->pdata[0];
    const replay_site *site = site_of(self, wrong);
    device_run *run = site->run;
    g_autoptr(test) alone = test_of(wrong);
    test captured = *alone;
    captured.capture = wrong->capture;
    /* A refusal does not depend on the data, so it needs no capture. */
    bool threw = first->kind == FAILURE_EXCEPTION, refused = threw || first->kind == FAILURE_STATUS;
    const char *obstacle = text_or(site->obstacle, "only the first few wrong calls are");
    g_autoptr(outcome) again =
        wrong->capture || refused ? replay(site, &captured, false, &obstacle) : NULL;
    bool repeats = again && again->findings->len;
    if (wrong_call_is_doubtful(wrong) && again && !repeats)
        return false;

    /* Only a replay tells what was thrown. */
    const GPtrArray *findings = (threw && repeats ? again : wrong->came)->findings;
    const defect *known = run && (repeats || !again)
                              ? defect_of(run, alone, again ? again : wrong->came, findings)
                              : NULL;
    g_autofree char *fault = repeats && !known ? fault_of_overrides(site, &captured) : NULL;
    if (fault) {
        blame_overrides(fault, result, text);
        result_take(result,
                    (result_finding){
                        .kind = FAILURE_MISUSE, .subject = "call", .text = fault, .cause = fault});
        return true;
    }
    g_autofree char *call = case_format(&wrong->call),
                    *cause =
                        g_strconcat(wrong->call.function->name,
                                    refused ? " refuses a valid call" : " computes wrongly", NULL);
    result_take(result, (result_finding){.kind = failure_words[first->kind],
                                         .subject = first->subject,
                                         .text = first->text,
                                         .defect = known ? known->id : NULL,
                                         .call = call,
                                         .cause = known ? NULL : cause});
    result->layer = g_strdup(LAYER_LIBRARY);
    g_string_append_printf(text,
                           "CLBlast or the driver %s:", refused ? "failed" : "computed wrongly");
    for (guint i = 0; i < findings->len; i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : " ",
                               ((const finding *)findings->pdata[i])->text);
    g_autofree char *excess =
        run && self->as && first->kind == FAILURE_STATUS
            ? emulation_beyond_limits(run->settings.device, run->parameters, wrong->call.function)
            : NULL;
    if (excess)
        g_string_append_printf(text, "\nThat may not happen on the emulated device, since %s.",
                               excess);
    if (known) {
        name_defect(self, run, known, wrong, text);
    } else if (!again) {
        g_string_append_printf(text, "\nThe call was not replayed: %s.", obstacle);
    } else if (!repeats) {
        g_string_append(
            text, "\nReplayed alone, it is right. So it depends on what else the program does: on "
                  "earlier calls, other threads, the memory that is left, or another queue that "
                  "uses these buffers at the same time.");
        name_lookalike(self, wrong, text);
        if (refused)
            name_leaks(self, run, wrong, text);
    } else {
        g_string_append(text,
                        "\nReplayed alone, it goes wrong again, so the program is not the cause.");
        place_blame(self, run, alone, &captured, again, result, text);
    }
    return true;
}

/* Removes the findings that would not have ended a program. On the host, a status is thrown. */
static bool keep_fatal(outcome *came, bool on_host) {
    for (guint i = came ? came->findings->len : 0; i-- > 0;) {
        failure_kind kind = ((const finding *)came->findings->pdata[i])->kind;
        if (kind != FAILURE_CRASH && kind != FAILURE_TIMEOUT && kind != FAILURE_EXCEPTION &&
            kind != FAILURE_OVERREAD && !(on_host && kind == FAILURE_STATUS))
            g_ptr_array_remove_index(came->findings, i);
    }
    return came && came->findings->len;
}

static char *clear_library(const follow_up *self, const wrong_call *last, bool inside,
                           test_result *result, GString *text) {
    g_string_append_printf(text, "\nReplayed alone on %s data, that call does not crash.",
                           last->capture ? "the same" : "generated");
    bool named = name_lookalike(self, last, text);
    if (!inside)
        return NULL;
    if (!named)
        g_string_append_printf(
            text,
            " So the cause lies in %sthe program's process: a handle or pointer that is no "
            "longer valid, damaged memory, another thread, or its environment, which "
            "`clblast-conform doctor` examines.",
            last->capture ? "" : "the data or in ");
    result->layer = g_strdup(named || last->capture ? LAYER_PROGRAM : NULL);
    return g_strdup_printf(", in a call of %s that does not crash alone",
                           last->call.function->name);
}

char *follow_up_crash(follow_up *self, const wrong_call *last, bool inside, result_finding *found,
                      test_result *result, GString *text) {
    bool on_host = last->seen.on_host, can_generate = storage_work(&last->call) <= MOST_WORK_SHRUNK;
    g_autoptr(test) alone = test_of(last);
    test replayed = *alone;
    replayed.capture = last->capture;
    const char *obstacle = "its data was not kept, and it is too large to be made anew";
    const replay_site *site = last->capture || can_generate ? site_of(self, last) : NULL;
    g_autoptr(outcome) again = site ? replay(site, &replayed, !inside, &obstacle) : NULL;
    if (!again) {
        g_string_append_printf(text, "\nThat call was not replayed: %s.", obstacle);
        name_lookalike(self, last, text);
        return NULL;
    }
    /* What lay behind the program's arrays is not known, so the worst is tried as well. */
    bool repeats = keep_fatal(again, on_host), bare = !repeats && on_host && inside && can_generate;
    if (bare) {
        ((blas_case *)alone->only_case)->buffers = BUFFERS_BARE;
        replayed.capture = NULL;
        outcome_free(again);
        again = replay(site, &replayed, false, &obstacle);
        repeats = keep_fatal(again, on_host);
    }
    if (!repeats) {
        char *clause = clear_library(self, last, inside, result, text);
        if (inside)
            name_leaks(self, site->run, last, text);
        return clause;
    }
    g_autofree char *fault = fault_of_overrides(site, &replayed);
    if (fault) {
        blame_overrides(fault, result, text);
        return g_strconcat(", since ", fault, NULL);
    }
    g_string_append_printf(text, "\nReplayed alone%s, that call goes wrong too%s: %s",
                           bare ? " on arrays that end at an unreadable page" : "",
                           bare ? ", which may be the cause" : ", so the program is not the cause",
                           ((const finding *)again->findings->pdata[0])->text);
    const defect *known = defect_of(site->run, alone, again, again->findings);
    if (known)
        name_defect(self, site->run, known, last, text);
    else
        place_blame(self, site->run, alone, &replayed, again, result, text);
    found->defect = known ? known->id : NULL;
    result->layer = g_strdup(bare ? NULL : LAYER_LIBRARY);
    return g_strdup_printf(", and its call of %s %s wrong alone too", last->call.function->name,
                           bare ? "can go" : "goes");
}
