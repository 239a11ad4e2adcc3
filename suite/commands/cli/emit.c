#include "emit.h"

#include "case_text.h"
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

char *emit_text(binding_id through, const char *device_number, const blas_case *call,
                const device_run *run, GError **error) {
    const emulated_device *as = run ? run->settings.as_device : NULL;
    blas_case anywhere = as ? device_parameters_written_into(run->parameters, *call) : *call;
    g_autofree char *text = case_format(&anywhere), *program = NULL, *reason = NULL;
    const char *arguments[] = {workspace_installed("reproducer" SYSTEM_PROGRAM_SUFFIX),
                               bindings[through]->name,
                               device_number,
                               text,
                               as && identity_is_preprocessed(&as->who) ? "preprocessed" : NULL,
                               NULL};
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &program,
                      &reason, &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&program);
    fail_with(error, "cannot emit a program: %s", *reason ? reason : "the generator died");
    return NULL;
}

bool emit_program(const options *given, const blas_case *call, const device_run *run,
                  GError **error) {
    const char *languages[BINDING_COUNT + 1] = {0};
    FOR_EACH_BINDING (id)
        languages[id] = bindings[id]->language;
    const char *wanted = g_ascii_strcasecmp(given->emit, "c++") == 0 ? "cxx" : given->emit;
    int through = names_choose("language", languages, wanted, error);
    const char *number = through < 0 ? NULL : default_device(given, error);
    g_autofree char *program =
        number ? emit_text((binding_id)through, number, call, run, error) : NULL;
    return program && (fputs(program, stdout) >= 0 || errno == EPIPE ||
                       fail(error, "cannot write to standard output: %s", g_strerror(errno)));
}
