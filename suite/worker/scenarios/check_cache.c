/* Does CLBlast build, keep and let go of programs when it should? Counted, never timed. */
#include "library.h"
#include "queue_hold.h"
#include "scenario.h"

enum { SOME = -1 };

static const call_value no_arguments[1];

static void expect_builds(const scenario_context *self, const char *label, const char *from,
                          int built, int wanted) {
    if (wanted == SOME ? built == 0 : built != wanted)
        outcome_fail(self->result, FAILURE_CACHE, from,
                     "%s built %d program(s) from %s, and should build %s", label, built, from,
                     wanted ? "at least one" : "none");
}

static void expect_builds_since(const scenario_context *self, opencl_counts before,
                                const char *label, int from_source, int from_binary) {
    opencl_counts after = interposer_totals();
    expect_builds(self, label, "source", after.source_builds - before.source_builds, from_source);
    expect_builds(self, label, "binary", after.binary_builds - before.binary_builds, from_binary);
}

static bool compute_building(const scenario_context *self, const device_queue *where,
                             const char *name, const char *label, int from_source,
                             int from_binary) {
    opencl_counts before = interposer_totals();
    if (!scenario_compute(self, where, name, label))
        return false;
    expect_builds_since(self, before, label, from_source, from_binary);
    return true;
}

/* Opens a context and queue of its own and makes the process's first call there. */
static bool start(const scenario_context *self, device_queue *where, const char *name) {
    return queue_open(where, self->device, NULL, 0, self->result) &&
           compute_building(self, where, name, "the first call", SOME, 0);
}

static bool clear(const scenario_context *self) {
    return scenario_call(self, "clearcache", no_arguments, 0, "CLBlastClearCache");
}

void check_first_call(const scenario_context *self) {
    g_auto(device_queue) first = {0}, second_queue = {0};
    /* A routine may use a second program at some sizes only, so the same case is repeated. */
    blas_case call = scenario_case(self, self->subject, 0);
    if (!start(self, &first, self->subject) ||
        !queue_open(&second_queue, first.device, first.context, 0, self->result))
        return;
    opencl_counts before = interposer_totals();
    scenario_execute(self, &first, &call, "a repeated call");
    scenario_execute(self, &second_queue, &call, "a repeated call on another queue");
    expect_builds_since(self, before, "a repeated call", 0, 0);
}

void check_new_context(const scenario_context *self) {
    g_auto(device_queue) first = {0}, second = {0};
    if (start(self, &first, self->subject) &&
        queue_open(&second, self->device, NULL, 0, self->result) &&
        compute_building(self, &second, self->subject, "the first call in a second context", 0,
                         SOME))
        compute_building(self, &first, self->subject, "a call in the first context again", 0, 0);
}

void check_recreated_context(const scenario_context *self) {
    g_auto(device_queue) where = {0};
    bool good = start(self, &where, self->subject);
    for (int round = 0; good && round < 8; round++) {
        queue_close(&where);
        good =
            queue_open(&where, self->device, NULL, 0, self->result) &&
            compute_building(self, &where, self->subject, "a call in a recreated context", 0, SOME);
    }
}

void check_rebuilds(const scenario_context *self) {
    g_auto(device_queue) where = {0};
    if (clear(self) && start(self, &where, "saxpy") && clear(self) &&
        compute_building(self, &where, "saxpy", "the call after CLBlastClearCache", SOME, 0))
        compute_building(self, &where, "saxpy", "the second call after CLBlastClearCache", 0, 0);
}

/* A cached program keeps its context alive, so letting go of a context means releasing those. */
void check_lets_go(const scenario_context *self) {
    opencl_counts before = interposer_totals();
    g_auto(device_queue) first = {0}, second = {0};
    if (!start(self, &first, "saxpy") ||
        !queue_open(&second, self->device, NULL, 0, self->result) ||
        !scenario_compute(self, &second, "saxpy", "in a second context"))
        return;
    queue_close(&first);
    queue_close(&second);
    if (clear(self))
        scenario_expect_released(self, before,
                                 "after the contexts were released and the cache cleared");
}

void check_in_flight(const scenario_context *self) {
    g_auto(device_queue) where = {0};
    if (!start(self, &where, "saxpy"))
        return;
    blas_case call = scenario_case(self, "saxpy", 1);
    g_autoptr(outcome) step = outcome_new();
    g_autoptr(staged_call) staged = scenario_staged_call(self, &where, &call, step);
    queue_hold *held = staged ? queue_hold_begin(&where, staged, step) : NULL;
    if (held) {
        staged_call_make(staged, where.queue);
        clear(self);
        queue_hold_end(held);
        execute_finish(staged, &where, step);
    }
    scenario_absorb(self, step, &call, "work that was queued while the cache was cleared");
}

/* What these two test happens after they return: the supervisor sees how the process ends. */
void check_exit_uncleared(const scenario_context *self) {
    g_auto(device_queue) where = {0};
    start(self, &where, "saxpy");
}

void check_exit_cleared(const scenario_context *self) {
    check_exit_uncleared(self);
    clear(self);
}

void check_fill_cache(const scenario_context *self) {
    const device_queue *where = scenario_queue(self);
    if (!where || !scenario_call(self, "fillcache", &(call_value){.pointer = where->device}, 0,
                                 "CLBlastFillCache"))
        return;
    /* Each omission costs a compilation, so a routine is tried only until its first. */
    const routine *omitted = NULL;
    FOR_EACH (const function, each, function_table()) {
        if (!each->routine || each->routine == omitted || each->precision->id == PRECISION_H ||
            !opencl_supports(where->device, each->precision) || !library_symbol(each->symbol) ||
            !self->via->has(each))
            continue;
        int before = interposer_totals().source_builds;
        blas_case call = case_smallest(each);
        scenario_execute(self, where, &call, "after CLBlastFillCache");
        if (interposer_totals().source_builds == before)
            continue;
        omitted = each->routine;
        outcome_fail(self->result, FAILURE_CACHE, each->family,
                     "CLBlastFillCache omits %s: %s still had to be built", each->family,
                     each->name);
    }
}
