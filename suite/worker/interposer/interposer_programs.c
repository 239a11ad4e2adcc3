/* Programs: how each was made and built. */
#include "compile_watch.h"
#include "disguise.h"
#include "interposer_parts.h"
#include "meddling.h"
#include "printing.h"
#include "probing.h"
#include "source_binaries.h"

#include <string.h>

static GMutex lock;
static const char *build_options;
/* Each program made from source, with the parameters that it defines. */
static GHashTable *programs;

const char *interposer_build_options(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return build_options;
}

/* CLBlast writes each parameter at the start of a line; the kernels' own defaults are indented. */
static const char *parameters_in(const char *source, size_t length) {
    static const char define[] = "\n#define ";
    g_autofree char *lines = g_strdup_printf("\n%.*s\n", (int)length, source);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *name = lines; (name = strstr(name, define));) {
        name += strlen(define);
        const char *space = name + strspn(name, G_CSET_A_2_Z G_CSET_DIGITS "_");
        size_t digits = *space == ' ' ? strspn(space + 1, G_CSET_DIGITS) : 0;
        if (g_ascii_isupper(*name) && digits && space[1 + digits] == '\n')
            g_string_append_printf(text, " %.*s=%.*s", (int)(space - name), name, (int)digits,
                                   space + 1);
    }
    return g_intern_string(text->str);
}

static cl_program remembered(cl_program program, const char *parameters) {
    interposer_created(OBJECT_PROGRAM, program);
    printing_note_program(program);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!programs)
        programs = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(programs, program, (char *)parameters);
    return program;
}

const char *interposer_parameters_of(cl_program program) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return programs ? g_hash_table_lookup(programs, program) : NULL;
}

static cl_program from_source(cl_context context, cl_uint count, const char **strings,
                              const size_t *lengths, cl_int *status) {
    return FORWARD(clCreateProgramWithSource, context, count, strings, lengths, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    const char *source = count && strings && strings[0] ? strings[0] : "";
    size_t length = *source && lengths && lengths[0] ? lengths[0] : strlen(source);
    g_autofree char *adapted = count == 1 ? disguise_adapt_source(source, length) : NULL;
    if (adapted) {
        source = adapted;
        strings = &source;
    }
    const char *parameters = parameters_in(source, length);
    if (meddling_now()->withhold_programs) {
        g_autofree char *checksum =
            g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)source, length);
        g_strlcpy(interposer_current->withheld_source, checksum,
                  sizeof interposer_current->withheld_source);
        g_string_append(interposer_current->parameters, parameters);
        interposer_current->printed_before_program |= printing_has_begun();
        if (errcode_ret)
            *errcode_ret = CL_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    cl_program program = count == 1 ? probing_program(context, source, length, errcode_ret) : NULL;
    if (!program)
        program = from_source(context, count, strings, lengths, errcode_ret);
    return program ? remembered(program, parameters) : NULL;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret) {
    const char *source = num_devices == 1 ? source_binaries_source(binaries[0], lengths[0]) : NULL;
    if (source) {
        if (binary_status)
            *binary_status = CL_SUCCESS;
        return remembered(from_source(context, 1, &source, NULL, errcode_ret), NULL);
    }
    return remembered(FORWARD(clCreateProgramWithBinary, context, num_devices, device_list, lengths,
                              binaries, binary_status, errcode_ret),
                      NULL);
}

static void note_kernels(cl_program program) {
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    g_autofree char *names = g_malloc0(size + 1);
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    text_join(interposer_current->built, ",", "%s", g_strdelimit(names, ";", ','));
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data) {
    compile_watch_enter();
    cl_int status =
        FORWARD(clBuildProgram, program, num_devices, device_list, options, pfn_notify, user_data);
    probing_built(program, options, status);
    compile_watch_leave();
    if (interposer_current && status == CL_SUCCESS)
        note_kernels(program);
    interposer_count_build(interposer_parameters_of(program) != NULL);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    build_options = g_intern_string(options);
    return status;
}
