/* A library that wraps the real CLBlast and has one fault, which the variable FAULT names. Without
   that variable it has none. What it does not define, the loader finds in the real library. */
#pragma once

#include <clblast_c.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>

#define REAL(name) (G_GNUC_EXTENSION(__typeof__(&name)) dlsym(RTLD_NEXT, #name))

#define VECTOR(name) cl_mem name##_buffer, size_t name##_offset, size_t name##_inc
#define MATRIX(name) cl_mem name##_buffer, size_t name##_offset, size_t name##_ld
#define SLOT(name) cl_mem name##_buffer, size_t name##_offset
#define QUEUE cl_command_queue *queue, cl_event *event
#define PASS_VECTOR(name) name##_buffer, name##_offset, name##_inc
#define PASS_MATRIX(name) name##_buffer, name##_offset, name##_ld

/* Older headers declare it without a prototype. */
CLBlastStatusCode CLBlastClearCache(void); // NOLINT(readability-redundant-declaration)

bool fault_is(const char *name);

cl_context context_of(cl_command_queue queue);
cl_device_id device_of(cl_command_queue queue);

/* NULL unless it is a sub-buffer. */
cl_mem parent_of(cl_mem buffer);

/* Whether the queue is of the context that this was first asked about. */
bool in_first_context(cl_command_queue queue);

/* Writes a float that no test holds. The position may lie outside a sub-buffer, in its parent. */
void scribble(cl_command_queue queue, cl_mem buffer, ptrdiff_t position);

/* Most faults are planted in SAXPY, whose kernel is the cheapest to build. */
typedef struct {
    size_t n;
    float alpha;
    cl_mem x;
    size_t x_offset, x_inc;
    cl_mem y;
    size_t y_offset, y_inc;
    cl_command_queue *queue;
    cl_event *event;
} axpy;

CLBlastStatusCode axpy_right(axpy call);

/* Leaves out the last element if `wrong`. */
CLBlastStatusCode axpy_wrong_if(bool wrong, axpy call);

typedef struct {
    const char *name;
    CLBlastStatusCode (*run)(axpy call);
} axpy_fault;

/* Each list ends in a row without a name. */
extern const axpy_fault result_faults[], contract_faults[];

/* Runs the latest SAXPY of the fault repeated_if_cleared_in_flight again, unless it has ended. */
void repeat_axpy_in_flight(void);

/* The value that Xaxpy's WPT was last overridden with, or 0. */
size_t overridden_work_per_thread(void);
