#include "speed_cause.h"

#include "tuning_sets.h"

static void start_item(GString *text) {
    g_string_append(text, text->len ? "; " : "");
}

static void add_parameters(GString *text, const tuning_set *before, const tuning_set *after) {
    bool any = false;
    for (size_t i = 0; after->kernel->tunables[i].name; i++) {
        if (before->values[i] == after->values[i])
            continue;
        if (!any) {
            start_item(text);
            g_string_append_printf(text, "other parameters of %s:", after->kernel->name);
        }
        g_string_append_printf(text, "%s %s %zu, was %zu", any ? "," : "",
                               after->kernel->tunables[i].name, after->values[i],
                               before->values[i]);
        any = true;
    }
}

/* A program defines the parameters of all its kernels, and only some of those ran. */
static void add_kernels(GString *text, const function *called, const outcome *before,
                        const outcome *after) {
    bool others = !g_str_equal(before->kernels, after->kernels);
    if (others)
        g_string_append_printf(text, "other kernels: %s, was %s", after->kernels, before->kernels);
    /* The table has a product's own kernel after those that copy for it, and it matters most. */
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    FOR_EACH_KERNEL (kernel)
        g_ptr_array_insert(kernels, 0, (kernel_family *)kernel);
    for (guint i = 0; i < kernels->len; i++) {
        const kernel_family *kernel = kernels->pdata[i];
        tuning_set was, is;
        bool matters = *kernel->launches ? kernel_shapes_any(kernel, before->kernels) &&
                                               kernel_shapes_any(kernel, after->kernels)
                                         : others;
        if (matters && routine_runs_kernel(called->routine, kernel->name) &&
            tuning_set_from_defines(kernel, before->parameters, &was) &&
            tuning_set_from_defines(kernel, after->parameters, &is))
            add_parameters(text, &was, &is);
    }
}

char *speed_cause_differences(const function *called, const outcome *before, const outcome *after) {
    static const struct {
        const char *figure, *noun;
    } counts[] = {{"launches", "kernel launches"},
                  {"allocations", "allocations"},
                  {"builds", "programs built"},
                  {"waits", "waits for the device"}};
    g_autoptr(GString) text = g_string_new(NULL);
    add_kernels(text, called, before, after);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        double was = outcome_figure(before, counts[i].figure),
               is = outcome_figure(after, counts[i].figure);
        if (was == is)
            continue;
        start_item(text);
        g_string_append_printf(text, "%s %s in each call: %.0f, was %.0f",
                               is > was ? "more" : "fewer", counts[i].noun, is, was);
    }
    return text->len ? g_strdup(text->str) : NULL;
}
