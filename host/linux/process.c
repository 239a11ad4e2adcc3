#include "process.h"

#include <execinfo.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MOST_FRAMES = 10 };

char **process_begin(char **arguments) {
    return arguments;
}

shell_kind process_shell(void) {
    return SHELL_POSIX;
}

const char *process_name(void) {
    return program_invocation_name;
}

/* A JVM and a driver's compiler pass on the signals that they do not handle. */
static void show_stack(int number) {
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES);
    /* The first two are this handler and the kernel's return from it. */
    backtrace_symbols_fd(frames + 2, count - 2, STDERR_FILENO);
    signal(number, SIG_DFL);
    raise(number);
}

void process_show_crashes(void) {
    /* The first call loads the unwinder, which a handler must not do. */
    void *frame = NULL;
    backtrace(&frame, 1);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = show_stack}, NULL);
}

void process_keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

void process_avoid_huge_pages(void) {
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

void process_favour_throughput(void) {
    if (sched_getscheduler(0) == SCHED_OTHER)
        sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

long process_heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}
