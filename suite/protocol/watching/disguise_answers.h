/* Another device's answers to the queries by which CLBlast and programs tell devices apart. Limits
   and arithmetic stay those of the real device. The agent of `watch` gives them too, so this uses
   only the C library, and allocates nothing. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

#define DISGUISE_NVIDIA_QUERIES "cl_nv_device_attribute_query"
#define DISGUISE_AMD_QUERIES "cl_amd_device_attribute_query"

enum { DISGUISE_ANSWERS = 8, DISGUISE_BYTES = 256 };

typedef struct {
    cl_device_info which;
    size_t size;
    char value[DISGUISE_BYTES];
} disguise_answer;

/* It holds no pointer, so that processes can share it. */
typedef struct {
    cl_device_type type;
    /* The extension through which the library asks for the architecture, or "". */
    char queries[40];
    size_t count;
    disguise_answer answers[DISGUISE_ANSWERS];
} disguise_answers;

typedef cl_int device_query(cl_device_id device, cl_device_info which, size_t room, void *value,
                            size_t *size);

/* clGetDeviceInfo in that disguise; `real` gives the real device's answers. Unless `with_shuffles`,
   the device lacks the extensions for shuffling registers. */
cl_int disguise_query(const disguise_answers *self, bool with_shuffles, device_query *real,
                      cl_device_id device, cl_device_info which, size_t room, void *value,
                      size_t *size);

/* The library switches NVIDIA's shuffles on by the vendor's name alone. This is the position of the
   digit in a program's source that must be 0 for the portable code to run; or 0 if it has none. */
size_t disguise_shuffle_switch(const char *source, size_t length);
