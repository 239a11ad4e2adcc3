#include "ceiling.h"

#include "clock.h"

#include <math.h>

enum { COPIED_BYTES = 256 << 20, VECTOR_BYTES = 16, REPEATS = 3 };
enum { CHAINS = 8, ROUNDS = 1024, LEAST_ITEMS = 1 << 8, MOST_ITEMS = 1 << 24 };
#define ENOUGH_SECONDS 0.02

static const char copy_source[] =
    "kernel void measured(global uint4 *to, global const uint4 *from) {\n"
    "    to[get_global_id(0)] = from[get_global_id(0)];\n"
    "}\n";

/* The result is stored only if it is negative, which the compiler cannot know that it never is. */
static const char chain_source[] =
    "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
    "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
    "#define EACH(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)\n"
    "#define START(i) VECTOR v##i = step * (REAL)i;\n"
    "#define STEP(i) v##i = v##i * (REAL)0.5f + step;\n"
    "#define SUM(i) + v##i\n"
    "kernel void measured(global VECTOR *to, global const VECTOR *from) {\n"
    "    VECTOR step = from[get_global_id(0) & 1];\n"
    "    EACH(START)\n"
    "    for (int i = 0; i < ROUNDS; i += 2) { EACH(STEP) EACH(STEP) }\n"
    "    VECTOR sum = step EACH(SUM);\n"
    "    if (any(sum < (VECTOR)0)) *to = sum;\n"
    "}\n";

typedef struct {
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffers[2];
} probe;

static void probe_clear(probe *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(self->buffers); i++)
        if (self->buffers[i])
            clReleaseMemObject(self->buffers[i]);
    if (self->kernel)
        clReleaseKernel(self->kernel);
    if (self->program)
        clReleaseProgram(self->program);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(probe, probe_clear)

/* If a step fails, so does each launch. */
static probe probe_new(const device_queue *where, const char *source, const char *options,
                       size_t bytes) {
    probe self = {.queue = where->queue,
                  .program = clCreateProgramWithSource(where->context, 1, &source, NULL, NULL)};
    if (!self.program || clBuildProgram(self.program, 0, NULL, options, NULL, NULL) != CL_SUCCESS)
        return self;
    self.kernel = clCreateKernel(self.program, "measured", NULL);
    for (cl_uint i = 0; self.kernel && i < G_N_ELEMENTS(self.buffers); i++) {
        self.buffers[i] = clCreateBuffer(where->context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
        if (self.buffers[i] &&
            clEnqueueFillBuffer(self.queue, self.buffers[i], &(cl_ulong){0}, sizeof(cl_ulong), 0,
                                bytes, 0, NULL, NULL) == CL_SUCCESS)
            clSetKernelArg(self.kernel, i, sizeof(cl_mem), &self.buffers[i]);
    }
    return self;
}

/* The first launch may compile. Infinite if one fails. */
static double fastest_launch(const probe *self, size_t items) {
    double best = INFINITY;
    for (int i = 0; self->kernel && i <= REPEATS; i++) {
        double start = clock_seconds();
        if (clEnqueueNDRangeKernel(self->queue, self->kernel, 1, NULL, &items, NULL, 0, NULL,
                                   NULL) != CL_SUCCESS ||
            clFinish(self->queue) != CL_SUCCESS)
            return INFINITY;
        best = fmin(best, clock_seconds() - start);
    }
    return best;
}

double ceiling_bytes(const device_queue *where) {
    static double known = -1;
    if (known >= 0)
        return known;
    size_t bytes = COPIED_BYTES;
    while (bytes > opencl_device_number(where->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 2)
        bytes /= 2;
    g_auto(probe) copy = probe_new(where, copy_source, "", bytes);
    return known = 2 * (double)bytes / fastest_launch(&copy, bytes / VECTOR_BYTES);
}

static double flops_with(const device_queue *where, const precision *type, size_t width) {
    const char *real = type->id == PRECISION_H ? "half" : type->component_c_type;
    g_autofree char *options =
        g_strdup_printf("-DREAL=%s -DVECTOR=%s%zu -DROUNDS=%d", real, real, width, ROUNDS);
    g_auto(probe) chains =
        probe_new(where, chain_source, options, 2 * width * type->component_size);
    size_t items = LEAST_ITEMS;
    double seconds = fastest_launch(&chains, items);
    while (seconds < ENOUGH_SECONDS && items < MOST_ITEMS)
        seconds = fastest_launch(&chains, items *= 8);
    return 2.0 * CHAINS * ROUNDS * (double)(width * items) / seconds;
}

/* A GPU wants few registers in each work-item, and a CPU whole vector registers. */
double ceiling_flops(const device_queue *where, const precision *type) {
    static double known[PRECISION_COUNT];
    bool on_cpu = opencl_device_number(where->device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    size_t widest = MIN(64 / type->component_size, 16);
    if (known[type->id] == 0)
        known[type->id] =
            on_cpu ? fmax(flops_with(where, type, widest), flops_with(where, type, widest / 2))
                   : flops_with(where, type, 2);
    return known[type->id];
}
