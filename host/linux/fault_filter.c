/* The JVM installs a handler for SIGSEGV when it starts, and a driver's LLVM does so in the middle
   of some call, whenever it first compiles. LLVM's is reset on entry, so that a second thread's
   fault would end the process. The worker therefore exports `sigaction`, and keeps the handlers
   that others install behind its own. */
#include "fault_filter.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <signal.h>

static _Atomic(fault_filter *) filter;

/* What the rest of the process believes to be installed. */
static struct sigaction behind;

/* The first call comes before any handler exists, so no handler runs dlsym. */
static int real_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    static _Atomic(__typeof__(&sigaction)) next;
    if (!next)
        next = G_GNUC_EXTENSION(__typeof__(&sigaction)) dlsym(RTLD_NEXT, "sigaction");
    return next(number, action, old);
}

static void pass_on(int number, siginfo_t *details, void *context) {
    struct sigaction action = behind;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        real_sigaction(number, &action, NULL);
        raise(number);
        return;
    }
    if ((unsigned)action.sa_flags & SA_RESETHAND)
        behind = (struct sigaction){.sa_handler = SIG_DFL};
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, details, context);
    else
        action.sa_handler(number);
}

static void on_fault(int number, siginfo_t *details, void *context) {
    int saved = errno;
    /* A signal that was sent has no address. */
    bool taken = details->si_code > 0 && filter(details->si_addr);
    errno = saved;
    if (!taken)
        pass_on(number, details, context);
}

/* Our handler runs with the mask and on the stack that the one behind it asks for. */
static int put_behind(struct sigaction action) {
    behind = action;
    action.sa_sigaction = on_fault;
    action.sa_flags = (action.sa_flags & (SA_ONSTACK | SA_NODEFER | SA_RESTART)) | SA_SIGINFO;
    return real_sigaction(SIGSEGV, &action, NULL);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    if (number != SIGSEGV || !filter)
        return real_sigaction(number, action, old);
    struct sigaction before = behind;
    int status = action ? put_behind(*action) : 0;
    if (old)
        *old = before;
    return status;
}

void fault_filter_install(fault_filter *first) {
    static GMutex lock;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (filter)
        return;
    real_sigaction(SIGSEGV, NULL, &behind);
    filter = first;
    put_behind(behind);
}
