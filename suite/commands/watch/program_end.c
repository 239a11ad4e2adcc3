#include "program_end.h"

#include "no_calls.h"
#include "no_start.h"
#include "watch_report.h"

static bool lives(const GArray *living, GPid process) {
    for (guint i = 0; i < living->len; i++)
        if (g_array_index(living, GPid, i) == process)
            return true;
    return false;
}

/* A call in which a process ended, or NULL. One whose data was kept says the most. */
static const running_call *unfinished_call(const call_table *table, const GArray *outliving) {
    const running_call *found = NULL;
    for (const running_call *each = table->running; each < table->running + AGENT_CALLS_AT_ONCE;
         each++)
        if (each->filled && each->slot < AGENT_SLOTS + table->function_count &&
            !lives(outliving, (GPid)each->process) &&
            (!found || (each->capture && !found->capture)))
            found = each;
    return found;
}

/* Only its parent learns how such a process ended. */
static bool lost_a_caller(const call_table *table, const GArray *outliving) {
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++) {
        GPid process = (GPid)table->callers[i];
        if (process && process != guest_process() && !lives(outliving, process))
            return true;
    }
    return false;
}

static char *invalid_handle(const running_call *last) {
    const function *called =
        last->call.function < function_count() ? function_at(last->call.function) : NULL;
    if (!called || !last->examined || last->examined > called->argument_count)
        return NULL;
    const argument *which = &called->arguments[last->examined - 1];
    return g_strdup_printf(which->part == PART_BUFFER
                               ? "%s is no OpenCL buffer. It has been released, or it is a pointer "
                                 "in place of the cl_mem itself"
                               : "%s does not point to a command queue. That has been released, or "
                                 "was passed itself in place of its address",
                           which->name);
}

/* Returns the end of the sentence on the cause, or NULL. */
static char *explain(const watched_calls *seen, const running_call *last, bool inside,
                     follow_up *follower, result_finding *found, test_result *result,
                     GString *text) {
    if (inside && watched_calls_state(seen, last->slot)->misuse) {
        g_string_append(text, "\nThe program called wrongly in that shape, as its own test says.");
        result->layer = g_strdup(LAYER_PROGRAM);
        return NULL;
    }
    g_autofree char *handle = invalid_handle(last),
                    *excess =
                        last->threw ? watched_calls_excess(seen, last->slot, &last->call) : NULL;
    if (handle || excess) {
        g_string_append_printf(text, "\nThe program called wrongly: %s.", text_or(handle, excess));
        result->layer = g_strdup(LAYER_PROGRAM);
        return g_strconcat(", since ", text_or(handle, excess), NULL);
    }
    if (!inside && agents_table(seen->line)->slots[last->slot].refused)
        g_string_append(text,
                        "\nCLBlast has refused such a call. That leaves its event unset, so a "
                        "program that waits for it without checking the status can crash.");
    g_autoptr(wrong_call) call = watched_calls_last(seen, last->slot, &last->call, last->capture);
    return call ? follow_up_crash(follower, call, inside, found, result, text) : NULL;
}

static void add_failure(const guest_end *end, const running_call *unfinished,
                        const watched_calls *seen, follow_up *follower, test_result *result) {
    const call_table *table = agents_table(seen->line);
    running_call latest = {.slot = MAX(table->latest, 1) - 1};
    latest.call = table->slots[latest.slot].first;
    const running_call *last = unfinished ? unfinished : &latest;
    g_autofree char *described = watched_calls_text(seen, last->slot),
                    *no_start = end->failure ? no_start_reason(table, end->as_loader_does) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The program %s%s.\nIts last call had the shape '%s'",
                    text_or(end->failure, "ended well, but one of its processes ended"),
                    unfinished
                        ? " while a call of CLBlast was running"
                        : ", outside any call of CLBlast; a kernel may still have been running",
                    described);
    if (last->threw)
        g_string_append(text, "\nThe call threw a C++ exception, and nothing caught it.");
    if (no_start)
        g_string_append_printf(text, "\nIn one of its processes, %s.", no_start);
    result_finding found = {.kind = failure_words[FAILURE_CRASH],
                            .subject = unfinished ? "call" : "exit"};
    g_autofree char *more = (unfinished ? !end->from_outside : end->crashed)
                                ? explain(seen, last, unfinished, follower, &found, result, text)
                                : NULL,
                    *cause = g_strconcat("the program ",
                                         text_or(end->failure, "lost a process inside a call"),
                                         more, NULL);
    found.text = text->str;
    found.cause = cause;
    result_take(result, found);
}

void program_end_report(const char *program, const guest_end *end, const GArray *outliving,
                        const watched_calls *seen, follow_up *follower, suite_result *suite) {
    const call_table *table = agents_table(seen->line);
    test_result *result = watch_report_add_test(suite, WATCH_EXIT_TEST);
    const running_call *unfinished = unfinished_call(table, outliving);
    if (!table->latest && !unfinished) {
        g_autofree char *no_start = no_start_reason(table, end->as_loader_does),
                        *reason = no_start ? NULL : no_calls_reason(table, program, end->failure),
                        *text =
                            g_strconcat(no_start ? no_start : reason,
                                        end->failure ? ". The program " : NULL, end->failure, NULL);
        result_settle(result, VERDICT_SKIPPED, text);
    } else if (end->failure || unfinished) {
        add_failure(end, unfinished, seen, follower, result);
    } else {
        result_settle(result, VERDICT_PASSED, NULL);
        if (lost_a_caller(table, outliving))
            suite_add_property(suite, PROPERTY_UNSEEN,
                               "the exit of a child that called CLBlast, which has probably "
                               "crashed or been killed");
    }
}
