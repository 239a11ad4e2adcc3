/* Does work run on the queue's device and context, whichever was used first? A kernel of another
   context or device cannot be launched on the queue, and the interposer sees any other queue. */
#include "scenario.h"
#include "worker.h"

enum { MOST_PLACES = 4 };

typedef struct {
    place at[MOST_PLACES];
    size_t count;
} places;

static void places_close(places *self) {
    for (size_t i = 0; i < MOST_PLACES; i++)
        place_close(&self->at[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(places, places_close)

/* A queue on each device, all in one context or each in its own. */
static bool places_open(places *self, const cl_device_id *devices, size_t count, bool shared,
                        outcome *result) {
    self->count = MIN(count, MOST_PLACES);
    cl_context context = shared ? place_context(devices, self->count, result) : NULL;
    bool opened = context || !shared;
    for (size_t i = 0; opened && i < self->count; i++)
        opened = place_open(&self->at[i], devices[i], context, 0, result);
    if (context)
        clReleaseContext(context);
    return opened;
}

static void compute_on(const scene *self, const places *all, size_t position) {
    g_autofree char *name = place_device_text(all->at[position].device, CL_DEVICE_NAME);
    g_autofree char *label =
        g_strdup_printf("call %u, on device %zu of %zu (%s)", self->result->calls + 1, position + 1,
                        all->count, name);
    scene_compute(self, &all->at[position], self->subject, label);
}

/* Twice round, so that each device is also used after every other. */
static void visit(const scene *self, const cl_device_id *devices, size_t count, bool shared,
                  bool backward) {
    g_auto(places) all = {0};
    if (!places_open(&all, devices, count, shared, self->result))
        return;
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < all.count; i++)
            compute_on(self, &all, backward ? all.count - 1 - i : i);
}

static const cl_device_id *devices_of(const scene *self) {
    return (const cl_device_id *)self->devices->pdata;
}

static void shared_forward(const scene *self) {
    visit(self, devices_of(self), self->devices->len, true, false);
}

static void shared_backward(const scene *self) {
    visit(self, devices_of(self), self->devices->len, true, true);
}

static void separate_contexts(const scene *self) {
    visit(self, devices_of(self), self->devices->len, false, false);
}

/* The first device's context is used and released, so that the second's may get its address. */
static void second_of_three(const scene *self) {
    g_auto(places) all = {0};
    if (!places_open(&all, devices_of(self), 3, false, self->result))
        return;
    compute_on(self, &all, 0);
    compute_on(self, &all, 1);
    places_close(&all);
    if (!places_open(&all, devices_of(self), 3, false, self->result))
        return;
    for (size_t i = 1; i <= 3; i++)
        compute_on(self, &all, i % 3);
}

/* Every call is enqueued before any is waited for. */
static void several_queues(const scene *self) {
    const place *home = worker_place(self->result);
    g_auto(places) all = {.count = MOST_PLACES};
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)stage_free);
    for (unsigned i = 0; home && i < 3 * MOST_PLACES; i++) {
        place *where = &all.at[i % MOST_PLACES];
        if (!where->queue && !place_open(where, home->device, home->context, 0, self->result))
            return;
        blas_case call = scene_case(self->subject, i);
        stage *staged = scene_stage(self, where, &call, self->result);
        if (!staged)
            return;
        g_ptr_array_add(calls, staged);
    }
    for (guint i = 0; i < calls->len; i++)
        stage_call(calls->pdata[i], all.at[i % MOST_PLACES].queue);
    for (guint i = calls->len; i-- > 0;) {
        const stage *staged = calls->pdata[i];
        g_autoptr(outcome) step = outcome_new();
        execute_finish(staged, &all.at[i % MOST_PLACES], step);
        scene_absorb(self, step, &staged->problem->call, "on one of several queues");
    }
}

static void sub_devices(const scene *self) {
    cl_ulong units = place_device_number(worker_device(), CL_DEVICE_MAX_COMPUTE_UNITS);
    const cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_EQUALLY,
                                                   (cl_device_partition_property)(units / 2), 0};
    cl_device_id parts[MOST_PLACES] = {NULL};
    cl_uint count = 0;
    if (units < 2 ||
        clCreateSubDevices(worker_device(), halves, MOST_PLACES, parts, &count) != CL_SUCCESS) {
        outcome_skip(self->result, "the device cannot be divided into sub-devices");
        return;
    }
    visit(self, parts, count, false, false);
    visit(self, parts, count, true, true);
    /* The sub-devices are not released: programs in CLBlast's cache still belong to them. */
}

/* Every guarded case passes sub-buffers; here all operands are parts of one parent. */
static void sub_buffers(const scene *self) {
    const place *where = worker_place(self->result);
    blas_case call = scene_case(self->subject, 0);
    g_autoptr(outcome) step = outcome_new();
    g_autoptr(stage) staged = where && scene_has(self, call.function)
                                  ? stage_new_in_one_buffer(self->via, where, &call, step)
                                  : NULL;
    if (staged) {
        stage_call(staged, where->queue);
        execute_finish(staged, where, step);
    }
    scene_absorb(self, step, &call, "with all operands in one buffer");
}

static void two_platforms(const scene *self) {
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
    worker_send(message);
}

static void call_undefined(const scene *self, stage *staged, cl_command_queue queue) {
    g_autoptr(outcome) ended = outcome_new();
    outcome_absorb(ended, self->result, "");
    ended->spoiled = true;
    outcome_note(ended, "with a buffer of another context the process dies or hangs, which OpenCL "
                        "allows; so there is no next call to judge");
    send_fallback(ended);
    stage_call(staged, queue);
    clFinish(queue);
    send_fallback(NULL);
    outcome_note(self->result, "a buffer of another context gives %s",
                 staged->returned.exception ? staged->returned.exception
                                            : worker_status_text(staged->returned.status));
}

/* OpenCL leaves such a call undefined, so only the valid calls around it are judged. */
static void foreign_buffer(const scene *self) {
    const cl_device_id twice[MOST_PLACES] = {worker_device(), worker_device()};
    g_auto(places) all = {0};
    if (!places_open(&all, twice, 2, false, self->result) ||
        !scene_compute(self, &all.at[0], self->subject, "the first call"))
        return;
    blas_case call = scene_case(self->subject, 0);
    g_autoptr(stage) staged = scene_stage(self, &all.at[0], &call, self->result);
    if (!staged)
        return;
    call_undefined(self, staged, all.at[1].queue);
    scene_compute(self, &all.at[1], self->subject, "after a buffer of another context");
    scene_compute(self, &all.at[0], self->subject, "then in the context of that buffer");
}

const scenario_code device_scenarios[] = {
    {"devices.second_of_three", second_of_three},
    {"devices.shared_context_forward", shared_forward},
    {"devices.shared_context_backward", shared_backward},
    {"devices.separate_contexts", separate_contexts},
    {"devices.several_queues", several_queues},
    {"devices.sub_devices", sub_devices},
    {"devices.sub_buffers", sub_buffers},
    {"devices.two_platforms", two_platforms},
    {"devices.foreign_buffer", foreign_buffer},
    {NULL},
};
