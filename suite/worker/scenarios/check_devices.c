/* Does work run on the queue's device and context, whichever was used first? A kernel of another
   context or device cannot be launched on the queue, and the interposer sees any other queue. */
#include "library.h"
#include "scenario.h"

enum { MOST_QUEUES = 4 };

typedef struct {
    device_queue at[MOST_QUEUES];
    size_t count;
} queues;

static void queues_close(queues *self) {
    for (size_t i = 0; i < MOST_QUEUES; i++)
        queue_close(&self->at[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(queues, queues_close)

/* A queue on each device, all in one context or each in its own. */
static bool queues_open(queues *self, const cl_device_id *devices, size_t count, bool shared,
                        outcome *result) {
    self->count = MIN(count, MOST_QUEUES);
    cl_context context = shared ? opencl_context(devices, self->count, result) : NULL;
    bool opened = context || !shared;
    for (size_t i = 0; opened && i < self->count; i++)
        opened = queue_open(&self->at[i], devices[i], context, 0, result);
    if (context)
        clReleaseContext(context);
    return opened;
}

static void compute_on(const scenario_context *self, const queues *all, size_t position) {
    g_autofree char *name = opencl_device_text(all->at[position].device, CL_DEVICE_NAME);
    g_autofree char *label =
        g_strdup_printf("call %u, on device %zu of %zu (%s)", self->result->calls + 1, position + 1,
                        all->count, name);
    scenario_compute(self, &all->at[position], self->subject, label);
}

/* Twice round, so that each device is also used after every other. */
static void visit(const scenario_context *self, const cl_device_id *devices, size_t count,
                  bool shared, bool backward) {
    g_auto(queues) all = {0};
    if (!queues_open(&all, devices, count, shared, self->result))
        return;
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < all.count; i++)
            compute_on(self, &all, backward ? all.count - 1 - i : i);
}

static const cl_device_id *devices_of(const scenario_context *self) {
    return (const cl_device_id *)self->devices->pdata;
}

void check_shared_forward(const scenario_context *self) {
    visit(self, devices_of(self), self->devices->len, true, false);
}

void check_shared_backward(const scenario_context *self) {
    visit(self, devices_of(self), self->devices->len, true, true);
}

void check_separate_contexts(const scenario_context *self) {
    visit(self, devices_of(self), self->devices->len, false, false);
}

/* The first device's context is used and released, so that the second's may get its address. */
void check_second_of_three(const scenario_context *self) {
    g_auto(queues) all = {0};
    if (!queues_open(&all, devices_of(self), 3, false, self->result))
        return;
    compute_on(self, &all, 0);
    compute_on(self, &all, 1);
    queues_close(&all);
    if (!queues_open(&all, devices_of(self), 3, false, self->result))
        return;
    for (size_t i = 1; i <= 3; i++)
        compute_on(self, &all, i % 3);
}

/* Every call is enqueued before any is waited for. */
void check_several_queues(const scenario_context *self) {
    const device_queue *home = scenario_queue(self);
    g_auto(queues) all = {.count = MOST_QUEUES};
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)staged_call_free);
    for (unsigned i = 0; home && i < 3 * MOST_QUEUES; i++) {
        device_queue *where = &all.at[i % MOST_QUEUES];
        if (!where->queue && !queue_open(where, home->device, home->context, 0, self->result))
            return;
        blas_case call = scenario_case(self, self->subject, i);
        staged_call *staged = scenario_staged_call(self, where, &call, self->result);
        if (!staged)
            return;
        g_ptr_array_add(calls, staged);
    }
    for (guint i = 0; i < calls->len; i++)
        staged_call_make(calls->pdata[i], all.at[i % MOST_QUEUES].queue);
    for (guint i = calls->len; i-- > 0;) {
        const staged_call *staged = calls->pdata[i];
        g_autoptr(outcome) step = outcome_new();
        execute_finish(staged, &all.at[i % MOST_QUEUES], step);
        scenario_absorb(self, step, &staged->call, "on one of several queues");
    }
}

void check_sub_devices(const scenario_context *self) {
    cl_ulong units = opencl_device_number(self->device, CL_DEVICE_MAX_COMPUTE_UNITS);
    const cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_EQUALLY,
                                                   (cl_device_partition_property)(units / 2), 0};
    cl_device_id parts[MOST_QUEUES] = {NULL};
    cl_uint count = 0;
    if (units < 2 ||
        clCreateSubDevices(self->device, halves, MOST_QUEUES, parts, &count) != CL_SUCCESS) {
        outcome_skip(self->result, "the device cannot be divided into sub-devices");
        return;
    }
    visit(self, parts, count, false, false);
    visit(self, parts, count, true, true);
    /* The sub-devices are not released: programs in CLBlast's cache still belong to them. */
}

/* Every guarded case passes sub-buffers; here all operands are parts of one parent. */
void check_sub_buffers(const scenario_context *self) {
    const device_queue *where = scenario_queue(self);
    blas_case call = scenario_case(self, self->subject, 0);
    g_autoptr(outcome) step = outcome_new();
    g_autoptr(staged_call) staged =
        where && scenario_has(self, call.function)
            ? staged_call_new_in_one_buffer(self->via, where, &call, step)
            : NULL;
    if (staged) {
        staged_call_make(staged, where->queue);
        execute_finish(staged, where, step);
    }
    scenario_absorb(self, step, &call, "with all operands in one buffer");
}

void check_two_platforms(const scenario_context *self) {
    const GPtrArray *devices = self->across_platforms;
    if (devices->len < 2)
        outcome_skip(self->result, "the machine has no second OpenCL platform that can be used");
    else
        visit(self, (const cl_device_id *)devices->pdata, devices->len, false, false);
}

/* `result` is the scenario's outcome if the process dies or hangs from now on; NULL ends that. */
static void send_fallback(const outcome *result) {
    g_autoptr(json_t) message =
        json_pack("{so}", "fallback", result ? outcome_to_json(result) : json_null());
    channel_tell_parent(message);
}

static void call_undefined(const scenario_context *self, staged_call *staged,
                           cl_command_queue queue) {
    g_autoptr(outcome) ended = outcome_new();
    outcome_absorb(ended, self->result, "");
    ended->spoiled = true;
    outcome_note(ended, "with a buffer of another context the process dies or hangs, which OpenCL "
                        "allows; so there is no next call to judge");
    send_fallback(ended);
    staged_call_make(staged, queue);
    clFinish(queue);
    send_fallback(NULL);
    outcome_note(self->result, "a buffer of another context gives %s",
                 staged->returned.exception ? staged->returned.exception
                                            : library_status_text(staged->returned.status));
}

/* OpenCL leaves such a call undefined, so only the valid calls around it are judged. */
void check_foreign_buffer(const scenario_context *self) {
    const cl_device_id twice[MOST_QUEUES] = {self->device, self->device};
    g_auto(queues) all = {0};
    if (!queues_open(&all, twice, 2, false, self->result) ||
        !scenario_compute(self, &all.at[0], self->subject, "the first call"))
        return;
    blas_case call = scenario_case(self, self->subject, 0);
    g_autoptr(staged_call) staged = scenario_staged_call(self, &all.at[0], &call, self->result);
    if (!staged)
        return;
    call_undefined(self, staged, all.at[1].queue);
    scenario_compute(self, &all.at[1], self->subject, "after a buffer of another context");
    scenario_compute(self, &all.at[0], self->subject, "then in the context of that buffer");
}
