#include "interrupt.h"

#include "signals.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

static atomic_bool requested;
static int descriptor = -1;
static const int changed[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
static struct sigaction inherited[sizeof changed / sizeof *changed];

static void on_signal(int number) {
    (void)number;
    requested = true;
    eventfd_write(descriptor, 1);
}

/* Otherwise the next file to be opened would receive what is printed. */
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

void signals_restore(void) {
    for (size_t i = 0; i < sizeof changed / sizeof *changed; i++)
        sigaction(changed[i], &inherited[i], NULL);
}

void interrupt_install(void) {
    for (size_t i = 0; i < sizeof changed / sizeof *changed; i++)
        sigaction(changed[i], NULL, &inherited[i]);
    occupy_closed_streams();
    /* A parent that ignores SIGCHLD passes that on, and then no worker's crash has a status. */
    signal(SIGCHLD, SIG_DFL);
    descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction stop = {.sa_handler = on_signal, .sa_flags = SA_RESTART},
                     ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &stop, NULL);
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool interrupt_requested(void) {
    return requested;
}

int signals_descriptor(void) {
    return descriptor;
}
