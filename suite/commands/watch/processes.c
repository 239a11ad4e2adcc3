#include "processes.h"

#include "agent_protocol.h"
#include "guest.h"
#include "wording.h"
#include "workspace.h"

#include <string.h>

enum { PAUSE_MICROSECONDS = 20000, MOST_NAMES = 4 };

static char *read_about(GPid process, const char *what, gsize *length, GError **error) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, what);
    char *text = NULL;
    g_file_get_contents(path, &text, length, error);
    return text;
}

/* The loader maps the agent before any other library. */
static bool lacks_agent(GPid process) {
    g_autoptr(GError) error = NULL;
    g_autofree char *maps = read_about(process, "maps", NULL, &error);
    return maps ? strstr(maps, "/libc.") && !strstr(maps, "/agent.so")
                : error->code == G_FILE_ERROR_ACCES;
}

/* The environment is far cheaper to read. The maps are read twice, as they end early at an exit. */
static bool is_unentered(GPid process) {
    const char *agent = workspace_installed("agent.so");
    gsize length = 0;
    g_autofree char *environment = read_about(process, "environ", &length, NULL);
    bool has_agent = environment && memmem(environment, length, agent, strlen(agent)),
         has_table = environment &&
                     memmem(environment, length, AGENT_VARIABLE "=", strlen(AGENT_VARIABLE "="));
    if (has_agent)
        return !has_table;
    bool lacked = lacks_agent(process);
    return lacked && lacks_agent(process);
}

/* False if it has ended, though it may not have been waited for yet. */
static bool add_name(char **names, GPid process) {
    g_autofree char *status = read_about(process, "status", NULL, NULL),
                    *name = read_about(process, "comm", NULL, NULL);
    bool lives = status && !strstr(status, "\nState:\tZ") && name;
    if (lives)
        comma_list_add(names, g_strchomp(name));
    return lives;
}

void processes_look(processes *self) {
    if (g_get_monotonic_time() < self->next_look)
        return;
    g_autoptr(GArray) all = guest_descendants();
    for (guint i = 0; i < all->len; i++)
        if (is_unentered(g_array_index(all, GPid, i)))
            add_name(&self->unentered, g_array_index(all, GPid, i));
    self->next_look = g_get_monotonic_time() + PAUSE_MICROSECONDS;
}

static void add_unseen(suite_result *suite, const char *names, const char *why) {
    g_autofree char *prose = comma_list_in_prose(names, MOST_NAMES),
                    *phrase = g_strconcat("calls by ", prose, why, NULL);
    suite_add_property(suite, PROPERTY_UNSEEN, names ? phrase : NULL);
}

GArray *processes_report(processes *self, suite_result *suite) {
    g_autofree char *unentered = g_steal_pointer(&self->unentered), *outliving = NULL;
    GArray *all = guest_descendants();
    for (guint i = all->len; i-- > 0;)
        if (!add_name(&outliving, g_array_index(all, GPid, i)))
            g_array_remove_index_fast(all, i);
    add_unseen(suite, unentered, ", a child that ran with an environment or privileges of its own");
    add_unseen(suite, outliving, ", a child that outlives the program and goes on unwatched");
    return all;
}
