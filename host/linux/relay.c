/* A signal for the process group reaches the guest by itself, and one for this process does not.
   Their details are the same. So a third member of the group, the witness, blocks every signal, and
   tells whether one has come to it too. */
#include "relay.h"

#include "helpers.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A service manager or a batch system signals a job's processes one by one. */
enum { GRACE_NANOSECONDS = 20 * 1000 * 1000 };

static GPid target, witness;
static int line = -1;
static struct sigaction own_actions[NSIG];
static bool taken[NSIG];

bool relay_is_fault(int number) {
    return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
           number == SIGABRT || number == SIGTRAP || number == SIGSYS;
}

static sigset_t only(int number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    return set;
}

static bool take_pending(int number, long nanoseconds) {
    sigset_t set = only(number);
    int got = 0;
    do
        got = sigtimedwait(&set, NULL, &(struct timespec){.tv_nsec = nanoseconds});
    while (got < 0 && errno == EINTR);
    return got == number;
}

/* It drops this program's name, so that a signal that is sent by name does not come to it. */
static _Noreturn void bear_witness(int asked, size_t command_length) {
    prctl(PR_SET_NAME, "signal-witness");
    memset(program_invocation_name, 0, command_length);
    for (int number = 0; recv(asked, &number, sizeof number, 0) == sizeof number;)
        send(asked, &(bool){take_pending(number, GRACE_NANOSECONDS)}, sizeof(bool), MSG_NOSIGNAL);
    _exit(0);
}

bool relay_prepare(GError **error) {
    g_autofree char *command = NULL;
    gsize length = 0;
    g_file_get_contents("/proc/self/cmdline", &command, &length, NULL);
    if (!command || !g_str_equal(command, program_invocation_name))
        length = 0;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, "cannot open a local socket: %s", g_strerror(errno));
    line = ends[0];
    witness = fork();
    if (witness == 0) {
        close(line);
        bear_witness(ends[1], length);
    }
    if (witness < 0)
        fail_with(error, "cannot start a process: %s", g_strerror(errno));
    else
        helpers_add(witness);
    close(ends[1]);
    return witness > 0;
}

static bool was_for_group(int number) {
    bool seen = false;
    return send(line, &number, sizeof number, MSG_NOSIGNAL) == sizeof number &&
           recv(line, &seen, sizeof seen, 0) == sizeof seen && seen;
}

/* SIGSTOP for the group has stopped it, and SIGCONT may have come for this process alone. */
static void wake_witness(void) {
    siginfo_t state = {0};
    if (waitid(P_PID, (id_t)witness, &state, WSTOPPED | WNOHANG) == 0 && state.si_pid &&
        kill(witness, SIGCONT) == 0)
        was_for_group(SIGCONT);
}

static void pass_on(int number, const siginfo_t *details) {
    wake_witness();
    if (was_for_group(number)) {
        /* Two that are pending at once are one, also in the witness. */
        while (number < SIGRTMIN && take_pending(number, 0))
            was_for_group(number);
        /* A guest that makes a group of its own would have led this one. */
        if (getpgrp() == getpid() && getpgid(target) == target)
            kill(-target, number);
    } else if (details->si_code == SI_QUEUE) {
        sigqueue(target, number, details->si_value);
    } else if (details->si_pid != target) {
        kill(target, number);
    }
}

/* Does what the signal would do without the relay. */
static void suffer(int number) {
    struct sigaction relaying;
    sigset_t set = only(number);
    sigaction(number, &own_actions[number], &relaying);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    sigaction(number, &relaying, NULL);
}

/* This process stops with the guest, since it is the one that a shell waits for. */
static void on_signal(int number, siginfo_t *details, G_GNUC_UNUSED void *context) {
    int cause = errno;
    bool is_own = details->si_code > 0 ? relay_is_fault(number) : details->si_pid == getpid();
    if (!is_own)
        pass_on(number, details);
    if (is_own || number == SIGTSTP || number == SIGTTIN || number == SIGTTOU)
        suffer(number);
    errno = cause;
}

void relay_start(GPid guest) {
    target = guest;
    struct sigaction relaying = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&relaying.sa_mask);
    for (int number = 1; number < NSIG; number++)
        taken[number] =
            number != SIGCHLD && sigaction(number, &relaying, &own_actions[number]) == 0;
}

void relay_stop(void) {
    for (int number = 1; number < NSIG; number++)
        if (taken[number])
            taken[number] = sigaction(number, &own_actions[number], NULL) != 0;
    if (witness > 0) {
        kill(witness, SIGKILL);
        waitpid(witness, NULL, 0);
        helpers_remove(witness);
    }
    if (line >= 0)
        close(line);
    witness = 0;
    line = -1;
}
