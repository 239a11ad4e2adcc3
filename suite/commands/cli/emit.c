#include "emit.h"

#include "case_text.h"
#include "kernel_sets.h"
#include "names.h"
#include "system.h"
#include "workspace.h"

#include <stdio.h>

static const char *default_device(const options *given, GError **error) {
    char **devices = given->target.devices;
    if (!devices)
        return "0:0";
    if (!devices[1] && g_regex_match_simple("^\\d{1,2}:\\d{1,2}\\z", devices[0], G_REGEX_RAW, 0))
        return devices[0];
    fail_with(error, "--emit takes one --device, as P:D; `devices` lists the numbers");
    return NULL;
}

/* In the place of a device, a host library's program gets how to call it and to choose its kernels.
 */
static const char *description_of_host(const device_run *run, binding_id through,
                                       const blas_case *call) {
    const target *tested = run->tested;
    const emulated_device *as = run->settings.as_device;
    g_autoptr(json_t) all = json_deep_copy(tested->bindings[through].setup);
    channel_set(all, "library", tested->library_name);
    g_autoptr(GString) variables = g_string_new(NULL);
    const char *threads = tested->kind->threads_variable;
    g_string_append(variables, text_or(kernel_sets_variable(tested, as), ""));
    if (threads && call->threads)
        text_join(variables, " ", "%s=%zu", threads, call->threads);
    channel_set(all, "variable", variables->len ? variables->str : NULL);
    return interned(json_dumps(all, JSON_COMPACT));
}

char *emit_text(binding_id through, const char *device_number, const blas_case *call,
                const device_run *run, GError **error) {
    bool on_host = run && run->settings.device->on_host;
    if (on_host && !run->tested->bindings[through].loaded)
        return fail_null(
            error, "cannot emit a program for %s: %s", bindings[through]->title,
            text_or(run->tested->bindings[through].missing, "--binding does not name it"));
    const emulated_device *as = run && !on_host ? run->settings.as_device : NULL;
    blas_case anywhere = as ? device_parameters_written_into(run->parameters, *call) : *call;
    g_autofree char *text = case_format(&anywhere), *program = NULL, *reason = NULL;
    const char *arguments[] = {
        workspace_installed("reproducer" SYSTEM_PROGRAM_SUFFIX),           bindings[through]->name,
        on_host ? description_of_host(run, through, call) : device_number, text,
        as && identity_is_preprocessed(&as->who) ? "preprocessed" : NULL,  NULL};
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &program,
                      &reason, &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&program);
    fail_with(error, "cannot emit a program: %s", *reason ? reason : "the generator died");
    return NULL;
}

/* Several bindings of a host library have one language, so those that are there go first. */
static int binding_for(const char *wanted, const device_run *run, GError **error) {
    const char *languages[2 * BINDING_COUNT + 1] = {0};
    binding_id ids[2 * BINDING_COUNT];
    size_t count = 0;
    bool on_host = run && run->settings.device->on_host;
    for (int pass = !on_host; pass < 2; pass++)
        FOR_EACH_BINDING (id) {
            const found_binding *found = run ? &run->tested->bindings[id] : NULL;
            if (binding_is_on_host(id) != on_host ||
                (!pass && !(found->selected && found->loaded)) ||
                names_find(languages, bindings[id]->language) >= 0)
                continue;
            ids[count] = id;
            languages[count++] = bindings[id]->language;
        }
    int position = names_choose("language", languages, wanted, error);
    return position < 0 ? -1 : (int)ids[position];
}

bool emit_program(const options *given, const blas_case *call, const device_run *run,
                  GError **error) {
    int through =
        binding_for(g_ascii_strcasecmp(given->emit, "c++") == 0 ? "cxx" : given->emit, run, error);
    const char *number = through < 0 ? NULL : default_device(given, error);
    g_autofree char *program =
        number ? emit_text((binding_id)through, number, call, run, error) : NULL;
    return program && (fputs(program, stdout) >= 0 || errno == EPIPE ||
                       fail(error, "cannot write to standard output: %s", g_strerror(errno)));
}
