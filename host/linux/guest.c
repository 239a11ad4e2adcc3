#include "guest.h"

#include "signals.h"
#include "spawned.h"

#include <signal.h>
#include <sys/wait.h>

static const int forwarded[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
static struct sigaction own_actions[G_N_ELEMENTS(forwarded)];
static GPid guest;

/* What a terminal sends has reached the guest already. */
static void forward(int number, siginfo_t *details, G_GNUC_UNUSED void *context) {
    if (details->si_code <= 0 && details->si_pid != guest)
        kill(guest, number);
}

static void prepare(G_GNUC_UNUSED void *unused) {
    signals_restore();
}

bool guest_start(char **arguments, char **environment, GError **error) {
    if (!g_spawn_async(NULL, arguments, environment,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                           G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CHILD_INHERITS_STDIN,
                       prepare, NULL, &guest, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(forwarded); i++)
        sigaction(forwarded[i],
                  &(struct sigaction){.sa_sigaction = forward, .sa_flags = SA_SIGINFO | SA_RESTART},
                  &own_actions[i]);
    return true;
}

bool guest_has_ended(char **failure) {
    int status = 0;
    if (waitpid(guest, &status, WNOHANG) == 0)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(forwarded); i++)
        sigaction(forwarded[i], &own_actions[i], NULL);
    *failure = status ? spawned_describe_status(status) : NULL;
    return true;
}
