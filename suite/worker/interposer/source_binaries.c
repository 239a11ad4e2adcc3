#include "source_binaries.h"

#include "compile_watch.h"
#include "interposer_parts.h"

#include <string.h>

static const char mark[] = "source in place of a binary";

static bool enabled;

void source_binaries_enable(void) {
    enabled = true;
}

const char *source_binaries_source(const unsigned char *binary, size_t length) {
    bool marked =
        enabled && binary && length > sizeof mark && memcmp(binary, mark, sizeof mark) == 0;
    return marked ? (const char *)binary + sizeof mark : NULL;
}

static cl_int next(cl_program program, cl_program_info name, size_t size, void *value,
                   size_t *size_out) {
    bool compiles = name == CL_PROGRAM_BINARY_SIZES || name == CL_PROGRAM_BINARIES;
    if (compiles)
        compile_watch_enter();
    cl_int status = FORWARD(clGetProgramInfo, program, name, size, value, size_out);
    if (compiles)
        compile_watch_leave();
    return status;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info param_name, size_t param_value_size,
                        void *param_value, size_t *param_value_size_ret) {
    /* One entry is asked for when the context has one device. */
    bool replaced = enabled && param_value && param_value_size == sizeof(size_t) &&
                    !param_value_size_ret &&
                    (param_name == CL_PROGRAM_BINARY_SIZES || param_name == CL_PROGRAM_BINARIES);
    size_t length = 0;
    if (!replaced || next(program, CL_PROGRAM_SOURCE, 0, NULL, &length) != CL_SUCCESS)
        return next(program, param_name, param_value_size, param_value, param_value_size_ret);
    if (param_name == CL_PROGRAM_BINARY_SIZES) {
        *(size_t *)param_value = sizeof mark + length;
        return CL_SUCCESS;
    }
    char *binary = *(char **)param_value;
    memcpy(binary, mark, sizeof mark);
    return next(program, CL_PROGRAM_SOURCE, length, binary + sizeof mark, NULL);
}
