/* What the agent's files share. The dynamic loader runs the agent as an auditor (LD_AUDIT), in a
   namespace with a C library of its own. During a call it allocates nothing and takes no lock, and
   it keeps no descriptor open, so that threads, `fork` and signals work as they do without it. */
#pragma once

#include "agent_protocol.h"

#include <CL/cl.h>

/* Those from INTEGER_THUNKS on are for functions that return a float or a double. */
enum { INTEGER_THUNKS = 1536, THUNK_COUNT = 1792 };

typedef enum {
    HOOK_ROUTINE,
    HOOK_HOST_ROUTINE,
    HOOK_OVERRIDE,
    HOOK_CXX_OVERRIDE,
    HOOK_UNREADABLE_OVERRIDE,
    HOOK_OTHER_FUNCTION,
    HOOK_OPENCL,
    HOOK_C_LIBRARY
} hook_kind;

/* The registers and the stack in which a function got its arguments. */
typedef struct call_frame call_frame;

typedef struct hook hook;
typedef intptr_t hook_handler(const hook *which, const call_frame *frame);

/* What the thunk of the same position stands for. */
struct hook {
    uintptr_t real;
    uintptr_t owner; /* the loaded object; 0 if the thunk is free */
    hook_kind kind;
    hook_handler *handle; /* unless it is CLBlast's */
    uint32_t function, library;
    bool returns_real; /* its bits then travel as an integer */
};

/* A function of OpenCL or of the C library. A list ends in a row without a name. */
typedef struct {
    const char *name;
    hook_handler *handle;
} named_handler;

extern hook agent_hooks[THUNK_COUNT];
extern call_table *agent_table;

/* The outermost call of CLBlast in one thread. */
typedef struct {
    const hook *which;
    const call_frame *frame;
    const watched_function *called;
    seen_call call;
    shape_slot *slot;
    running_call *running;
    capture_plan plan;
    /* For a call on the host: the operand that is no array, as a returned sum; and the device. */
    unsigned char held[16];
    seen_device device;
    bool first_launch;
    /* Until the library returned, and the part of that for building programs. */
    double host_seconds, build_seconds;
    /* Of a check, what the device would have taken anyway: for earlier work, and for the call. */
    double waited_seconds, own_seconds;
} live_call;

/* thunks.c */

uintptr_t thunk_address(size_t position);
intptr_t frame_forward(const call_frame *self, const hook *to);
intptr_t frame_forward_with(const call_frame *self, const hook *to, size_t position,
                            uint64_t value);
uint64_t frame_integer(const call_frame *self, size_t position);
const void *frame_vector(const call_frame *self, size_t position);
void frame_decode(const call_frame *self, const watched_function *called, seen_call *call);

/* dispatch.c */

/* Every thunk ends here. */
intptr_t agent_dispatch(const hook *which, const call_frame *frame);

/* This thread's, or NULL. */
live_call *agent_current(void);

/* That call is being left without a return. */
void agent_unwound(bool by_exception);

/* unwinding.c: forwards the current call, and sees to agent_unwound. */
intptr_t unwinding_forward(const live_call *call);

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

double agent_seconds(void);

static inline void *agent_pointer(uint64_t value) {
    return (void *)(uintptr_t)value; // NOLINT(performance-no-int-to-ptr)
}

static inline bool agent_is_buffer(uint8_t kind) {
    return kind == PASSED_INPUT || kind == PASSED_OUTPUT;
}

/* Files past the end of a file_list share its last place. */
static inline uint32_t agent_file(uint32_t position) {
    return position < AGENT_FILES ? position : AGENT_FILES - 1;
}

/* disguising.c: --as-device. */

extern const named_handler disguising_handlers[];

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

/* A handle that is none crashes here as it would in CLBlast, and the table then says which it is.
 */
void reading_try_handles(const live_call *call);

void reading_device(cl_device_id device, size_t part_size, seen_device *seen);

/* Fills in what the message says about the queue, the buffers and the device. */
void reading_describe(const watched_function *called, agent_message *message);

bool reading_is_in_order(cl_command_queue queue);

/* Waits for what the queue holds. False if that may be waiting for the program. */
bool reading_drain(cl_command_queue queue, bool after_call);

typedef enum { READ_DONE, READ_FAILED, READ_PENDING } read_result;

/* After READ_PENDING the driver may still write to the file. */
read_result reading_operands(const watched_function *called, const seen_call *call,
                             const capture_plan *plan, unsigned char *file, bool after_call);

/* arrays.c: calls on the host. */

extern const named_handler arrays_handlers[];

void arrays_decode(live_call *self);
void arrays_describe(const live_call *self, agent_message *message);
void arrays_keep_result(live_call *self, intptr_t returned);

/* Writes the message and the operands to the capture's file. False if one is not there. */
bool arrays_capture(const live_call *self, const agent_message *message, int file, bool after_call);

/* telling.c: messages to `watch`. If that is gone, each fails, and the program goes on. */

agent_message telling_about(message_type type, const live_call *call);
capture_plan telling_send(agent_message *message);
void telling_refusal(const live_call *call, int status);
void telling_override(const live_call *call, int status);

/* checking.c */

/* Makes the call, and has it checked if that is possible. */
intptr_t checking_call(live_call *call);

/* For a call that will not return. */
void checking_abandon(const live_call *call);

/* calls.c */

/* Counts a call of a routine, and makes it. */
intptr_t calls_watch(live_call *self);
intptr_t calls_forward(live_call *self);
void calls_note_refusal(const live_call *self, int status);

/* The status in what the function returned. */
int calls_status(const live_call *self, intptr_t returned);

/* Whether something that is done for the `count`th time, from 0, is worth its cost now. */
bool calls_is_due(uint64_t count, double now);

/* Puts off what is not among the first, by a multiple of the time that has just been spent. */
void calls_pause_after(double cost);

/* running.c: the calls that have not returned, in all processes and threads. */

void running_begin(live_call *call, uint32_t slot);
void running_end(live_call *call);

void running_forget_process(void);

/* ordering.c: whether the program waits for a call before it uses its buffers. */

extern const named_handler ordering_handlers[];

/* For any function whose name begins with clEnqueue. */
hook ordering_hook_of_command(const char *name);

void ordering_before(const live_call *call);
void ordering_after(const live_call *call);

/* Whether the program has made a queue through a hooked library, and not, say, a static loader. */
extern atomic_bool agent_sees_commands;

/* How many user events the program has made, and how many it has set. */
extern _Atomic uint64_t agent_events_made, agent_events_set;

static inline bool agent_has_user_event(void) {
    return agent_events_made != agent_events_set;
}

/* compiling.c: the part of a call's time that later calls will not take. */
extern const named_handler compiling_handlers[];

/* starting.c: the time before the program's first instruction. */

struct link_map;
void starting_begin(void);
void starting_seek(const char *library);

/* If the library's thread-local variables would not fit, the process starts anew. */
void starting_load(const struct link_map *map, size_t tls_bytes);

void starting_finish(void);
void starting_forget(void);

/* ending.c: the end of a process. */

extern const named_handler ending_handlers[];

/* This process ends in order, or has become another program. */
void ending_note(void);

/* A library of OpenCL lies at these addresses. */
void ending_note_opencl(const char *path, uintptr_t start, uintptr_t end);
