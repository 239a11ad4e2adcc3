/* The process that tests a host library links this in the place of OpenCL, so that it starts on a
   machine that has none. It has no device, and so calls none of these. */
#include <stdlib.h>

#define ABSENT(name)                                                                               \
    void name(void);                                                                               \
    void name(void) {                                                                              \
        abort();                                                                                   \
    }
ABSENT(clCreateSubDevices)
ABSENT(clEnqueueMapBuffer)
ABSENT(clGetCommandQueueInfo)
ABSENT(clGetDeviceIDs)
ABSENT(clGetEventInfo)
ABSENT(clGetEventProfilingInfo)
ABSENT(clGetKernelInfo)
ABSENT(clGetPlatformIDs)
ABSENT(clGetPlatformInfo)
ABSENT(clSetKernelArg)
ABSENT(clSetUserEventStatus)
