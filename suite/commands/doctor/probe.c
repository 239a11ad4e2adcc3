#include "probe.h"

#include "diagnosis.h"
#include "system.h"
#include "text_file.h"
#include "worker_process.h"
#include "workspace.h"

#include <string.h>

void probe_result_clear(probe_result *self) {
    g_clear_pointer(&self->answer, json_decref);
}

static char **environment_for(const worker_settings *like, const char *driver, GError **error) {
    const char *temporary = workspace_temporary(error);
    if (!temporary ||
        (driver && !text_file_write(phrase("%s/vendors/only.icd", temporary),
                                    phrase("%s\n", driver), strlen(driver) + 1, error)))
        return NULL;
    char **environment = worker_process_environment(like, temporary);
    if (!driver)
        return environment;
    environment = g_environ_unsetenv(environment, "OCL_ICD_FILENAMES");
    return g_environ_setenv(environment, "OCL_ICD_VENDORS", phrase("%s/vendors/", temporary), true);
}

/* Takes the request. */
static probe_result ask_like(const worker_settings *like, json_t *taken, const char *first,
                             const char *driver, double timeout) {
    g_autoptr(json_t) request = taken, answer = NULL;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) environment = environment_for(like, driver, &error);
    const char *command[] = {workspace_installed("probe" SYSTEM_PROGRAM_SUFFIX),
                             first ? first : driver, first ? driver : NULL, NULL};
    g_autoptr(child) process =
        environment ? child_start((char **)command, environment, &error) : NULL;
    if (!process)
        return (probe_result){.problem = phrase("%s", error->message)};
    child_state state = child_ask(process, request, timeout, &answer);
    g_autofree char *excerpt = worker_process_excerpt(child_output(process)),
                    *end = child_describe_end(process);
    if (state == CHILD_TIMED_OUT)
        return (probe_result){.problem = phrase("no answer came within %g s%s", timeout, excerpt),
                              .hung = true};
    if (state != CHILD_ANSWERED)
        return (probe_result){.problem = phrase("the process %s%s", end, excerpt), .died = true};
    if (channel_text(answer, "error"))
        return (probe_result){.problem = phrase("%s%s", channel_text(answer, "error"), excerpt)};
    return (probe_result){g_steal_pointer(&answer)};
}

static probe_result ask(json_t *taken, const char *first, const char *driver, double timeout) {
    return ask_like(&(worker_settings){0}, taken, first, driver, timeout);
}

probe_result probe_scale(const char *library, const char *symbol, const worker_settings *like,
                         double timeout) {
    return ask_like(like, json_pack("{ss ss}", "do", "scale", "symbol", symbol), library, NULL,
                    timeout);
}

probe_result probe_open(const char *library, const GPtrArray *symbols, double timeout) {
    json_t *names = json_array();
    for (guint i = 0; symbols && i < symbols->len; i++)
        json_array_append_new(names, channel_string(symbols->pdata[i]));
    return ask(json_pack("{ss so}", "do", "open", "symbols", names), library, NULL, timeout);
}

probe_result probe_list(const char *first, const char *driver, double timeout) {
    return ask(json_pack("{ss}", "do", "list"), first, driver, timeout);
}

probe_result probe_list_through(const char *loader, double timeout) {
    return ask(json_pack("{ss so}", "do", "list", "loader", channel_string(loader)), NULL, NULL,
               timeout);
}

probe_result probe_kernel(size_t platform, size_t position, double timeout) {
    return ask(json_pack("{ss sI sI}", "do", "kernel", "platform", (json_int_t)platform, "device",
                         (json_int_t)position),
               NULL, NULL, timeout);
}

GPtrArray *probe_missing(const probe_result *self) {
    GPtrArray *names = g_ptr_array_new();
    const json_t *missing = json_object_get(self->answer, "missing");
    for (size_t i = 0; i < json_array_size(missing); i++)
        g_ptr_array_add(names,
                        (char *)g_intern_string(json_string_value(json_array_get(missing, i))));
    return names;
}
