#include "pipeline_blame.h"

GPtrArray *pipeline_blame(session *job, binding_id via, const blas_case *calls, size_t count,
                          outcome *of_all) {
    g_autoptr(outcome) unexplained = of_all;
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)outcome_free);
    while (outcomes->len < count) {
        outcome *came = session_repeat_case(job, via, &calls[outcomes->len]);
        if (!came)
            return NULL;
        g_ptr_array_add(outcomes, came);
        if (!session_has_worker(job))
            return g_steal_pointer(&outcomes);
    }
    finding *last = unexplained->findings->pdata[unexplained->findings->len - 1];
    g_autofree char *text = last->text;
    last->text = g_strconcat(text,
                             "\nLater calls of this test were under way too, and one of them may "
                             "be the cause. One by one, they all came to an end.",
                             NULL);
    outcome_free(outcomes->pdata[0]);
    outcomes->pdata[0] = g_steal_pointer(&unexplained);
    return g_steal_pointer(&outcomes);
}
