/* With --as-device: gives CLBlast and the program another device's answers about every real one. */
#include "agent.h"

#include <string.h>

enum { MOST_PLATFORMS = 16 };

static bool has_shuffles(device_query *real, cl_device_id device) {
    const agent_disguise *worn = &agent_table->disguise;
    char name[sizeof worn->shuffling[0]] = "";
    if (!worn->shuffling_count || !device ||
        real(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL) != CL_SUCCESS)
        return false;
    for (uint32_t i = 0; i < worn->shuffling_count; i++)
        if (strstr(name, worn->shuffling[i]))
            return true;
    return false;
}

cl_int disguising_query(device_query *real, cl_device_id device, cl_device_info which, size_t room,
                        void *value, size_t *size) {
    if (!agent_table->disguise.is_on)
        return real(device, which, room, value, size);
    return disguise_query(&agent_table->disguise.answers,
                          which == CL_DEVICE_EXTENSIONS && has_shuffles(real, device), real, device,
                          which, room, value, size);
}

size_t disguising_real_devices(cl_device_type type, cl_device_id *devices, size_t room) {
    const opencl_functions *cl = agent_opencl();
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    if (!cl || cl->clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    size_t found = 0;
    for (cl_uint i = 0; i < platform_count && i < MOST_PLATFORMS && found < room; i++) {
        cl_uint count = 0;
        if (cl->clGetDeviceIDs(platforms[i], type, (cl_uint)(room - found), devices + found,
                               &count) == CL_SUCCESS)
            found += count;
    }
    return found < room ? found : room;
}

#define POINTER(position) agent_pointer(frame_integer(frame, position))

static intptr_t device_info(const hook *which, const call_frame *frame) {
    enum { DEVICE, WHICH, ROOM, VALUE, SIZE };
    cl_device_info asked = (cl_device_info)frame_integer(frame, WHICH);
    if (agent_current() && asked == CL_DEVICE_NAME)
        agent_table->disguise.libraries[agent_file(agent_current()->call.library)].asked = true;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return disguising_query((device_query *)which->real, POINTER(DEVICE), asked,
                            frame_integer(frame, ROOM), POINTER(VALUE), POINTER(SIZE));
}

/* For both functions that find devices by their type. Where the machine has a real device of the
   emulated type, the program gets that one, as it would anyway. */
static intptr_t find_by_type(const hook *which, const call_frame *frame) {
    enum { TYPE = 1 };
    cl_device_type worn = agent_table->disguise.answers.type;
    if (!(frame_integer(frame, TYPE) & worn) ||
        disguising_real_devices(worn, &(cl_device_id){0}, 1))
        return frame_forward(frame, which);
    return frame_forward_with(frame, which, TYPE, CL_DEVICE_TYPE_ALL);
}

/* The source goes to the driver in three pieces, so that it needs no copy. */
static intptr_t new_program(const hook *which, const call_frame *frame) {
    enum { CONTEXT, COUNT, STRINGS, LENGTHS, STATUS };
    const opencl_functions *cl = agent_opencl();
    const char *const *strings = POINTER(STRINGS);
    const size_t *lengths = POINTER(LENGTHS);
    if (!agent_current() || !cl || (cl_uint)frame_integer(frame, COUNT) != 1 || !strings ||
        !*strings)
        return frame_forward(frame, which);
    size_t length = lengths && *lengths ? *lengths : strlen(*strings),
           digit = disguise_shuffle_switch(*strings, length);
    cl_device_id devices[AGENT_DEVICES] = {0};
    cl->clGetContextInfo(POINTER(CONTEXT), CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    if (!digit || has_shuffles(cl->clGetDeviceInfo, devices[0]))
        return frame_forward(frame, which);
    const char *pieces[] = {*strings, "0", *strings + digit + 1};
    const size_t sizes[] = {digit, 1, length - digit - 1};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (intptr_t)((__typeof__(&clCreateProgramWithSource))which->real)(
        POINTER(CONTEXT), 3, pieces, sizes, POINTER(STATUS));
}

const named_handler disguising_handlers[] = {{"clGetDeviceInfo", device_info},
                                             {"clGetDeviceIDs", find_by_type},
                                             {"clCreateContextFromType", find_by_type},
                                             {"clCreateProgramWithSource", new_program},
                                             {0}};
