#include "session.h"

#include "allowance.h"
#include "case_text.h"
#include "each.h"
#include "memory_budget.h"
#include "requests.h"
#include "step_file.h"
#include "storage.h"
#include "workspace.h"

#include <math.h>
#include <string.h>

/* Some drivers take more than that to start, so a worker may always grow by the second figure. */
enum { MOST_RESIDENT_BYTES = 450 << 20, LEAST_GROWTH_BYTES = 200 << 20 };

enum { MOST_AHEAD = 64 };

struct session {
    const target *tested;
    worker_settings settings;
    child *worker;
    size_t first_resident_bytes; /* after its first answer */
    /* Of the request that awaits its answer. */
    GError *start_failure;
    double timeout;
    /* Of the latest outcome: whether another follows, and for a death, how many cases before the
       one that was running had no outcome yet. */
    bool more;
    size_t unreported;
    unsigned discards;
    /* How many cases to send ahead: few after one that stopped the worker, as those are sent again.
     */
    size_t ahead;
    /* What the worker cannot undo: its build options, and the kernels overridden in each precision.
     */
    const char *define, *overridden[PRECISION_COUNT];
    binding_id via; /* of the latest case */
    const test *current;
    GPtrArray *served, *bad_exits;
    const shared_outcomes *shared;
};

static void bad_exit_free(void *pointer) {
    bad_exit *self = pointer;
    outcome_free(self->death);
    g_ptr_array_unref(self->tests);
    g_free(self);
}

session *session_new(const target *tested, const worker_settings *settings) {
    static gint made;
    session *self = g_new(session, 1);
    *self = (session){.tested = tested,
                      .settings = *settings,
                      .via = BINDING_REFERENCE,
                      .served = g_ptr_array_new(),
                      .bad_exits = g_ptr_array_new_with_free_func(bad_exit_free)};
    self->settings.step_file =
        phrase("%s/steps-%d", workspace_temporary(NULL), g_atomic_int_add(&made, 1));
    return self;
}

void session_discard(session *self) {
    g_clear_pointer(&self->worker, child_free);
    step_file_take(self->settings.step_file);
    self->discards++;
    g_ptr_array_set_size(self->served, 0);
    self->first_resident_bytes = 0;
    self->define = NULL;
    memset(self->overridden, 0, sizeof self->overridden);
}

void session_free(session *self) {
    session_discard(self);
    g_ptr_array_unref(self->served);
    g_ptr_array_unref(self->bad_exits);
    g_free(self);
}

void session_retire(session *self, outcome *result) {
    if (!self->worker)
        return;
    child_state state = child_finish(self->worker, self->tested->timeout);
    if (state == CHILD_TIMED_OUT || (state == CHILD_ENDED && child_status(self->worker) != 0)) {
        if (!result && self->served->len) {
            bad_exit added = {result = outcome_new(), g_ptr_array_copy(self->served, NULL, NULL)};
            g_ptr_array_add(self->bad_exits, g_memdup2(&added, sizeof added));
        }
        if (result)
            worker_output_report_death(self->worker, state, true, self->tested->timeout, result);
    }
    session_discard(self);
}

void session_limit_memory(session *self) {
    if (self->worker &&
        child_resident_bytes(self->worker) >
            self->settings.operand_bytes +
                MAX(MOST_RESIDENT_BYTES, self->first_resident_bytes + LEAST_GROWTH_BYTES))
        session_retire(self, NULL);
}

const GPtrArray *session_bad_exits(const session *self) {
    return self->bad_exits;
}

void session_begin_test(session *self, const test *which) {
    self->current = which;
}

static void post(session *self, const worker_settings *settings, const json_t *request,
                 double timeout) {
    self->timeout = timeout;
    if (!self->worker)
        self->worker = worker_process_start(settings, &self->start_failure);
    if (self->worker)
        child_send(self->worker, request);
}

outcome *session_collect(session *self) {
    g_autoptr(GError) error = g_steal_pointer(&self->start_failure);
    g_autoptr(json_t) answer = NULL;
    child_state state =
        self->worker ? child_await(self->worker, self->timeout, &answer) : CHILD_ANSWERED;
    if (state == CHILD_INTERRUPTED) {
        session_discard(self);
        return NULL;
    }
    outcome *result = outcome_from_json(answer);
    self->more = channel_flag(answer, "more");
    self->unreported = state == CHILD_ANSWERED ? 0 : step_file_take(self->settings.step_file);
    const char *problem = error ? error->message : channel_text(answer, "error");
    if (problem) {
        outcome_fail(result, FAILURE_DRIVER, "worker", "%s", problem);
    } else if (state != CHILD_ANSWERED) {
        worker_output_report_death(self->worker, state, false, self->timeout, result);
    } else {
        worker_output_read(self->worker, self->settings.as_device, result);
        if (!self->first_resident_bytes)
            self->first_resident_bytes = child_resident_bytes(self->worker);
    }
    if (problem || state != CHILD_ANSWERED || result->spoiled)
        session_discard(self);
    else if (self->current && (self->served->len == 0 ||
                               self->served->pdata[self->served->len - 1] != self->current))
        g_ptr_array_add(self->served, (test *)self->current);
    return result;
}

/* A later override of the same kernels replaces an earlier one entirely. */
static const char *overridden_by(const blas_case *call) {
    g_autoptr(GPtrArray) overrides = case_overrides(call);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < overrides->len; i++)
        g_string_append_printf(key, " %s", ((case_override *)overrides->pdata[i])->kernel);
    return overrides->len ? g_intern_string(key->str) : NULL;
}

/* Unless the user set the limit, a large product gets a second more for each so many multiply-adds.
 */
static double timeout_of(const target *tested, const blas_case *call) {
    const double work_per_second = 1e8;
    return tested->timeout +
           (tested->options->timeout > 0 ? 0 : floor(storage_work(call) / work_per_second));
}

static worker_settings settings_for_cases(const session *self) {
    worker_settings settings = self->settings;
    settings.via = self->via;
    settings.define = self->define;
    settings.for_throughput = !settings.threads;
    settings.alone = settings.for_throughput && self->tested->jobs == 1;
    /* At least two, so that work-groups still run at the same time. */
    if (settings.for_throughput)
        settings.threads = MAX(allowance_processors() / self->tested->jobs, 2);
    return settings;
}

own_worker session_own_worker(session *self) {
    return (own_worker){settings_for_cases(self), &self->worker};
}

/* `further` becomes the request's "then", and may be NULL. */
static void post_cases(session *self, binding_id via, const blas_case *call, json_t *further,
                       const char *action) {
    const char *capture = self->current ? self->current->capture : NULL;
    const char *overridden = call->tuning && !self->settings.dry ? overridden_by(call) : NULL;
    const char **before = &self->overridden[call->function->precision->id];
    bool other_process =
        self->via != via && (bindings[via]->own_process || bindings[self->via]->own_process);
    if (other_process || self->define != call->define || (*before && *before != overridden))
        session_retire(self, NULL);
    self->define = call->define;
    *before = overridden;
    self->via = via;
    worker_settings settings = settings_for_cases(self);
    g_autofree char *text = case_format(call);
    g_autoptr(json_t) request =
        json_pack("{ss ss ss sO* so*}", "do", capture ? REQUEST_REPLAY : action, "binding",
                  binding_words[via], "case", text, "then", further, "capture",
                  capture ? channel_string(capture) : NULL);
    post(self, &settings, request, timeout_of(self->tested, call));
}

void session_post(session *self, binding_id via, const blas_case *call, const char *action) {
    post_cases(self, via, call, NULL, action);
}

void session_post_all(session *self, binding_id via, const blas_case *calls, size_t count,
                      const char *action) {
    g_autoptr(json_t) further = json_array();
    for (size_t i = 1; i < count; i++) {
        g_autofree char *text = case_format(&calls[i]);
        json_array_append_new(further, json_string(text));
    }
    post_cases(self, via, calls, further, action);
}

static outcome *ask_about(session *self, binding_id via, const blas_case *call,
                          const char *action) {
    const char *obstacle = binding_cannot_express(bindings[via], call);
    if (obstacle) {
        outcome *skipped = outcome_new();
        outcome_skip(skipped, "%s", obstacle);
        return skipped;
    }
    size_t reserved = memory_budget_take(self->settings.device, call);
    session_post(self, via, call, action);
    outcome *result = session_collect(self);
    memory_budget_give_back(reserved);
    return result;
}

outcome *session_repeat_case(session *self, binding_id via, const blas_case *call) {
    return ask_about(self, via, call, REQUEST_CASE);
}

void session_share(session *self, const shared_outcomes *with) {
    self->shared = with;
}

/* A time-out, a kill or a failing driver may be due to the moment. */
static bool is_worth_keeping(const outcome *came) {
    FOR_EACH_IN (const finding, each, came->findings)
        if (each->kind == FAILURE_TIMEOUT || each->kind == FAILURE_DRIVER ||
            g_str_equal(each->subject, SUBJECT_KILLED))
            return false;
    return true;
}

outcome *session_run_case(session *self, binding_id via, const blas_case *call) {
    if (!self->shared)
        return session_repeat_case(self, via, call);
    g_autofree char *text = case_format(call),
                    *key = g_strjoin("\n", self->shared->program, binding_words[via], text, NULL);
    outcome *came = outcome_store_get(self->shared->store, key);
    if (came)
        return came;
    came = session_repeat_case(self, via, call);
    if (came && is_worth_keeping(came))
        outcome_store_put(self->shared->store, key, came, self->shared->unsaved);
    return came;
}

/* Where what a worker prints can make a finding, it must be known which case printed it. */
static bool can_send_ahead(const session *self, binding_id via) {
    return !self->shared && (!self->settings.as_device || self->settings.device->on_host) &&
           !binding_setups[via]->complaints && !device_driver(self->settings.device)->complaints;
}

static bool can_go_with(const session *self, binding_id via, const blas_case *first,
                        const blas_case *call) {
    return call->function == first->function && call->tuning == first->tuning &&
           call->define == first->define && !binding_cannot_express(bindings[via], call) &&
           memory_budget_is_small(self->settings.device, call);
}

typedef struct {
    binding_id via;
    const blas_case *calls;
    const char *action;
    session_listener *listener;
    void *context;
    size_t done;
    bool stopped, interrupted;
} series;

static size_t count_together(const session *self, const series *all, size_t end) {
    size_t least = device_driver(self->settings.device)->feeders ? MOST_CASES_IN_A_TURN : 1,
           most = MIN(end - all->done, MAX(self->ahead + 1, least)), count = 0;
    const blas_case *first = &all->calls[all->done];
    while (count < most && can_go_with(self, all->via, first, first + count))
        count++;
    return count;
}

static void hand_over(session *self, series *all, outcome *came) {
    all->interrupted = !came;
    if (came)
        self->ahead = outcome_is_plain(came) ? MIN(self->ahead + 1, MOST_AHEAD) : 0;
    all->stopped = !came || !all->listener(all->context, &all->calls[all->done++], came);
}

/* A listener may need the worker to follow up a finding. So after one, this takes all that the
   worker still has to say. False if the run was interrupted. */
static bool collect_some(session *self, GPtrArray *outcomes) {
    bool plain = true;
    do {
        outcome *came = session_collect(self);
        if (!came)
            return false;
        g_ptr_array_add(outcomes, came);
        plain &= outcome_is_plain(came);
    } while (self->more && !plain);
    return true;
}

// NOLINTBEGIN(misc-no-recursion): each level has fewer cases
static void run_some(session *self, series *all, size_t end);

/* Returns whether the worker has more. What it said after a case that led to its replacement is in
   doubt, so those cases run again. So do those whose outcomes a crash or a hang has taken with it.
 */
static bool hand_over_some(session *self, series *all) {
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)outcome_free);
    if (!collect_some(self, outcomes)) {
        hand_over(self, all, NULL);
        return false;
    }
    bool more = self->more;
    size_t last = all->done + outcomes->len - 1 + self->unreported;
    unsigned discards = self->discards;
    for (guint i = 0; i < outcomes->len && !all->stopped && discards == self->discards; i++) {
        while (i + 1 == outcomes->len && all->done < last && !all->stopped)
            run_some(self, all, last);
        if (!all->stopped)
            hand_over(self, all, outcomes->pdata[i]);
    }
    if (more && all->stopped)
        session_discard(self);
    return more && discards == self->discards;
}

/* At least the next case, and none from `end` on. */
static void run_some(session *self, series *all, size_t end) {
    const blas_case *first = &all->calls[all->done];
    bool judged = g_str_equal(all->action, REQUEST_CASE);
    size_t count = !judged || can_send_ahead(self, all->via) ? count_together(self, all, end) : 0;
    if (count == 0) {
        g_autoptr(outcome) came = judged ? session_run_case(self, all->via, first)
                                         : ask_about(self, all->via, first, all->action);
        hand_over(self, all, came);
        return;
    }
    session_post_all(self, all->via, first, count, all->action);
    for (size_t i = 1; i < count; i++)
        self->timeout = MAX(self->timeout, timeout_of(self->tested, first + i));
    while (hand_over_some(self, all))
        continue;
}
// NOLINTEND(misc-no-recursion)

size_t session_run_cases(session *self, binding_id via, const blas_case *calls, size_t most,
                         const char *action, session_listener *listener, void *context) {
    series all = {via, calls, action, listener, context};
    run_some(self, &all, most);
    return all.interrupted ? 0 : all.done;
}

const char *session_virtual_devices_note(void) {
    g_autofree char *note = g_strdup_printf(
        "tests of several devices ran on three virtual devices of %s, for lack of real ones",
        driver_with_virtual_devices()->name);
    return g_intern_string(note);
}

/* The device whose platform can give the scenario enough devices, virtual ones if need be. */
static const device *host_for(const session *self, unsigned needed, bool *virtual) {
    const device *own = self->settings.device, *stand_by = NULL;
    unsigned count = 0;
    for (guint i = 0; i < self->tested->all_devices->len; i++) {
        const device *each = self->tested->all_devices->pdata[i];
        count += each->platform == own->platform;
        if (!stand_by && device_driver(each)->virtual_devices.name)
            stand_by = each;
    }
    *virtual = count < needed;
    return *virtual ? stand_by : own;
}

outcome *session_run_scenario(session *self, const test *which) {
    session_retire(self, NULL);
    if (which->scenario->without_worker)
        return binding_setups[which->binding]->run_scenario(&self->settings, which->scenario,
                                                            self->tested->timeout);
    worker_settings settings = self->settings;
    settings.via = which->binding;
    settings.many_queues = true;
    /* These two groups move programs between contexts, which is what binaries are for. */
    if ((which->group == GROUP_CACHE || which->group == GROUP_DEVICES) &&
        !which->scenario->many_programs)
        settings.source_binaries = false;
    unsigned needed = which->scenario->devices;
    settings.device = host_for(self, needed, &settings.virtual_devices);
    if (!settings.device) {
        outcome *result = outcome_new();
        outcome_skip(result, "it needs %u devices of one platform, or %s for virtual ones", needed,
                     driver_with_virtual_devices()->name);
        return result;
    }
    g_autoptr(json_t) request = json_pack(
        "{ss ss ss ss si}", "do", REQUEST_SCENARIO, "binding", binding_words[which->binding],
        "name", which->scenario->name, "subject", which->subject, "devices", needed);
    if (!settings.virtual_devices)
        json_object_set_new(request, "available", device_ids(self->tested->all_devices));
    post(self, &settings, request, self->tested->timeout);
    outcome *result = session_collect(self);
    if (result && settings.virtual_devices)
        outcome_note(result, "%s", session_virtual_devices_note());
    session_retire(self, result);
    return result;
}
