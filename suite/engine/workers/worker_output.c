#include "worker_output.h"

#include <string.h>

/* A failed assertion names its function, by which a driver's crash can be told from any other. */
static char *crash_subject(const child *worker, const char *when) {
    if (child_was_killed(worker))
        return g_strdup(SUBJECT_KILLED);
    char *asserted = text_capture(child_output(worker), "(\\w+): Assertion ", "\\1");
    return asserted ? asserted : g_strdup(when);
}

void worker_output_report_death(const child *worker, child_state state, bool at_exit,
                                double timeout, outcome *result) {
    g_autofree char *excerpt = worker_process_excerpt(child_output(worker)),
                    *end = child_describe_end(worker);
    const char *when = at_exit ? "exit" : "call";
    g_autofree char *subject = crash_subject(worker, when);
    if (state == CHILD_TIMED_OUT)
        outcome_fail(result, FAILURE_TIMEOUT, when, "the %s did not finish within %g s%s", when,
                     timeout, excerpt);
    else
        outcome_fail(result, FAILURE_CRASH, subject, "the process %s %s%s", end,
                     at_exit ? "at exit" : "during the call", excerpt);
}

static void read_complaints(const complaint *complaints, const char *output, outcome *result) {
    for (size_t i = 0; *output && complaints && complaints[i].sign; i++) {
        const char *found = strstr(output, complaints[i].sign);
        if (!found)
            continue;
        while (found > output && found[-1] != '\n')
            found--;
        g_autofree char *start = g_strndup(found, 600), *excerpt = worker_process_excerpt(start);
        outcome_fail(result, complaints[i].kind, complaints[i].subject, "%s%s",
                     complaints[i].meaning, excerpt);
    }
}

/* A refused build is explained only by what the library printed. */
static void attach_output(const char *output, outcome *result) {
    finding *first = result->findings->len ? result->findings->pdata[0] : NULL;
    if (!first || !*output || (first->kind != FAILURE_STATUS && first->kind != FAILURE_DRIVER))
        return;
    g_autofree char *excerpt = worker_process_excerpt(output), *text = first->text;
    first->text = g_strconcat(text, excerpt, NULL);
}

/* The real device's compiler refused what an emulated device's parameters ask for. */
static void excuse_lack_of_memory(const char *output, outcome *result) {
    FOR_EACH_DRIVER (profile) {
        if (!profile->lacks_local_memory || !strstr(output, profile->lacks_local_memory))
            continue;
        g_ptr_array_set_size(result->findings, 0);
        outcome_skip(result, "its kernels need more local memory than the real device has");
        result->skips_test = true;
    }
}

void worker_output_read(const child *worker, bool emulated, outcome *result) {
    const char *output = child_output(worker);
    if (emulated)
        excuse_lack_of_memory(output, result);
    attach_output(output, result);
    FOR_EACH_BINDING (id)
        read_complaints(binding_setups[id]->complaints, output, result);
    FOR_EACH_DRIVER (profile)
        read_complaints(profile->complaints, output, result);
}
