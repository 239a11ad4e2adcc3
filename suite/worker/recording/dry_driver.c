#include "dry_driver.h"

#include "support.h"

#include <CL/cl_icd.h>
#include <string.h>

enum { DIGEST_SIZE = 33 };

/* Every kind of object. Each uses the members that it needs. */
typedef struct object {
    const cl_icd_dispatch *dispatch;
    /* What stands for it in a record: the same for two libraries that do the same. */
    char identity[DIGEST_SIZE];
    struct object *device, *context, *program;
    cl_device_id real;
    size_t size;
    const char *name; /* interned */
} object;

static const cl_icd_dispatch *dispatch_table(void);
static dry_record *current;
/* Those that last for one record. */
static GHashTable *passing;

static void note_bytes(const void *bytes, size_t size) {
    if (!current)
        return;
    g_checksum_update(current->calls, (const guchar *)&size, sizeof size);
    g_checksum_update(current->calls, bytes, (gssize)size);
}

static void note_text(const char *text) {
    note_bytes(text, strlen(text));
}

static void note_call(const char *name, const object *subject, const uint64_t *numbers,
                      size_t size) {
    if (current)
        current->count++;
    note_text(name);
    note_text(subject->identity);
    note_bytes(numbers, size);
}

#define NOTE(subject, ...)                                                                         \
    note_call(__func__, (const object *)(subject), (const uint64_t[]){__VA_ARGS__},                \
              sizeof((const uint64_t[]){__VA_ARGS__}))

static void need_real_driver_if(bool condition) {
    if (current && condition)
        current->needs_real_driver = true;
}

static bool is_passing(const void *handle) {
    return passing && g_hash_table_contains(passing, handle);
}

void dry_driver_note_object(const void *handle) {
    note_text(!handle ? "null" : is_passing(handle) ? ((const object *)handle)->identity : "other");
}

static void *new_lasting(object made, cl_int *status) {
    made.dispatch = dispatch_table();
    if (status)
        *status = CL_SUCCESS;
    return g_memdup2(&made, sizeof made);
}

static void *new_passing(object made, cl_int *status) {
    g_snprintf(made.identity, sizeof made.identity, "%u", g_hash_table_size(passing));
    void *handle = new_lasting(made, status);
    g_hash_table_add(passing, handle);
    return handle;
}

static cl_int answer(const void *bytes, size_t length, size_t room, void *value, size_t *size) {
    if (value && room < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, bytes, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

#define QUESTION size_t room, void *value, size_t *size
#define ANSWER(type, known) answer(&(type){known}, sizeof(type), room, value, size)

static cl_int unknown_question(void) {
    need_real_driver_if(true);
    return CL_INVALID_VALUE;
}

static cl_int CL_API_CALL device_info(cl_device_id device, cl_device_info which, QUESTION) {
    NOTE(device, which);
    return clGetDeviceInfo(((object *)device)->real, which, room, value, size);
}

static cl_int CL_API_CALL queue_info(cl_command_queue queue, cl_command_queue_info which,
                                     QUESTION) {
    const object *self = (object *)queue;
    NOTE(self, which);
    return which == CL_QUEUE_CONTEXT  ? ANSWER(void *, self->context)
           : which == CL_QUEUE_DEVICE ? ANSWER(void *, self->device)
           : which == CL_QUEUE_PROPERTIES && current
               ? ANSWER(cl_command_queue_properties, current->queue_properties)
               : unknown_question();
}

static cl_int CL_API_CALL buffer_info(cl_mem buffer, cl_mem_info which, QUESTION) {
    const object *self = (object *)buffer;
    NOTE(self, which);
    return which == CL_MEM_SIZE      ? ANSWER(size_t, self->size)
           : which == CL_MEM_CONTEXT ? ANSWER(void *, self->context)
                                     : unknown_question();
}

/* A program's binary is its identity. */
static cl_int CL_API_CALL program_info(cl_program program, cl_program_info which, QUESTION) {
    const object *self = (object *)program;
    NOTE(self, which);
    if (which == CL_PROGRAM_BINARIES && value)
        memcpy(*(char **)value, self->identity, DIGEST_SIZE);
    return which == CL_PROGRAM_BINARIES       ? answer("", 0, room, NULL, size)
           : which == CL_PROGRAM_BINARY_SIZES ? ANSWER(size_t, DIGEST_SIZE)
           : which == CL_PROGRAM_NUM_DEVICES  ? ANSWER(cl_uint, 1)
           : which == CL_PROGRAM_DEVICES      ? ANSWER(void *, self->device)
           : which == CL_PROGRAM_KERNEL_NAMES ? ANSWER(char, '\0')
                                              : unknown_question();
}

static cl_int CL_API_CALL kernel_info(cl_kernel kernel, cl_kernel_info which, QUESTION) {
    const object *self = (object *)kernel;
    NOTE(self, which);
    return which == CL_KERNEL_FUNCTION_NAME
               ? answer(self->name, strlen(self->name) + 1, room, value, size)
           : which == CL_KERNEL_PROGRAM ? ANSWER(void *, self->program)
                                        : unknown_question();
}

static cl_int CL_API_CALL work_group_info(cl_kernel kernel, G_GNUC_UNUSED cl_device_id device,
                                          cl_kernel_work_group_info which, QUESTION) {
    NOTE(kernel, which);
    return which == CL_KERNEL_LOCAL_MEM_SIZE ? ANSWER(cl_ulong, 0) : unknown_question();
}

static cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size,
                                        void *bytes, cl_int *status) {
    object *owner = (object *)context;
    NOTE(owner, flags, size);
    need_real_driver_if(size == 0 || size > owner->size || flags & CL_MEM_USE_HOST_PTR);
    if (bytes)
        note_bytes(bytes, size);
    return new_passing((object){.context = owner, .size = size}, status);
}

static void set_identity(object *program, const char *text, size_t length) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)program->identity, -1);
    g_checksum_update(sum, (const guchar *)text, (gssize)length);
    g_strlcpy(program->identity, g_checksum_get_string(sum), DIGEST_SIZE);
}

static cl_program CL_API_CALL from_source(cl_context context, cl_uint count, const char **strings,
                                          const size_t *lengths, cl_int *status) {
    object made = {.device = ((object *)context)->device};
    for (cl_uint i = 0; i < count; i++)
        set_identity(&made, strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]));
    NOTE(&made, count);
    return new_lasting(made, status);
}

static cl_program CL_API_CALL from_binary(cl_context context, cl_uint count,
                                          G_GNUC_UNUSED const cl_device_id *devices,
                                          const size_t *lengths, const unsigned char **binaries,
                                          cl_int *statuses, cl_int *status) {
    object made = {.device = ((object *)context)->device};
    need_real_driver_if(count != 1 || lengths[0] != DIGEST_SIZE);
    set_identity(&made, (const char *)binaries[0], lengths[0]);
    NOTE(&made, count);
    if (statuses)
        *statuses = CL_SUCCESS;
    return new_lasting(made, status);
}

static cl_int CL_API_CALL build(cl_program program, cl_uint count,
                                G_GNUC_UNUSED const cl_device_id *devices, const char *options,
                                void(CL_CALLBACK *notify)(cl_program, void *),
                                G_GNUC_UNUSED void *data) {
    object *self = (object *)program;
    options = text_or(options, "");
    set_identity(self, options, strlen(options));
    NOTE(self, count);
    need_real_driver_if(notify != NULL);
    if (current)
        g_checksum_update(current->programs, (const guchar *)self->identity, -1);
    return CL_SUCCESS;
}

static cl_kernel CL_API_CALL create_kernel(cl_program program, const char *name, cl_int *status) {
    NOTE(program, 0);
    note_text(name);
    return new_passing((object){.program = (object *)program, .name = g_intern_string(name)},
                       status);
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint position, size_t size,
                                       const void *value) {
    void *handle = NULL;
    if (value && size == sizeof handle)
        memcpy((void *)&handle, value, size);
    NOTE(kernel, position, size, is_passing(handle));
    if (is_passing(handle))
        dry_driver_note_object(handle);
    else if (value)
        note_bytes(value, size);
    return CL_SUCCESS;
}

static cl_int CL_API_CALL wait_for(cl_uint count, const cl_event *events) {
    NOTE(&(object){0}, count);
    for (cl_uint i = 0; i < count; i++) {
        need_real_driver_if(!events || !is_passing(events[i]));
        dry_driver_note_object(events ? events[i] : NULL);
    }
    return CL_SUCCESS;
}

#define WAITS cl_uint count, const cl_event *waits, cl_event *event

static cl_int enqueued(WAITS) {
    wait_for(count, waits);
    if (event)
        *event = new_passing((object){0}, NULL);
    dry_driver_note_object(event ? *event : NULL);
    return CL_SUCCESS;
}

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *offset, const size_t *global, const size_t *local,
                                 WAITS) {
    dry_driver_note_object(kernel);
    for (cl_uint i = 0; i < dimensions; i++) {
        NOTE(queue, offset ? offset[i] : 0, global[i], local != NULL, local ? local[i] : 0);
        need_real_driver_if(!global[i] || (local && (!local[i] || global[i] % local[i])));
    }
    return enqueued(count, waits, event);
}

/* False if a driver would refuse it. */
static bool note_range(cl_mem buffer, size_t offset, size_t size) {
    size_t whole = is_passing(buffer) ? ((object *)buffer)->size : 0;
    bool valid = size > 0 && size <= whole && offset <= whole - size;
    NOTE(&(object){0}, offset, size);
    dry_driver_note_object(buffer);
    need_real_driver_if(!valid);
    return valid;
}

static cl_int CL_API_CALL copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                               size_t to_offset, size_t size, WAITS) {
    NOTE(queue, 0);
    note_range(from, from_offset, size);
    note_range(to, to_offset, size);
    need_real_driver_if(from == to);
    return enqueued(count, waits, event);
}

static cl_int CL_API_CALL write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       size_t offset, size_t size, const void *bytes, WAITS) {
    NOTE(queue, blocking);
    if (note_range(buffer, offset, size))
        note_bytes(bytes, size);
    return enqueued(count, waits, event);
}

#define ONLY_NOTED(name, type)                                                                     \
    static cl_int CL_API_CALL name(type handle) {                                                  \
        NOTE(handle, 0);                                                                           \
        return CL_SUCCESS;                                                                         \
    }

ONLY_NOTED(finish, cl_command_queue)
ONLY_NOTED(flush, cl_command_queue)
ONLY_NOTED(retain_queue, cl_command_queue)
ONLY_NOTED(release_queue, cl_command_queue)
ONLY_NOTED(retain_context, cl_context)
ONLY_NOTED(release_context, cl_context)
ONLY_NOTED(release_program, cl_program)
ONLY_NOTED(release_kernel, cl_kernel)
ONLY_NOTED(release_buffer, cl_mem)
ONLY_NOTED(release_event, cl_event)

/* Stands for every other function, reading included. As a status its result is success, and as an
   object it is none. */
static void *CL_API_CALL any_other(void) {
    need_real_driver_if(true);
    return NULL;
}

static cl_icd_dispatch *new_table(void) {
    cl_icd_dispatch *table = g_new(cl_icd_dispatch, 1);
    void *(CL_API_CALL * other)(void) = any_other;
    for (size_t at = 0; at < sizeof *table; at += sizeof other)
        memcpy((char *)table + at, (void *)&other, sizeof other);
    table->clGetDeviceInfo = device_info;
    table->clGetCommandQueueInfo = queue_info;
    table->clGetMemObjectInfo = buffer_info;
    table->clGetProgramInfo = program_info;
    table->clGetKernelInfo = kernel_info;
    table->clGetKernelWorkGroupInfo = work_group_info;
    table->clCreateBuffer = create_buffer;
    table->clCreateProgramWithSource = from_source;
    table->clCreateProgramWithBinary = from_binary;
    table->clBuildProgram = build;
    table->clCreateKernel = create_kernel;
    table->clSetKernelArg = set_argument;
    table->clWaitForEvents = wait_for;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueCopyBuffer = copy;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clFinish = finish;
    table->clFlush = flush;
    table->clRetainCommandQueue = retain_queue;
    table->clReleaseCommandQueue = release_queue;
    table->clRetainContext = retain_context;
    table->clReleaseContext = release_context;
    table->clReleaseProgram = release_program;
    table->clReleaseKernel = release_kernel;
    table->clReleaseMemObject = release_buffer;
    table->clReleaseEvent = release_event;
    return table;
}

static const cl_icd_dispatch *dispatch_table(void) {
    return ONCE(new_table());
}

device_queue dry_driver_open(cl_device_id real) {
    object *device = new_lasting((object){.real = real}, NULL),
           *context = new_lasting(
               (object){.device = device,
                        .size = opencl_device_number(real, CL_DEVICE_MAX_MEM_ALLOC_SIZE)},
               NULL);
    return (device_queue){(cl_device_id)device, (cl_context)context,
                          new_lasting((object){.device = device, .context = context}, NULL)};
}

void dry_driver_begin(dry_record *record) {
    current = record;
    passing = g_hash_table_new_full(NULL, NULL, g_free, NULL);
}

void dry_driver_end(void) {
    current = NULL;
    g_clear_pointer(&passing, g_hash_table_unref);
}
