/* Do thousands of calls all succeed, and leave as much memory and as many objects as before? */
#include "process.h"
#include "scenario.h"

/* Heap growth is measured over windows of calls. No allocation is smaller than the least leak. */
enum { LEAST_WINDOWS = 4, MOST_WINDOWS = 32, CALLS_PER_WINDOW = 1000, LEAST_LEAK_BYTES = 8 };

/* A library that keeps building would take hours, and its compiler's memory would hide a leak. */
enum { MOST_BUILDS = 3 };

/* One case, called again and again. */
typedef struct {
    const scenario_context *setting;
    const device_queue *where;
    blas_case call;
    unsigned calls;
    int builds_at_start;
} repetition;

/* With another allocator in the process, the C library's figures never move. */
static bool heap_is_measurable(void) {
    enum { SAMPLE_BYTES = 1 << 20 };
    long before = process_heap_in_use();
    void *volatile sample = g_malloc(SAMPLE_BYTES);
    bool moved = process_heap_in_use() != before;
    g_free(sample);
    return moved;
}

static int builds_so_far(void) {
    opencl_counts totals = interposer_totals();
    return totals.source_builds + totals.binary_builds;
}

/* Counts one more call, whose outcome is `step`. False, with a finding, if it must be the last. */
static bool count_call(repetition *self, const outcome *step) {
    self->calls++;
    if (step->findings->len || step->skipped) {
        g_autofree char *label = g_strdup_printf("repetition %u of one call", self->calls);
        return scenario_absorb(self->setting, step, &self->call, label);
    }
    int builds = builds_so_far() - self->builds_at_start;
    if (builds >= MOST_BUILDS)
        outcome_fail(self->setting->result, FAILURE_CACHE, "rebuilt",
                     "%u repetitions of one call built %d programs, and should build none; the "
                     "memory that a call leaks cannot be measured while it keeps building",
                     self->calls, builds);
    return builds < MOST_BUILDS;
}

/* Each call gets its data anew, so that its result can be judged. */
static bool repeat_judging_results(repetition *self) {
    for (int i = 0; i < CALLS_PER_WINDOW; i++) {
        g_autoptr(outcome) step = outcome_new();
        channel_sign_of_life();
        execute_case(self->setting->via, self->where, &self->call, step);
        if (!count_call(self, step))
            return false;
    }
    return true;
}

/* Here each call works on what the last one left, since moving data would add the driver's own
   allocations to the figure. So all but its result is judged. */
static bool repeat_measuring(repetition *self, staged_call *staged, long *grown) {
    long before = process_heap_in_use();
    for (int i = 0; i < CALLS_PER_WINDOW; i++) {
        g_autoptr(outcome) step = outcome_new();
        staged_call_make(staged, self->where->queue);
        staged_call_judge_status(staged, step);
        opencl_check(clFinish(self->where->queue), "clFinish", step);
        if (!count_call(self, step))
            return false;
    }
    *grown = process_heap_in_use() - before;
    channel_sign_of_life();
    return true;
}

static int by_value(const void *a, const void *b) {
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

/* A leak is the same number of the heap's units for each call. -1 if the growth is not that. */
static long clean_leak(long grown) {
    enum { HEAP_UNIT = 16, NOISE_BYTES = 500 };
    long each = (grown + NOISE_BYTES) / CALLS_PER_WINDOW / HEAP_UNIT * HEAP_UNIT;
    return ABS(grown - each * CALLS_PER_WINDOW) < NOISE_BYTES ? each : -1;
}

/* A driver's pools grow and shrink now and then, so the figure is the first that two windows give
   cleanly. Failing that, the lower quartile has to do. */
static bool measure_growth(repetition *self, staged_call *staged, long *per_call) {
    long grown[MOST_WINDOWS];
    for (size_t last = 0; last < MOST_WINDOWS; last++) {
        if (!repeat_measuring(self, staged, &grown[last]))
            return false;
        *per_call = clean_leak(grown[last]);
        for (size_t i = 0; last + 1 >= LEAST_WINDOWS && *per_call >= 0 && i < last; i++)
            if (clean_leak(grown[i]) == *per_call)
                return true;
    }
    qsort(grown, MOST_WINDOWS, sizeof *grown, by_value);
    *per_call = grown[MOST_WINDOWS / 4] / CALLS_PER_WINDOW;
    return true;
}

static bool check_memory(repetition *self) {
    outcome *result = self->setting->result;
    g_autoptr(staged_call) staged =
        scenario_staged_call(self->setting, self->where, &self->call, result);
    opencl_counts objects = interposer_totals();
    long growth = 0;
    if (!staged || !measure_growth(self, staged, &growth))
        return false;
    guint findings = result->findings->len;
    scenario_expect_released(self->setting, objects, "after thousands of calls");
    /* A leaked object takes as much memory as its driver likes, which would be the same finding. */
    if (result->findings->len > findings)
        return true;
    /* Rounded to whole words, so that a driver's noise does not change the finding. */
    g_autofree char *size = g_strdup_printf("%ld bytes", (growth + LEAST_LEAK_BYTES / 2) /
                                                             LEAST_LEAK_BYTES * LEAST_LEAK_BYTES);
    if (growth >= LEAST_LEAK_BYTES)
        outcome_fail(result, FAILURE_LEAK, size, "each call leaks %s of host memory", size);
    return true;
}

void check_leaks(const scenario_context *setting) {
    if (!heap_is_measurable()) {
        outcome_skip(
            setting->result,
            "host memory cannot be measured on Windows, or where malloc has been replaced");
        return;
    }
    repetition self = {.setting = setting,
                       .where = scenario_queue(setting),
                       .call = scenario_case(setting, setting->subject, 0)};
    if (!self.where || !scenario_execute(setting, self.where, &self.call, "the first call"))
        return;
    self.builds_at_start = builds_so_far();
    if (check_memory(&self) && repeat_judging_results(&self))
        scenario_execute(setting, self.where, &self.call, "after thousands of calls");
}
