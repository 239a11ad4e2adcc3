/* The ways in which the interposer can change what a call does. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

/* Any member may be 0. */
typedef struct opencl_meddling {
    /* Kernels are replaced by markers. A GPU that follows a null buffer can take the display down.
     */
    bool withhold_kernels;
    /* Kernels, and the commands that write to a buffer, do not reach the device at all. */
    bool withhold_work;
    /* Programs are refused. The trace gets the parameters that they would have been built with. */
    bool withhold_programs;
    /* Called before the thread waits for the device. */
    void (*on_block)(void *context);
    /* May lend a buffer in place of a new, uninitialised one; else it returns NULL. */
    cl_mem (*supply_buffer)(void *context, cl_context owner, size_t size);
    void *context;
    /* Is lent in place of a new context for just this device, so that programs are built once. */
    cl_context lent_context;
    cl_device_id lent_device;
} opencl_meddling;

/* The interposer asks before each call that can be changed. */
const opencl_meddling *meddling_now(void);

/* A new reference to what is lent, or NULL. */
cl_context meddling_context(cl_device_id device);
cl_mem meddling_buffer(cl_context context, cl_mem_flags flags, size_t size);
