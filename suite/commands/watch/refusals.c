#include "refusals.h"

#include "hooked_functions.h"
#include "kernels.h"
#include "watch_report.h"
#include "wording.h"

#include <clblast_c.h>

static char *unknown_kernel(const char *name) {
    g_autofree char *all = NULL;
    FOR_EACH_KERNEL (each)
        comma_list_add(&all, each->name);
    g_autofree char *prose = comma_list_in_prose(all, G_MAXUINT);
    const kernel_family *alike = kernel_find(name);
    return alike ? g_strdup_printf("the kernel '%s' is spelt %s", name, alike->name)
                 : g_strdup_printf("'%s' is none of the kernels %s", name, prose);
}

/* `text` is "Kernel:NAME=1,NAME=2". NULL if nothing is wrong with its names. */
static char *fault_of_override(const char *text, int status) {
    g_auto(GStrv) words = g_strsplit_set(text, ":=,", 0);
    const char *name = text_or(words[0], "");
    const kernel_family *kernel = kernel_find(name);
    if (!kernel || !g_str_equal(kernel->name, name))
        return unknown_kernel(name);
    g_autofree char *missing = NULL;
    for (const tunable *each = kernel->tunables; each->name; each++)
        if (!g_strv_contains(NAMES(words + 1), each->name))
            comma_list_add(&missing, each->name);
    g_autofree char *prose = comma_list_in_prose(missing, MAX_TUNABLES);
    return missing && status == CLBlastMissingOverrideParameter
               ? g_strdup_printf("it must give all parameters of %s, and lacks %s", name, prose)
               : NULL;
}

static void add_refusal(uint32_t position, int status, const char *override, suite_result *suite) {
    const char *symbol = hooked_function_symbol(position);
    g_autofree char *id = g_strdup_printf("watch.any.%s.status", hooked_function_name(position)),
                    *number = g_strdup_printf("%d", status),
                    *why = override ? fault_of_override(override, status) : NULL,
                    *cause = g_strconcat(
                        symbol, status == AGENT_THROWN ? " threw a C++ exception" : " was refused",
                        why ? ": " : NULL, why, NULL);
    g_autoptr(GString) text = g_string_new(cause);
    if (status != AGENT_THROWN)
        g_string_append_printf(
            text, ".\nIt returned the status %d, whose name clblast_c.h has, and did nothing",
            status);
    g_string_append_c(text, '.');
    if (override)
        g_string_append_printf(text, "\nThe program gave it: %s", override);
    test_result *result = watch_report_add_test(suite, id);
    result_take(result, (result_finding){.kind = failure_words[FAILURE_STATUS],
                                         .subject = number,
                                         .text = text->str,
                                         .cause = cause});
    result->layer = g_strdup(why ? LAYER_PROGRAM : NULL);
}

void refusals_report(const watched_calls *seen, suite_result *suite) {
    const call_table *table = agents_table(seen->line);
    for (uint32_t i = 0; i < table->function_count; i++)
        if (table->refusals[i])
            add_refusal(i, table->refusals[i],
                        table->functions[i].overrides ? seen->refused_override : NULL, suite);
}
