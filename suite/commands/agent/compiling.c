/* Times CLBlast's building of programs, and notices its first launch of each kernel. */
#include "agent.h"

enum { MOST_KERNELS = 4096 };

static intptr_t build(const hook *which, const call_frame *frame) {
    double start = agent_seconds();
    intptr_t result = frame_forward(frame, which);
    if (agent_current())
        agent_current()->build_seconds += agent_seconds() - start;
    return result;
}

/* A name stands for other code in each function and library. */
static bool is_new(const seen_call *call, const char *kernel) {
    static _Atomic uint64_t known[MOST_KERNELS];
    uint64_t key = (uint64_t)call->library << 32 | call->function;
    for (const char *each = kernel; *each; each++)
        key = (key * UINT64_C(0x9E3779B97F4A7C15) + (uint8_t)*each) | UINT64_C(1) << 63;
    for (uint64_t probe = 0; probe < MOST_KERNELS; probe++) {
        _Atomic uint64_t *place = &known[((key >> 32) + probe) % MOST_KERNELS];
        uint64_t found = *place;
        if (!found && atomic_compare_exchange_strong(place, &found, key))
            return true;
        if (found == key)
            break;
    }
    return false;
}

/* CLBlast makes a kernel object for each launch. */
static intptr_t new_kernel(const hook *which, const call_frame *frame) {
    enum { NAME = 1 };
    intptr_t kernel = frame_forward(frame, which);
    live_call *call = agent_current();
    if (kernel && call && is_new(&call->call, agent_pointer(frame_integer(frame, NAME))))
        call->first_launch = true;
    return kernel;
}

/* PoCL compiles when it is asked for a program's binary. */
const named_handler compiling_handlers[] = {{"clBuildProgram", build},
                                            {"clCreateProgramWithBinary", build},
                                            {"clGetProgramInfo", build},
                                            {"clCreateKernel", new_kernel},
                                            {0}};
