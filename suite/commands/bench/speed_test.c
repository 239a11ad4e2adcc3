#include "speed_test.h"

#include "case_text.h"
#include "cases_speed.h"
#include "clock.h"
#include "findings.h"
#include "memory_budget.h"
#include "plan_speed.h"
#include "replay_command.h"
#include "requests.h"
#include "speed_cause.h"
#include "test_run.h"
#include "work.h"

#include <math.h>
#include <string.h>

/* Without a baseline nothing is decided, so a long call needs no interval. With one, it is the
   number of rounds that narrows the interval most. */
enum { FEWEST_SAMPLES = 3, PAIRS_IN_A_ROUND = 5 };

struct speed_test {
    const bench_sides *sides;
    size_t side_count;
    const test *which;
    test_result *result;
    blas_case calls[MOST_SIDES];
    outcome *prepared[MOST_SIDES];                          /* in the first round */
    GArray *seconds[MOST_SIDES], *host_seconds[MOST_SIDES]; /* double */
    GArray *ratios;                                         /* double, of this round */
    paired_samples pairs;
    outcome *yardsticks;
};

speed_test *speed_test_new(const bench_sides *sides, const test *which, test_result *result) {
    const device_run *run = sides->runs[CANDIDATE];
    speed_test *self = g_new(speed_test, 1);
    *self = (speed_test){.sides = sides,
                         .side_count = sides->runs[BASELINE] ? 2 : 1,
                         .which = which,
                         .result = result,
                         .ratios = g_array_new(false, false, sizeof(double)),
                         .pairs = {.limit = 1 + sides->request->threshold / 100}};
    for (size_t side = 0; side < MOST_SIDES; side++) {
        self->calls[side] =
            plan_speed_case(which, device_is_cpu(run->settings.device), run->parameters);
        self->seconds[side] = g_array_new(false, false, sizeof(double));
        self->host_seconds[side] = g_array_new(false, false, sizeof(double));
    }
    self->calls[BASELINE].tuning =
        which->tuning ? which->only_case->tuning : self->calls[BASELINE].tuning;
    return self;
}

void speed_test_free(speed_test *self) {
    for (size_t side = 0; side < MOST_SIDES; side++) {
        g_clear_pointer(&self->prepared[side], outcome_free);
        g_array_unref(self->seconds[side]);
        g_array_unref(self->host_seconds[side]);
    }
    g_clear_pointer(&self->yardsticks, outcome_free);
    g_array_unref(self->ratios);
    g_free(self);
}

static void skip(speed_test *self, const char *why, const char *detail) {
    g_autofree char *text = g_strconcat(why, detail, NULL);
    result_settle(self->result, VERDICT_SKIPPED, text);
}

/* The candidate's own call was judged, and is right. */
static void leave_uncompared(speed_test *self, const char *why, const char *detail) {
    g_autofree char *call = case_format(&self->calls[CANDIDATE]),
                    *text =
                        g_strdup_printf("'%s' is not compared, since the baseline %s: ", call, why);
    skip(self, text, detail);
    self->result->cases = 1;
}

static bool is_clean(const outcome *came) {
    return came && !came->skipped && came->findings->len == 0;
}

static char *command_of(const speed_test *self) {
    GString *command = g_string_new(self->sides->request->command);
    replay_append_option(command, "--device",
                         replay_device(self->sides->runs[CANDIDATE]->settings.device));
    replay_append_option(command, "--test", self->which->id);
    return g_string_free(command, false);
}

/* The call becomes an ordinary test, which knows the listed defects and finds the smallest case.
   None of them excuses what the baseline gets right. */
static void follow_wrong(speed_test *self, const outcome *came, bool baseline_is_right) {
    device_run *run = self->sides->runs[CANDIDATE];
    test_result *result = self->result;
    test alone = *self->which;
    alone.strict = baseline_is_right;
    run_alone(run, &alone, result);
    if (result_is_wrong(result))
        return;
    findings_take_all((finding_place){run, &alone, &self->calls[CANDIDATE]}, came, result);
    g_autofree char *found = result->text;
    result->text =
        g_strdup_printf("%s: %s\nOne call alone is right, so it takes repeats to show this.",
                        binding_symbol(alone.binding, alone.function), found);
    g_free(result->replay);
    result->replay = command_of(self);
}

/* Settles the test unless both sides are clean. An outcome is NULL after an interrupt, and for a
   side that was not asked. */
static bool check(speed_test *self, const outcome *candidate, const outcome *baseline) {
    if (candidate && candidate->findings->len)
        follow_wrong(self, candidate, self->side_count > 1 && (!baseline || is_clean(baseline)));
    else if (candidate && candidate->skipped)
        skip(self, "", candidate->skipped);
    else if (baseline && baseline->findings->len)
        leave_uncompared(self, "goes wrong", ((const finding *)baseline->findings->pdata[0])->text);
    else if (baseline && baseline->skipped)
        leave_uncompared(self, "cannot run it", baseline->skipped);
    else
        return candidate || baseline;
    return false;
}

/* For what is not timed, both work at once. Keeps the outcomes in `kept` if that has none yet. */
static bool ask_all(speed_test *self, const char *action, outcome **kept) {
    for (size_t side = 0; side < self->side_count; side++)
        session_post(self->sides->jobs[side], self->which->binding, &self->calls[side], action);
    g_autoptr(outcome) candidate = session_collect(self->sides->jobs[CANDIDATE]);
    g_autoptr(outcome) baseline =
        self->side_count > 1 ? session_collect(self->sides->jobs[BASELINE]) : NULL;
    if (candidate)
        findings_admit_unlisted_output(
            (finding_place){self->sides->runs[CANDIDATE], self->which, &self->calls[CANDIDATE]},
            candidate);
    bool clean = check(self, candidate, baseline) && is_clean(candidate) &&
                 (self->side_count == 1 || is_clean(baseline));
    if (clean && kept && !kept[CANDIDATE]) {
        kept[CANDIDATE] = g_steal_pointer(&candidate);
        kept[BASELINE] = g_steal_pointer(&baseline);
    }
    return clean;
}

static outcome *ask_one(speed_test *self, size_t side, const char *action) {
    session_post(self->sides->jobs[side], self->which->binding, &self->calls[side], action);
    return session_collect(self->sides->jobs[side]);
}

/* The order changes from pair to pair, so that a drift favours neither side. */
static bool take_samples(speed_test *self) {
    double seconds[MOST_SIDES] = {0};
    for (size_t turn = 0; turn < self->side_count; turn++) {
        size_t side = (turn + self->ratios->len + self->pairs.rounds) % self->side_count;
        g_autoptr(outcome) came = ask_one(self, side, REQUEST_SAMPLE);
        if (!check(self, side == CANDIDATE ? came : NULL, side == BASELINE ? came : NULL))
            return false;
        seconds[side] = outcome_figure(came, "seconds");
        g_array_append_val(self->seconds[side], seconds[side]);
        g_array_append_vals(self->host_seconds[side],
                            &(double){outcome_figure(came, "host_seconds")}, 1);
    }
    if (self->side_count > 1)
        g_array_append_vals(self->ratios, &(double){seconds[CANDIDATE] / seconds[BASELINE]}, 1);
    return true;
}

static bool has_enough(const speed_test *self, bool late) {
    guint count = self->seconds[CANDIDATE]->len;
    if (self->side_count == 1)
        return count >= (late ? FEWEST_SAMPLES : LEAST_SAMPLES);
    return self->ratios->len >= (late ? FEWEST_SAMPLES : PAIRS_IN_A_ROUND);
}

static char *cause_of(const speed_test *self, const speed_record *record) {
    if (record->differences || binding_is_on_host(self->which->binding))
        return g_strdup(record->differences);
    double on_host = record->host_seconds - interval_of(self->host_seconds[BASELINE]).median;
    return g_strdup(
        on_host / (record->seconds - record->baseline_seconds) > 0.5
            ? "the time on the host, inside the call; the kernels, their parameters and "
              "the launches are the same"
            : "the code of the kernels, or how it is compiled; their names, their "
              "parameters and the launches are the same");
}

static speed_record *record_of(const speed_test *self, speed_change change) {
    const blas_case *call = &self->calls[CANDIDATE];
    interval own = interval_of(self->seconds[CANDIDATE]);
    bool arithmetic = work_is_arithmetic(call->function);
    speed_record *record = g_new(speed_record, 1);
    *record =
        (speed_record){.call = case_format(call),
                       .kernels = g_strdup(self->prepared[CANDIDATE]->kernels),
                       .size = speed_case_size(call),
                       .on_curve = self->which->shape && self->which->shape->on_curve,
                       .arithmetic = arithmetic,
                       .work = arithmetic ? work_flops(call) : work_bytes(call),
                       .samples = self->seconds[CANDIDATE]->len,
                       .seconds = own.median,
                       .low = own.low,
                       .high = isfinite(own.high) ? own.high : 0,
                       .host_seconds = interval_of(self->host_seconds[CANDIDATE]).median,
                       .first_seconds = outcome_figure(self->prepared[CANDIDATE], "first_seconds"),
                       .openblas_seconds = outcome_figure(self->yardsticks, "openblas_seconds"),
                       .ceiling = outcome_figure(self->yardsticks, "ceiling"),
                       .change = change};
    if (change == SPEED_NOT_COMPARED)
        return record;
    interval ratio = paired_interval(&self->pairs);
    record->baseline_seconds = interval_of(self->seconds[BASELINE]).median;
    record->ratio = ratio.median;
    record->ratio_low = ratio.low;
    record->ratio_high = ratio.high;
    record->rounds = self->pairs.rounds;
    record->at_threshold = paired_is_at_limit(&self->pairs);
    record->differences = speed_cause_differences(call->function, self->prepared[BASELINE],
                                                  self->prepared[CANDIDATE]);
    if (change == SPEED_SLOWER || change == SPEED_FASTER)
        record->cause = cause_of(self, record);
    return record;
}

static void conclude(speed_test *self, speed_change change) {
    test_result *result = self->result;
    result->speed = record_of(self, change);
    result->cases = result->reached = 1;
    result->digest = test_run_digest(&self->calls[CANDIDATE], 1);
    g_autofree char *text = speed_record_describe(result->speed);
    if (change != SPEED_SLOWER) {
        result_settle(result, change == SPEED_UNDECIDED ? VERDICT_SKIPPED : VERDICT_PASSED,
                      change != SPEED_UNDECIDED ? text
                      : result->speed->at_threshold
                          ? "within 5% of the threshold, on a side that is not known"
                          : "too noisy to tell whether it is slower");
        return;
    }
    g_autofree char *replay = command_of(self),
                    *cause = g_strconcat(self->which->function->name, " is slower", NULL);
    result_take(result, (result_finding){.kind = FAILURE_SLOWER,
                                         .subject = "time",
                                         .text = text,
                                         .call = result->speed->call,
                                         .replay = replay,
                                         .cause = cause});
}

/* It leaves a process with other threads and another heap, so on a CPU the baseline does so too. */
static bool measure_yardsticks(speed_test *self) {
    if (self->sides->request->without_yardsticks)
        return (self->yardsticks = outcome_new()) != NULL;
    bool both =
        self->side_count > 1 && device_is_cpu(self->sides->runs[CANDIDATE]->settings.device);
    g_autoptr(outcome) unused = both ? ask_one(self, BASELINE, REQUEST_YARDSTICKS) : NULL;
    self->yardsticks = ask_one(self, CANDIDATE, REQUEST_YARDSTICKS);
    return self->yardsticks != NULL;
}

static void measure(speed_test *self) {
    bool first = self->pairs.rounds == 0;
    if (!ask_all(self, first ? REQUEST_PREPARE : REQUEST_PREPARE_AGAIN, self->prepared))
        return;
    double end = clock_seconds() + self->sides->request->time_limit;
    while (!has_enough(self, clock_seconds() > end))
        if (!take_samples(self))
            return;
    if (first && !(ask_all(self, REQUEST_JUDGE, NULL) && measure_yardsticks(self)))
        return;
    if (self->side_count == 1) {
        conclude(self, SPEED_NOT_COMPARED);
        return;
    }
    paired_add_round(&self->pairs, interval_of(self->ratios).median);
    g_array_set_size(self->ratios, 0);
    if (!paired_wants_round(&self->pairs))
        conclude(self, paired_change(&self->pairs));
}

void speed_test_compile(const speed_test *self, size_t side, session *job) {
    session_post(job, self->which->binding, &self->calls[side], REQUEST_LAUNCHES);
    g_autoptr(outcome) unused = session_collect(job);
}

char *speed_test_suspicion(const speed_test *self) {
    if (self->result->verdict != VERDICT_NOT_RUN || !self->pairs.rounds)
        return NULL;
    interval ratio = paired_interval(&self->pairs);
    return ratio.median > self->pairs.limit
               ? g_strdup_printf("%s (%.2f times as long)", self->which->id, ratio.median)
               : NULL;
}

void speed_test_round(speed_test *self) {
    double start = clock_seconds(), before = self->result->seconds;
    if (self->which->shape && memory_budget_too_slow(self->sides->runs[CANDIDATE]->settings.device,
                                                     &self->calls[CANDIDATE]))
        skip(self, "too much work for a CPU device", NULL);
    else
        measure(self);
    test_result *result = self->result;
    result->seconds = before + clock_seconds() - start;
}
