#include "remedy_trial.h"

#include "case_text.h"
#include "excuses.h"
#include "memory_budget.h"
#include "remedies.h"
#include "wording.h"

#include <string.h>

typedef enum { REMEDY_RIGHT, REMEDY_WRONG, REMEDY_NOT_RUN } remedy_standing;

static bool spoils_results(const defect *known) {
    return known->severity != SEVERITY_MINOR && known->routines;
}

/* A call that is right where a defect can spoil the result is right only at these sizes. */
static const defect *defect_in_the_way(const excuses *listed) {
    FOR_EACH_IN (const defect_tally, each, listed->covering)
        if (spoils_results(each->defect))
            return each->defect;
    return NULL;
}

/* Advice is read for every precision, and the device has other parameters in each. `call` becomes
   that of the precision in which those bring out a defect. */
static const defect *defect_of_other_parameters(const device_run *run, test alone, blas_case *call,
                                                const outcome *came) {
    const outcome launched = {.kernels = came->kernels};
    for (size_t i = 0; i < function_count(); i++) {
        if (function_at(i)->routine != call->function->routine)
            continue;
        alone.function = call->function = function_at(i);
        g_auto(case_facts) here = {.call = call, .result = &launched, .own = run->parameters},
                           anywhere = {.call = call, .result = &launched};
        g_autoptr(GPtrArray) concerning = device_run_concerning(run, &alone);
        FOR_EACH_IN (const defect_tally, each, concerning)
            if (spoils_results(each->defect) && defect_covers(each->defect, &here) &&
                !defect_covers(each->defect, &anywhere))
                return each->defect;
    }
    return NULL;
}

static remedy_standing try_call(const device_run *run, session *job, binding_id via,
                                const blas_case *call, char **failure) {
    if ((via != run->tested->reference && !run->tested->bindings[via].loaded) ||
        memory_budget_too_slow(run->settings.device, call))
        return REMEDY_NOT_RUN;
    g_autoptr(outcome) came = session_run_case(job, via, call);
    if (!came || (came->skipped && !came->findings->len))
        return REMEDY_NOT_RUN;
    g_autofree char *id = g_strjoin(".", group_words[GROUP_NUMERIC], binding_words[via],
                                    call->function->name, "replay", NULL);
    g_autoptr(test) alone = plan_test_of_case(call, id);
    alone->binding = via;
    g_auto(excuses) listed = excuses_weigh(run, NULL, NULL, alone, call, came);
    const finding *found = came->findings->len ? came->findings->pdata[0] : NULL;
    const defect *other = found ? excuses_for(&listed, found) : defect_in_the_way(&listed);
    blas_case blamed = *call;
    if (!found && !other && !(other = defect_of_other_parameters(run, *alone, &blamed, came)))
        return REMEDY_RIGHT;
    if (found)
        session_discard(job);
    g_autofree char *text = case_format(&blamed);
    if (!*failure)
        *failure = other ? g_strdup_printf("'%s' leads into %s", text, other->id)
                         : g_strdup_printf("'%s' is wrong too: %.*s", text,
                                           (int)strcspn(found->text, "\n"), found->text);
    return REMEDY_WRONG;
}

void remedy_trial_make(const device_run *run, session *job, const defect *known,
                       const blas_case *call, defect_record *record) {
    g_autoptr(GPtrArray) all = remedies_for(known, call, run->parameters);
    FOR_EACH_IN (const remedy, each, all) {
        g_autoptr(GString) texts = g_string_new(NULL);
        remedy_standing standing = REMEDY_RIGHT;
        for (guint i = 0; i < each->calls->len && standing == REMEDY_RIGHT; i++) {
            const blas_case *changed = &g_array_index(each->calls, blas_case, i);
            g_autofree char *text = case_format(changed);
            g_string_append_printf(texts, "%s%s", i ? "\n" : "", text);
            standing = try_call(run, job, each->via, changed, &record->remedy_failure);
        }
        if (standing != REMEDY_RIGHT)
            continue;
        text_replace(&record->remedy, each->advice);
        text_replace(&record->remedy_cases, texts->str);
        return;
    }
}

void remedy_trial_make_if_wrong(const device_run *run, const defect *known, const blas_case *call,
                                defect_record *record) {
    if (record->without_remedy || memory_budget_too_slow(run->settings.device, call))
        return;
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    g_autoptr(outcome) came = session_run_case(job, BINDING_REFERENCE, call);
    session_discard(job);
    if (came && came->findings->len)
        remedy_trial_make(run, job, known, call, record);
}

void remedy_trial_make_all(const device_run *run) {
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    FOR_EACH (const defect_tally, each, run->defects) {
        blas_case call;
        if (each->record->smallest && case_parse(each->record->smallest, &call, NULL))
            remedy_trial_make(run, job, each->defect, &call, each->record);
    }
}
