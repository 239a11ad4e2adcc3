#include "guest.h"

#include "folder.h"
#include "helpers.h"
#include "relay.h"
#include "signals.h"
#include "spawned.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOADER_STATUS = 127 };

static GPid guest;

static void prepare(void *mask) {
    signals_restore();
    sigprocmask(SIG_SETMASK, mask, NULL);
}

bool guest_start(char **arguments, char **environment, GError **error) {
    /* Orphans then come to this process, and stay in sight. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t all, mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    bool started = relay_prepare(error) &&
                   g_spawn_async(NULL, arguments, environment,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                     G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CHILD_INHERITS_STDIN,
                                 prepare, &mask, &guest, error);
    if (started)
        relay_start(guest);
    else
        relay_stop();
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return started;
}

bool guest_has_ended(guest_end *end) {
    int status = 0;
    if (waitpid(guest, &status, WNOHANG) == 0)
        return false;
    relay_stop();
    bool crashed = WIFSIGNALED(status) && relay_is_fault(WTERMSIG(status));
    *end = (guest_end){.failure = status ? interned(spawned_describe_status(status)) : NULL,
                       .crashed = crashed,
                       .from_outside = WIFSIGNALED(status) && !crashed,
                       .as_loader_does = WIFEXITED(status) && WEXITSTATUS(status) == LOADER_STATUS};
    return true;
}

GPid guest_process(void) {
    return guest;
}

static void add_children(GArray *all, GPid parent) {
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", parent);
    g_auto(GStrv) threads = folder_list(folder, NULL);
    for (char **thread = threads; thread && *thread; thread++) {
        g_autofree char *path = g_build_filename(*thread, "children", NULL), *text = NULL;
        g_auto(GStrv) numbers =
            names_split(g_file_get_contents(path, &text, NULL, NULL) ? text : "", " \n");
        for (char **number = numbers; *number; number++)
            g_array_append_vals(all, &(GPid){(GPid)g_ascii_strtoll(*number, NULL, 10)}, 1);
    }
}

GArray *guest_descendants(void) {
    GArray *all = g_array_new(false, false, sizeof(GPid));
    add_children(all, getpid());
    /* An orphan that has ended is waited for here, as init would have done. */
    for (guint i = all->len; i-- > 0;) {
        GPid each = g_array_index(all, GPid, i);
        if (helpers_have(each) || (each != guest && waitpid(each, NULL, WNOHANG) != 0))
            g_array_remove_index_fast(all, i);
    }
    for (guint i = 0; i < all->len; i++)
        add_children(all, g_array_index(all, GPid, i));
    return all;
}
