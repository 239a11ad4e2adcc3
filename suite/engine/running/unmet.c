#include "unmet.h"

#include "names.h"
#include "tuning_sets.h"

#include <string.h>

typedef struct {
    const GPtrArray *tests;
    const device *where;
    suite_result *suite;
} finished_run;

typedef bool belonging(const test *which, const void *request);

static const function *function_of(const test *which) {
    return which->function ? which->function : function_find(which->subject);
}

static bool has_id(const test *which, const void *pattern) {
    return names_glob(pattern, which->id);
}

/* A scenario may be skipped for reasons of its own, so it speaks only for a function without cases.
 */
static bool has_function(const test *which, const void *pattern) {
    const function *called = function_of(which);
    if (called && called->routine && which->scenario)
        return false;
    return called && (function_matches(called, pattern) ||
                      (called->size_query && function_matches(called->size_query, pattern)));
}

static bool has_set(const test *which, const void *set) {
    return which->tuning_set == set;
}

static bool lacks_precision(const device *where, const function *called) {
    return called && called->precision && !strstr(where->precisions, called->precision->letter);
}

static void check(const finished_run *run, belonging *belongs, const void *request,
                  const char *option, const char *name) {
    const char *reason = NULL;
    for (guint i = 0; i < run->tests->len; i++) {
        const test *each = run->tests->pdata[i];
        const test_result *result = run->suite->results->pdata[i];
        if (!belongs(each, request) || lacks_precision(run->where, function_of(each)))
            continue;
        if (result->verdict != VERDICT_SKIPPED || result->speed)
            return;
        reason = reason ? reason : result->text;
    }
    g_autofree char *sentence =
        reason ? g_strdup_printf("%s %s was asked for and did not run: %s.", option, name, reason)
               : NULL;
    suite_add_property(run->suite, PROPERTY_UNMET, sentence);
}

/* A shard may hold just those tests of a glob that cannot run here, while others hold the rest. */
static bool is_whole(const selection *chosen, const char *pattern) {
    return !chosen->shard_count || !strpbrk(pattern, "*?[");
}

void unmet_report(const selection *chosen, const GPtrArray *tests, const device *where,
                  suite_result *suite) {
    finished_run run = {tests, where, suite};
    for (char **pattern = chosen->ids; pattern && *pattern; pattern++)
        if (is_whole(chosen, *pattern))
            check(&run, has_id, *pattern, "--test", *pattern);
    for (char **pattern = chosen->routines; pattern && *pattern; pattern++)
        if (!chosen->shard_count || function_find(*pattern))
            check(&run, has_function, *pattern, "--routine", *pattern);
    for (guint i = 0; chosen->tuning_sets && i < chosen->tuning_sets->len; i++) {
        const tuning_set *set = chosen->tuning_sets->pdata[i];
        if (set->from_tuner)
            check(&run, has_set, set, "The tuning in", set->origin);
    }
}
