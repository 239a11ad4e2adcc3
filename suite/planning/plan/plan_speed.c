#include "plan_speed.h"

#include "cases_speed.h"
#include "plan_parts.h"

enum { ID_DIGITS = 8 };

/* The user's sets for the kernels of that function, as blas_case.tuning has them; NULL if there are
none. Of several for one kernel it takes that which its tuner found fastest. `last` gets one. */
static const char *tuning_of(const selection *chosen, const function *called,
                             const tuning_set **last) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_KERNEL (kernel) {
        const tuning_set *best = NULL;
        for (guint i = 0; chosen->tuning_sets && i < chosen->tuning_sets->len; i++) {
            const tuning_set *set = chosen->tuning_sets->pdata[i];
            if (set->precision == called->precision &&
                g_str_equal(set->kernel->name, kernel->name) &&
                (!best || set->tuner_time < best->tuner_time))
                best = set;
        }
        if (!best || !routine_runs_kernel(called->routine, kernel->name))
            continue;
        text_join(text, ";", "%s", tuning_set_text(best));
        *last = best;
    }
    return text->len ? g_intern_string(text->str) : NULL;
}

void plan_speed_tune(test *which, GPtrArray *sets) {
    which->tuning_set = NULL;
    which->tuning =
        tuning_of(&(selection){.tuning_sets = sets}, which->function, &which->tuning_set);
}

/* Those that CLBlast leaves out are cheap or seldom called, but some have sizes to time. */
static bool is_worth_timing(const selection *chosen, const function *called) {
    return plan_is_on_host(chosen) ? routine_parameter(called->routine, SIZE_N) != NULL
                                   : !called->routine->unimplemented;
}

static bool is_wanted(const selection *chosen, const function *called, const speed_shape *row) {
    if (chosen->tuning_sets && !tuning_of(chosen, called, &(const tuning_set *){0}))
        return false;
    if (chosen->routines)
        return plan_names_function(chosen, called);
    return chosen->cases ||
           (is_worth_timing(chosen, called) &&
            (chosen->tuning_sets || chosen->ids || speed_case_is_sample(row, called) ||
             called->routine->precisions[0] == called->precision->letter[0]));
}

static void add(GPtrArray *tests, const selection *chosen, const blas_case *call, const char *name,
                const speed_shape *row) {
    g_autofree char *id = g_strjoin(".", "speed", binding_words[binding_first(chosen->bindings)],
                                    call->function->name, name, NULL);
    if (!is_wanted(chosen, call->function, row) ||
        (chosen->ids && !names_any_glob(NAMES(chosen->ids), id)))
        return;
    test *added = plan_test_of_case(call, id);
    added->binding = binding_first(chosen->bindings);
    added->shape = row;
    added->own_calls = !row;
    added->tuning = tuning_of(chosen, call->function, &added->tuning_set);
    g_ptr_array_add(tests, added);
}

static void add_function(GPtrArray *tests, const selection *chosen, const function *called) {
    blas_case call;
    for (const speed_shape *row = speed_shapes; !chosen->cases && row->name; row++)
        if (speed_case(row, called, true, NULL, &call) &&
            !(plan_is_on_host(chosen) && g_str_has_suffix(row->name, "_threshold")))
            add(tests, chosen, &call, row->name, row);
    for (guint i = 0; chosen->cases && i < chosen->cases->len; i++) {
        const blas_case *given = &g_array_index(chosen->cases, given_case, i).call;
        if (given->function != called)
            continue;
        g_autofree char *text = case_format(given),
                        *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1),
                        *name = g_strdup_printf("case_%.*s", ID_DIGITS, digest);
        add(tests, chosen, given, name, NULL);
    }
}

GPtrArray *plan_speed_tests(const selection *chosen, GError **error) {
    if (chosen->routines && !function_check_patterns(NAMES(chosen->routines), error))
        return NULL;
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)plan_test_free);
    FOR_EACH (const function, called, function_whole_table())
        if (called->routine && (chosen->cases || function_is_in(called, plan_is_on_host(chosen))))
            add_function(tests, chosen, called);
    for (char **pattern = chosen->ids; pattern && *pattern; pattern++)
        if (!plan_has_match(tests, *pattern))
            return fail_null(
                error,
                "--test %.200s matches no selected test; those of bench have ids such as "
                "speed.direct.sgemm.large",
                *pattern);
    if (tests->len == 0)
        return fail_null(error, "the selection has no call to time%s",
                         chosen->tuning_sets ? " that runs a kernel of the tuning in its precision"
                                             : "");
    if (chosen->shard_count && !shard_keep(tests, chosen->shard, chosen->shard_count, error))
        return NULL;
    return g_steal_pointer(&tests);
}

blas_case plan_speed_case(const test *which, bool on_cpu, const device_parameters *own) {
    blas_case call = *which->only_case;
    if (which->shape)
        speed_case(which->shape, which->function, on_cpu, own, &call);
    call.tuning = which->tuning ? which->tuning : call.tuning;
    return call;
}
