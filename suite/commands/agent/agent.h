/* What the agent's files share. The dynamic loader runs the agent as an auditor (LD_AUDIT), in a
   namespace with a C library of its own. During a call it allocates nothing and takes no lock, and
   it keeps no descriptor open, so that threads, `fork` and signals work as they do without it. */
#pragma once

#include "agent_protocol.h"

#include <CL/cl.h>

enum { THUNK_COUNT = 1024 };

typedef enum {
    HOOK_ROUTINE,
    HOOK_OVERRIDE,
    HOOK_CXX_OVERRIDE,
    HOOK_OTHER_FUNCTION,
    HOOK_NEW_EVENT,
    HOOK_SET_EVENT,
    HOOK_DISGUISED,
    HOOK_EXIT
} hook_kind;

/* What the thunk of the same position stands for. */
typedef struct {
    uintptr_t real;
    uintptr_t owner; /* the loaded object; 0 if the thunk is free */
    hook_kind kind;
    uint32_t function, library;
} hook;

extern hook agent_hooks[THUNK_COUNT];
extern call_table *agent_table;

/* The registers and the stack in which a function got its arguments. */
typedef struct call_frame call_frame;

uintptr_t thunk_address(size_t position);
intptr_t frame_forward(const call_frame *self, uintptr_t to);
intptr_t frame_forward_with(const call_frame *self, uintptr_t to, size_t position, uint64_t value);
uint64_t frame_integer(const call_frame *self, size_t position);
void frame_decode(const call_frame *self, const watched_function *called, seen_call *call);

/* Every thunk ends here. */
intptr_t agent_dispatch(const hook *which, const call_frame *frame);

// clang-format off
#define AGENT_OPENCL(ROW) \
    ROW(clEnqueueMarkerWithWaitList) ROW(clEnqueueReadBuffer) ROW(clFlush) ROW(clGetCommandQueueInfo) \
    ROW(clGetContextInfo) ROW(clGetDeviceIDs) ROW(clGetDeviceInfo) ROW(clGetEventInfo) \
    ROW(clGetMemObjectInfo) ROW(clGetPlatformIDs) ROW(clGetPlatformInfo) ROW(clReleaseEvent)
// clang-format on

#define AGENT_MEMBER(name) __typeof__(&name) name; // NOLINT(bugprone-macro-parentheses)
typedef struct {
    uintptr_t owner;
    AGENT_OPENCL(AGENT_MEMBER)
} opencl_functions;

/* Those of a loader that the program has; NULL if it has none. */
const opencl_functions *agent_opencl(void);

/* How many user events the program has made, and how many it has set. */
extern _Atomic uint64_t agent_events_made, agent_events_set;

double agent_seconds(void);

static inline void *agent_pointer(uint64_t value) {
    return (void *)(uintptr_t)value; // NOLINT(performance-no-int-to-ptr)
}

/* Files past the end of a file_list share its last place. */
static inline uint32_t agent_file(uint32_t position) {
    return position < AGENT_FILES ? position : AGENT_FILES - 1;
}

/* disguising.c: --as-device. */

/* The `function` of a HOOK_DISGUISED for OpenCL's function of that name, or -1 if it needs none. */
int disguising_function(const char *name);

/* `asker` is the library that makes the call, or NULL if the program does. */
intptr_t disguising_call(const hook *which, const call_frame *frame, seen_library *asker);

/* clGetDeviceInfo, as the program and CLBlast get it. */
cl_int disguising_query(device_query *real, cl_device_id device, cl_device_info which, size_t room,
                        void *value, size_t *size);

/* Those of all platforms that really have that type. Returns how many it has stored. */
size_t disguising_real_devices(cl_device_type type, cl_device_id *devices, size_t room);

/* overriding.c: --tuning. */

/* Returns once the library of that function has the table's overrides. Only a thread whose first
   call meets that of another waits. */
void overriding_ensure(const hook *which);

/* For a library that is loaded anew. */
void overriding_forget(uint32_t library);

/* reading.c: the program's OpenCL objects. */

cl_command_queue reading_queue(const watched_function *called, const seen_call *call);

/* Fills in what the message says about the queue, the buffers and the device. */
void reading_describe(const watched_function *called, agent_message *message);

bool reading_is_in_order(cl_command_queue queue);

/* Waits for what the queue holds. False if that may be waiting for the program. */
bool reading_drain(cl_command_queue queue, bool after_call);

typedef enum { READ_DONE, READ_FAILED, READ_PENDING } read_result;

/* After READ_PENDING the driver may still write to the file. */
read_result reading_operands(const watched_function *called, const seen_call *call,
                             const capture_plan *plan, unsigned char *file, bool after_call);

/* checking.c: talking to `watch`. */

/* Makes the call, and has it checked if that is possible. `host_seconds` gets the time until the
   library returned, and `own_seconds` that which the device would have been busy for anyway. */
intptr_t checking_call(const hook *which, const call_frame *frame, const seen_call *call,
                       shape_slot *slot, double *host_seconds, double *own_seconds);
void checking_tell_refusal(const seen_call *call, const shape_slot *slot, int status);
void checking_tell_override(const call_frame *frame);

/* calls.c: other processes and threads. */

/* This process ends in order, or has become another program. */
void calls_note_end(void);

/* A number that grows whenever a call starts that writes one of these buffers. `busy` is 0 unless
   such a call is running. */
uint64_t calls_writes(const seen_call *call, uint64_t *busy);

/* By how much the call itself makes it grow. */
uint64_t calls_own_writes(const seen_call *call);

/* Forwards the call, and counts it among those. */
intptr_t calls_forward(const hook *which, const call_frame *frame, const seen_call *call);
