#include "no_start.h"

#include "files.h"
#include "host_library.h"

#include <string.h>

/* The loader's own first error, in a mode that runs nothing. It stops at a missing library unless
   it is `tracing`, and only then does it look for every symbol. */
static char *complaint_about(const seen_start *process, bool tracing) {
    const char *const variables[][2] = {{"LD_LIBRARY_PATH", process->library_path},
                                        {"LD_TRACE_LOADED_OBJECTS", "1"},
                                        {"LD_BIND_NOW", "1"},
                                        {"LD_WARN", "1"}};
    g_auto(GStrv) environment = g_get_environ();
    for (size_t i = 0; i < (tracing ? G_N_ELEMENTS(variables) : 1); i++)
        environment = g_environ_setenv(environment, variables[i][0], variables[i][1], true);
    const char *listing[] = {process->loader, "--list", process->program, NULL},
               *traced[] = {process->loader, process->program, NULL},
               **command = tracing ? traced : listing;
    g_autofree char *printed = NULL;
    if (!g_spawn_sync(NULL, (char **)command, environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                      NULL, &printed, NULL, NULL))
        return NULL;
    g_auto(GStrv) lines = names_split(printed, "\n");
    for (char **line = lines; *line; line++)
        if (!strstr(*line, "no version information") && !strstr(*line, "cannot be preloaded"))
            return g_strdelimit(g_strdup(*line), "\t", ' ');
    return NULL;
}

static void append_copy(GString *text, const char *needed) {
    const char *name = files_name(needed), *copy = host_library_find(name, NULL, NULL);
    if (!copy && !(copy = host_library_neighbour(name)))
        g_string_append_printf(text,
                               ". No copy of %s is installed; if you have one, put its folder into "
                               "LD_LIBRARY_PATH",
                               name);
    else if (name != needed)
        g_string_append_printf(text,
                               ". The program names it by that path, so the loader looks nowhere "
                               "else. A copy is installed as %s: link the program with that",
                               copy);
    else
        g_string_append_printf(text, ". A copy is installed as %s: link the program with that",
                               copy);
}

char *no_start_reason(const call_table *table, bool lazily) {
    for (const seen_start *each = table->starts; each < table->starts + AGENT_STARTS; each++) {
        g_autofree char *complaint = each->process && (lazily || !each->loaded)
                                         ? complaint_about(each, !*each->sought)
                                         : NULL;
        if (!complaint)
            continue;
        GString *text = g_string_new(NULL);
        g_string_printf(text, "the dynamic loader could not %s the program: \"%s\"",
                        each->loaded ? "link" : "start", complaint);
        if (*each->sought && strstr(complaint, each->sought))
            append_copy(text, each->sought);
        else if (table->libraries.count)
            g_string_append_printf(text, ". Its CLBlast is %s", table->libraries.paths[0]);
        return g_string_free(text, false);
    }
    return NULL;
}
