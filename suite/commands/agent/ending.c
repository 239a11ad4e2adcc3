/* Notes that a process ends in order, and keeps one driver from crashing then. */
#include "agent.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static uintptr_t oclgrind_start, oclgrind_end;

void ending_note(void) {
    running_forget_process();
    starting_forget();
}

void ending_note_opencl(const char *path, uintptr_t start, uintptr_t end) {
    if (strstr(path, "liboclgrind-rt")) {
        oclgrind_start = start;
        oclgrind_end = end;
    }
}

static intptr_t leave(const hook *which, const call_frame *frame) {
    ending_note();
    return frame_forward(frame, which);
}

/* Oclgrind writes to a thread-local object that `exit` has destroyed: the known defect
   oclgrind-exit. Whether that crashes depends on the heap's layout, which any auditor changes. So
   the main thread's objects of that library are never destroyed. */
static intptr_t destroy_with_thread(const hook *which, const call_frame *frame) {
    enum { OWNER = 2 };
    uintptr_t owner = frame_integer(frame, OWNER);
    return owner >= oclgrind_start && owner < oclgrind_end && syscall(SYS_gettid) == getpid()
               ? 0
               : frame_forward(frame, which);
}

/* `exit` ends by closing the C library. The first three are the orderly ways that do not. */
const named_handler ending_handlers[] = {{"_exit", leave},
                                         {"_Exit", leave},
                                         {"quick_exit", leave},
                                         {"__cxa_thread_atexit_impl", destroy_with_thread},
                                         {0}};
