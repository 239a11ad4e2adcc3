#include "tool.h"

#include "text_file.h"
#include "workspace.h"

#include <string.h>

tool_result tool_run(const examination *self, const char *const *command,
                     const char *const *settings) {
    g_auto(GStrv) words = g_strdupv((char **)command), environment = g_get_environ();
    char *program = g_find_program_in_path(command[0]);
    if (!program)
        return (tool_result){.printed = "", .problem = phrase("%s is not installed", command[0])};
    g_free(words[0]);
    words[0] = program;
    environment = g_environ_setenv(environment, "TMPDIR", workspace_temporary(NULL), true);
    for (; settings && *settings; settings++) {
        g_auto(GStrv) halves = g_strsplit(*settings, "=", 2);
        environment = g_environ_setenv(environment, halves[0], halves[1], true);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(child) process = child_start(words, environment, &error);
    if (!process)
        return (tool_result){.printed = "", .problem = g_intern_string(error->message)};
    bool ended = child_finish(process, self->compile_timeout) == CHILD_ENDED;
    tool_result result = {true, g_intern_string(child_output(process))};
    g_autofree char *excerpt = worker_process_excerpt(result.printed),
                    *end = child_describe_end(process);
    if (!ended || child_status(process) != 0)
        result.problem = phrase("%s %s%s", command[0], ended ? end : "hung", excerpt);
    return result;
}

/* If it cannot be written, the tool that reads it says so. */
const char *tool_file(const char *name, const char *text) {
    const char *path = interned(g_build_filename(workspace_temporary(NULL), name, NULL));
    if (text)
        text_file_write(path, text, strlen(text), NULL);
    return path;
}
