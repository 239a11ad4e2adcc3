/* Does a host library go on working after a fork, and what does it do where BLAS is silent? */
#include "interface.h"
#include "scenario.h"
#include "scenarios.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

BLAS_SCENARIOS(SCENARIO_DECLARATION)

/* Its one call takes milliseconds, unless it waits for threads that only the parent has. */
enum { SECONDS_FOR_CHILD = 10 };

static _Noreturn void compute_in_child(scenario_context own, const device_queue *where, FILE *out) {
    alarm(SECONDS_FOR_CHILD);
    own.result = outcome_new();
    scenario_compute(&own, where, own.subject, "in the child of a fork");
    _exit(json_dumpf(outcome_to_json(own.result), out, 0) != 0 || fflush(out) != 0);
}

static void judge_child(const scenario_context *self, int status, FILE *written) {
    rewind(written);
    g_autoptr(json_t) message = json_loadf(written, 0, NULL);
    g_autoptr(outcome) came = outcome_from_json(message);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        outcome_fail(came, FAILURE_TIMEOUT, "fork",
                     "the call did not finish within %d s in the child of a fork",
                     SECONDS_FOR_CHILD);
    else if (status != 0 || !message)
        outcome_fail(came, FAILURE_CRASH, "fork", "the call ended the child of a fork%s%s",
                     WIFSIGNALED(status) ? ": " : "",
                     WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "");
    outcome_absorb(self->result, came, self->subject);
}

/* The first call starts the library's threads, none of which the child gets. */
void blas_check_after_fork(const scenario_context *self) {
    const device_queue *where = scenario_queue(self);
    if (!scenario_compute(self, where, self->subject, "before the fork"))
        return;
    FILE *written = tmpfile();
    pid_t child = written ? fork() : -1;
    int status = 0;
    if (child == 0)
        compute_in_child(*self, where, written);
    if (child < 0 || waitpid(child, &status, 0) != child) {
        outcome_fail(self->result, FAILURE_DRIVER, "fork", "no child could be started: %s",
                     g_strerror(errno));
    } else {
        judge_child(self, status, written);
        scenario_compute(self, where, self->subject, "in the parent after the fork");
    }
    if (written)
        fclose(written);
}

/* Libraries differ in these, and none is wrong. */
void blas_check_unsettled(const scenario_context *self) {
    static const struct {
        const char *function, *call;
        double numbers[PROBE_NUMBERS];
    } probes[] = {
        {"dscal", "DSCAL of NaN by 0", {NAN}},
        {"dscal", "DSCAL of Inf by 0", {INFINITY}},
        {"idamax", "IDAMAX of (1, NaN, 2), counting from 0,", {1, NAN, 2}},
        {"idamax", "IDAMAX of (NaN, 1, 2)", {NAN, 1, 2}},
    };
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        double result = 0;
        if (!probes_call(self->via, probes[i].function, 3, 0, probes[i].numbers, &result))
            continue;
        self->result->calls++;
        text_join(text, "; ", "%s gives %s", probes[i].call,
                  isnan(result) ? "NaN" : phrase("%g", result));
    }
    if (text->len)
        outcome_note(self->result, "BLAS leaves these unsettled, and here %s", text->str);
}
