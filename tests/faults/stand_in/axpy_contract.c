/* Faults of SAXPY that are not arithmetic: arguments, events, devices, threads and resources. */
#include "stand_in.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

static CLBlastStatusCode accepts_zero_size(axpy call) {
    return call.n == 0 ? CLBlastSuccess : axpy_right(call);
}

/* It tells that the worker holds a turn at its device. */
static CLBlastStatusCode refuses_in_a_turn(axpy call) {
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "turns-0-0-0", NULL);
    int file = open(path, O_RDONLY);
    bool held = file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0;
    if (file >= 0)
        close(file);
    return held ? CLBlastInvalidValue : axpy_right(call);
}

static bool wraps(axpy call) {
    return call.x_offset == SIZE_MAX || call.y_offset == SIZE_MAX;
}

/* No fault: it has the checks that CLBlast's releases lack. The next three each drop one. */
static CLBlastStatusCode checks_everything(axpy call) {
    return !call.queue || wraps(call) || call.n == SIZE_MAX ? CLBlastInvalidValue
                                                            : axpy_right(call);
}

static CLBlastStatusCode accepts_null_queue_pointer(axpy call) {
    return call.queue ? checks_everything(call) : CLBlastSuccess;
}

static CLBlastStatusCode accepts_wrapping_offset(axpy call) {
    return wraps(call) ? CLBlastSuccess : checks_everything(call);
}

static CLBlastStatusCode accepts_negative_size(axpy call) {
    return call.n == SIZE_MAX ? CLBlastSuccess : checks_everything(call);
}

static CLBlastStatusCode blames_x_for_y(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    return status == CLBlastInsufficientMemoryY ? CLBlastInsufficientMemoryX : status;
}

static CLBlastStatusCode blames_value_for_queue(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    return status == CLBlastInvalidCommandQueue ? CLBlastInvalidValue : status;
}

static CLBlastStatusCode computes_what_fits(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    if (status == CLBlastInsufficientMemoryY)
        axpy_wrong_if(true, call);
    return status;
}

static CLBlastStatusCode wants_a_spare_element(axpy call) {
    size_t bytes = 0;
    clGetMemObjectInfo(call.y, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    bool tight = bytes == (call.y_offset + (call.n - 1) * call.y_inc + 1) * sizeof(float);
    return tight ? CLBlastInsufficientMemoryY : axpy_right(call);
}

static CLBlastStatusCode offsets_from_parent(axpy call) {
    call.x = parent_of(call.x);
    return axpy_right(call);
}

static CLBlastStatusCode event_unset(axpy call) {
    call.event = NULL;
    return axpy_right(call);
}

static CLBlastStatusCode event_of_earlier_command(axpy call) {
    clEnqueueMarkerWithWaitList(*call.queue, 0, NULL, call.event);
    return event_unset(call);
}

static CLBlastStatusCode event_already_complete(axpy call) {
    if (call.event) {
        *call.event = clCreateUserEvent(context_of(*call.queue), NULL);
        clSetUserEventStatus(*call.event, CL_COMPLETE);
    }
    return event_unset(call);
}

/* Waiting opens the held queue, so that only the event's origin can give it away. */
static CLBlastStatusCode event_complete_after_waiting(axpy call) {
    clFinish(*call.queue);
    return event_already_complete(call);
}

static CLBlastStatusCode event_retained(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    if (call.event)
        clRetainEvent(*call.event);
    return status;
}

static CLBlastStatusCode event_made_unasked(axpy call) {
    cl_event own = NULL;
    call.event = call.event ? call.event : &own;
    return axpy_right(call);
}

static CLBlastStatusCode keeps_first_queue(axpy call) {
    static cl_command_queue first;
    first = first ? first : *call.queue;
    call.queue = &first;
    return axpy_right(call);
}

/* A thread other than the main one stays until a second has entered, so that the fault shows
   exactly when calls can overlap, however busy the machine is. */
static CLBlastStatusCode when_calls_overlap(axpy call) {
    static GMutex lock;
    static GCond entered;
    static int callers;
    if (gettid() == getpid())
        return axpy_right(call);
    g_mutex_lock(&lock);
    bool first = ++callers == 1;
    g_cond_broadcast(&entered);
    gint64 deadline = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND;
    while (callers == 1 && g_cond_wait_until(&entered, &lock, deadline))
        continue;
    bool overlapped = first && callers > 1;
    g_mutex_unlock(&lock);
    return axpy_wrong_if(overlapped, call);
}

static CLBlastStatusCode cache_never_keeps(axpy call) {
    REAL(CLBlastClearCache)();
    return axpy_right(call);
}

static CLBlastStatusCode only_in_first_context(axpy call) {
    return in_first_context(*call.queue) ? axpy_right(call) : CLBlastInvalidProgramExecutable;
}

static axpy latest_call;
static cl_event latest_end;

static CLBlastStatusCode repeated_if_cleared_in_flight(axpy call) {
    CLBlastStatusCode status = axpy_right(call);
    latest_call = call;
    REAL(clEnqueueMarkerWithWaitList)(*call.queue, 0, NULL, &latest_end);
    return status;
}

void repeat_axpy_in_flight(void) {
    cl_int state = CL_COMPLETE;
    if (latest_end)
        clGetEventInfo(latest_end, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    if (state != CL_COMPLETE)
        axpy_right(latest_call);
}

static CLBlastStatusCode ignores_build_options(axpy call) {
    g_unsetenv("CLBLAST_BUILD_OPTIONS");
    return axpy_right(call);
}

static CLBlastStatusCode feigns_lack_of_memory(axpy call) {
    return overridden_work_per_thread() ? CLBlastInvalidLocalMemUsage : axpy_right(call);
}

static CLBlastStatusCode leaks_buffer(axpy call) {
    clCreateBuffer(context_of(*call.queue), CL_MEM_READ_WRITE, 1, NULL, NULL);
    return axpy_right(call);
}

static CLBlastStatusCode leaks_host_memory(axpy call) {
    static void *volatile latest;
    latest = malloc(200);
    return latest ? axpy_right(call) : CLBlastOpenCLOutOfHostMemory;
}

static bool is_now_and_then(void) {
    enum { PERIOD = 701 };
    static int calls;
    return g_atomic_int_add(&calls, 1) % PERIOD == PERIOD - 1;
}

static CLBlastStatusCode refuses_now_and_then(axpy call) {
    return is_now_and_then() ? CLBlastOpenCLOutOfHostMemory : axpy_right(call);
}

static CLBlastStatusCode wrong_now_and_then(axpy call) {
    return axpy_wrong_if(is_now_and_then(), call);
}

const axpy_fault contract_faults[] = {
    {"refuses_now_and_then", refuses_now_and_then},
    {"wrong_now_and_then", wrong_now_and_then},
    {"accepts_zero_size", accepts_zero_size},
    {"refuses_in_a_turn", refuses_in_a_turn},
    {"checks_everything", checks_everything},
    {"accepts_null_queue_pointer", accepts_null_queue_pointer},
    {"accepts_wrapping_offset", accepts_wrapping_offset},
    {"accepts_negative_size", accepts_negative_size},
    {"blames_x_for_y", blames_x_for_y},
    {"blames_value_for_queue", blames_value_for_queue},
    {"computes_what_fits", computes_what_fits},
    {"wants_a_spare_element", wants_a_spare_element},
    {"offsets_from_parent", offsets_from_parent},
    {"event_unset", event_unset},
    {"event_of_earlier_command", event_of_earlier_command},
    {"event_already_complete", event_already_complete},
    {"event_complete_after_waiting", event_complete_after_waiting},
    {"event_retained", event_retained},
    {"event_made_unasked", event_made_unasked},
    {"keeps_first_queue", keeps_first_queue},
    {"when_calls_overlap", when_calls_overlap},
    {"cache_never_keeps", cache_never_keeps},
    {"only_in_first_context", only_in_first_context},
    {"repeated_if_cleared_in_flight", repeated_if_cleared_in_flight},
    {"ignores_build_options", ignores_build_options},
    {"feigns_lack_of_memory", feigns_lack_of_memory},
    {"leaks_buffer", leaks_buffer},
    {"leaks_host_memory", leaks_host_memory},
    {NULL},
};
