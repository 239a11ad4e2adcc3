/* Does CLBlast build, keep and let go of programs when it should? Counted, never timed. */
#include "gate.h"
#include "library.h"
#include "scenario.h"
#include "worker.h"

enum { SOME = -1 };

static const call_value no_arguments[1];

static void expect_builds(const scene *self, const char *label, const char *from, int built,
                          int wanted) {
    if (wanted == SOME ? built == 0 : built != wanted)
        outcome_fail(self->result, FAILURE_CACHE, from,
                     "%s built %d program(s) from %s, and should build %s", label, built, from,
                     wanted ? "at least one" : "none");
}

static bool compute_building(const scene *self, const place *where, const char *name,
                             const char *label, int from_source, int from_binary) {
    opencl_counts before = interposer_totals();
    if (!scene_compute(self, where, name, label))
        return false;
    opencl_counts after = interposer_totals();
    expect_builds(self, label, "source", after.source_builds - before.source_builds, from_source);
    expect_builds(self, label, "binary", after.binary_builds - before.binary_builds, from_binary);
    return true;
}

/* Opens a place of its own and makes the process's first call there. */
static bool start(const scene *self, place *where, const char *name) {
    return place_open(where, worker_device(), NULL, 0, self->result) &&
           compute_building(self, where, name, "the first call", SOME, 0);
}

static bool clear(const scene *self) {
    return scene_call(self, "clearcache", no_arguments, 0, "CLBlastClearCache");
}

static void first_call(const scene *self) {
    g_auto(place) first = {0}, second_queue = {0};
    /* A routine may use a second program at some sizes only, so the same case is repeated. */
    blas_case call = scene_case(self->subject, 0);
    if (!start(self, &first, self->subject) ||
        !place_open(&second_queue, first.device, first.context, 0, self->result))
        return;
    opencl_counts before = interposer_totals();
    scene_execute(self, &first, &call, "a repeated call");
    scene_execute(self, &second_queue, &call, "a repeated call on another queue");
    opencl_counts after = interposer_totals();
    expect_builds(self, "a repeated call", "source", after.source_builds - before.source_builds, 0);
    expect_builds(self, "a repeated call", "binary", after.binary_builds - before.binary_builds, 0);
}

static void new_context(const scene *self) {
    g_auto(place) first = {0}, second = {0};
    if (start(self, &first, self->subject) &&
        place_open(&second, worker_device(), NULL, 0, self->result) &&
        compute_building(self, &second, self->subject, "the first call in a second context", 0,
                         SOME))
        compute_building(self, &first, self->subject, "a call in the first context again", 0, 0);
}

static void recreated_context(const scene *self) {
    g_auto(place) where = {0};
    bool good = start(self, &where, self->subject);
    for (int round = 0; good && round < 8; round++) {
        place_close(&where);
        good =
            place_open(&where, worker_device(), NULL, 0, self->result) &&
            compute_building(self, &where, self->subject, "a call in a recreated context", 0, SOME);
    }
}

static void rebuilds(const scene *self) {
    g_auto(place) where = {0};
    if (clear(self) && start(self, &where, "saxpy") && clear(self) &&
        compute_building(self, &where, "saxpy", "the call after CLBlastClearCache", SOME, 0))
        compute_building(self, &where, "saxpy", "the second call after CLBlastClearCache", 0, 0);
}

/* A cached program keeps its context alive, so letting go of a context means releasing those. */
static void lets_go(const scene *self) {
    opencl_counts before = interposer_totals();
    g_auto(place) first = {0}, second = {0};
    if (!start(self, &first, "saxpy") ||
        !place_open(&second, worker_device(), NULL, 0, self->result) ||
        !scene_compute(self, &second, "saxpy", "in a second context"))
        return;
    place_close(&first);
    place_close(&second);
    if (clear(self))
        scene_expect_released(self, before,
                              "after the contexts were released and the cache cleared");
}

static void in_flight(const scene *self) {
    g_auto(place) where = {0};
    if (!start(self, &where, "saxpy"))
        return;
    blas_case call = scene_case("saxpy", 1);
    g_autoptr(outcome) step = outcome_new();
    g_autoptr(stage) staged = scene_stage(self, &where, &call, step);
    gate *held = staged ? gate_close(&where, staged, step) : NULL;
    if (held) {
        stage_call(staged, where.queue);
        clear(self);
        gate_open(held);
        execute_finish(staged, &where, step);
    }
    scene_absorb(self, step, &call, "work that was queued while the cache was cleared");
}

/* What these two test happens after they return: the supervisor sees how the process ends. */
static void exit_uncleared(const scene *self) {
    g_auto(place) where = {0};
    start(self, &where, "saxpy");
}

static void exit_cleared(const scene *self) {
    exit_uncleared(self);
    clear(self);
}

static void complete(const scene *self) {
    const place *where = worker_place(self->result);
    if (!where || !scene_call(self, "fillcache", &(call_value){.pointer = where->device}, 0,
                              "CLBlastFillCache"))
        return;
    /* Each omission costs a compilation, so a routine is tried only until its first. */
    const routine *omitted = NULL;
    for (size_t i = 0; i < function_count(); i++) {
        const function *each = function_at(i);
        if (!each->routine || each->routine == omitted || each->precision->id == PRECISION_H ||
            !place_supports(where->device, each->precision) || !library_symbol(each->symbol) ||
            !self->via->has(each))
            continue;
        int before = interposer_totals().source_builds;
        blas_case call = case_smallest(each);
        scene_execute(self, where, &call, "after CLBlastFillCache");
        if (interposer_totals().source_builds == before)
            continue;
        omitted = each->routine;
        outcome_fail(self->result, FAILURE_CACHE, each->family,
                     "CLBlastFillCache omits %s: %s still had to be built", each->family,
                     each->name);
    }
}

const scenario_code cache_scenarios[] = {
    {"cache.first_call", first_call},
    {"cache.new_context", new_context},
    {"cache.recreated_context", recreated_context},
    {"cache.rebuilds", rebuilds},
    {"cache.lets_go", lets_go},
    {"cache.in_flight", in_flight},
    {"cache.exit_cleared", exit_cleared},
    {"cache.exit_uncleared", exit_uncleared},
    {"cache.complete", complete},
    {NULL},
};
