/* Do cblas.h, CLBlast's header, a binding and the library agree on every constant? */
#include "library.h"
#include "scenario.h"

static parameter_kind subject_kind(const scenario_context *self) {
    static const char *const subjects[] = {"layout", "transpose", "triangle", "diagonal", NULL};
    static const parameter_kind kinds[] = {LAYOUT, A_TRANSPOSE, TRIANGLE, DIAGONAL};
    int position = names_find(subjects, self->subject);
    return position < 0 ? SIDE : kinds[position];
}

static c_header *read_header(const scenario_context *self, const char *path) {
    g_autoptr(GError) error = NULL;
    c_header *header = c_header_read(path, &error);
    if (!header)
        outcome_skip(self->result, "%s", error->message);
    return header;
}

static bool declared(const scenario_context *self, const c_header *header, const char *file,
                     const char *name, int *value) {
    bool found = c_header_constant(header, name, value);
    if (!found)
        outcome_fail(self->result, FAILURE_MISMATCH, name, "%s does not define %s", file, name);
    return found;
}

/* Where the binding's users get its constants: from the binding itself, or from a header of the
   library under test. The values that we were built with say nothing of that library. */
typedef struct {
    c_header *header; /* NULL for the binding */
    const char *name;
} constant_source;

static void source_clear(constant_source *self) {
    g_clear_pointer(&self->header, c_header_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(constant_source, source_clear)

static bool source_open(const scenario_context *self, constant_source *source) {
    const char *file = self->via->header;
    source->name = file ? scenario_header_path(self, file) : self->via->about->title;
    source->header = file && source->name ? read_header(self, source->name) : NULL;
    return !self->result->skipped;
}

static bool in_binding(const scenario_context *self, const constant_source *source,
                       const char *type, const char *name, int *value) {
    if (source->header)
        return declared(self, source->header, source->name,
                        self->via->spelling ? self->via->spelling(type, name) : name, value);
    bool found = self->via->constant(type, name, value);
    if (!found)
        outcome_fail(self->result, FAILURE_MISMATCH, name, "%s has no constant %s in %s",
                     source->name, name, type);
    return found;
}

static void expect_equal(const scenario_context *self, const char *name, const char *where,
                         int value, const char *other, int other_value) {
    scenario_expect(self, value == other_value, name, "%s is %d in %s, but %s is %d", name, value,
                    where, other, other_value);
}

void check_constants_in_cblas(const scenario_context *self) {
    const option_type *type = parameter_option_type(subject_kind(self));
    g_auto(constant_source) source = {0};
    g_autoptr(c_header) cblas =
        source_open(self, &source) ? read_header(self, CONFORM_CBLAS_HEADER) : NULL;
    for (size_t i = 0; cblas && type->words[i]; i++) {
        int ours = 0, theirs = 0;
        if (in_binding(self, &source, type->type, type->values[i], &ours) &&
            declared(self, cblas, CONFORM_CBLAS_HEADER, type->cblas_values[i], &theirs))
            expect_equal(self, type->values[i], source.name, ours, type->cblas_values[i], theirs);
    }
}

/* Passes cblas's own numbers for every option, since the header may be of another version. */
static void compute_with_cblas(const scenario_context *self, const c_header *cblas,
                               const device_queue *where, const blas_case *call) {
    g_autoptr(outcome) step = outcome_new();
    g_autoptr(staged_call) staged = scenario_staged_call(self, where, call, step);
    for (size_t i = 0; staged && i < call->function->argument_count; i++) {
        const argument *each = &call->function->arguments[i];
        int value = 0;
        if (each->type == ARGUMENT_OPTION &&
            declared(
                self, cblas, CONFORM_CBLAS_HEADER,
                parameter_option_type(each->parameter->kind)->cblas_values[case_value(call, each)],
                &value))
            staged->values[i].integer = (size_t)value;
    }
    if (staged) {
        staged_call_make(staged, where->queue);
        execute_finish(staged, where, step);
    }
    scenario_absorb(self, step, call, "given cblas's values");
}

void check_constants_in_calls(const scenario_context *self) {
    parameter_kind kind = subject_kind(self);
    const option_type *type = parameter_option_type(kind);
    g_autoptr(c_header) cblas = read_header(self, CONFORM_CBLAS_HEADER);
    const device_queue *where = cblas ? scenario_queue(self) : NULL;
    for (unsigned i = 0; where && type->words[i]; i++) {
        /* Only complex data tells a conjugate transpose from a plain one. */
        blas_case call = scenario_case(self, kind == SIDE ? "strmm" : "ctrmv", i);
        call.setting[kind] = i;
        compute_with_cblas(self, cblas, where, &call);
    }
}

static void compare_with_header(const scenario_context *self, const c_header *header,
                                const char *type, bool named) {
    const GPtrArray *names = g_hash_table_lookup(header->enums, type);
    if (!names)
        outcome_skip(self->result, "this CLBlast has no %s", type);
    g_auto(constant_source) source = {0};
    if (!names || !source_open(self, &source))
        return;
    FOR_EACH_IN (const char, name, names) {
        int ours = 0, theirs = 0;
        c_header_constant(header, name, &theirs);
        if (in_binding(self, &source, type, name, &ours))
            expect_equal(self, name, source.name, ours, "that of clblast_c.h", theirs);
        g_autofree char *text = named ? self->via->constant_name(type, theirs) : NULL;
        if (named && g_strcmp0(text, name) != 0)
            outcome_fail(self->result, FAILURE_MISMATCH, name, "%s calls the %s %d \"%s\", not %s",
                         self->via->about->title, type, theirs, text ? text : "null", name);
    }
}

void check_constants_in_header(const scenario_context *self) {
    const c_header *header = scenario_header(self);
    if (header)
        compare_with_header(self, header,
                            g_str_equal(self->subject, "precision") ? "CLBlastPrecision"
                                                                    : "CLBlastKernelMode",
                            false);
}

void check_status_names(const scenario_context *self) {
    const c_header *header = scenario_header(self);
    if (header)
        compare_with_header(self, header, "CLBlastStatusCode", self->via->constant_name != NULL);
}

#define OPENCL(name, code)                                                                         \
    { "CLBlast" #name, #code, code }
/* clBLAS numbers its codes upwards from -1024, and no distribution packages its header now. */
#define CLBLAS(name, theirs, position)                                                             \
    { "CLBlast" #name, "clblas" #theirs, -1024 + (position) }

static const struct {
    const char *name, *origin;
    int value;
} shared_statuses[] = {
    OPENCL(Success, CL_SUCCESS),
    OPENCL(OpenCLCompilerNotAvailable, CL_COMPILER_NOT_AVAILABLE),
    OPENCL(TempBufferAllocFailure, CL_MEM_OBJECT_ALLOCATION_FAILURE),
    OPENCL(OpenCLOutOfResources, CL_OUT_OF_RESOURCES),
    OPENCL(OpenCLOutOfHostMemory, CL_OUT_OF_HOST_MEMORY),
    OPENCL(OpenCLBuildProgramFailure, CL_BUILD_PROGRAM_FAILURE),
    OPENCL(InvalidValue, CL_INVALID_VALUE),
    OPENCL(InvalidCommandQueue, CL_INVALID_COMMAND_QUEUE),
    OPENCL(InvalidMemObject, CL_INVALID_MEM_OBJECT),
    OPENCL(InvalidBinary, CL_INVALID_BINARY),
    OPENCL(InvalidBuildOptions, CL_INVALID_BUILD_OPTIONS),
    OPENCL(InvalidProgram, CL_INVALID_PROGRAM),
    OPENCL(InvalidProgramExecutable, CL_INVALID_PROGRAM_EXECUTABLE),
    OPENCL(InvalidKernelName, CL_INVALID_KERNEL_NAME),
    OPENCL(InvalidKernelDefinition, CL_INVALID_KERNEL_DEFINITION),
    OPENCL(InvalidKernel, CL_INVALID_KERNEL),
    OPENCL(InvalidArgIndex, CL_INVALID_ARG_INDEX),
    OPENCL(InvalidArgValue, CL_INVALID_ARG_VALUE),
    OPENCL(InvalidArgSize, CL_INVALID_ARG_SIZE),
    OPENCL(InvalidKernelArgs, CL_INVALID_KERNEL_ARGS),
    OPENCL(InvalidLocalNumDimensions, CL_INVALID_WORK_DIMENSION),
    OPENCL(InvalidLocalThreadsTotal, CL_INVALID_WORK_GROUP_SIZE),
    OPENCL(InvalidLocalThreadsDim, CL_INVALID_WORK_ITEM_SIZE),
    OPENCL(InvalidGlobalOffset, CL_INVALID_GLOBAL_OFFSET),
    OPENCL(InvalidEventWaitList, CL_INVALID_EVENT_WAIT_LIST),
    OPENCL(InvalidEvent, CL_INVALID_EVENT),
    OPENCL(InvalidOperation, CL_INVALID_OPERATION),
    OPENCL(InvalidBufferSize, CL_INVALID_BUFFER_SIZE),
    OPENCL(InvalidGlobalWorkSize, CL_INVALID_GLOBAL_WORK_SIZE),
    CLBLAS(NotImplemented, NotImplemented, 0),
    CLBLAS(InvalidMatrixA, InvalidMatA, 2),
    CLBLAS(InvalidMatrixB, InvalidMatB, 3),
    CLBLAS(InvalidMatrixC, InvalidMatC, 4),
    CLBLAS(InvalidVectorX, InvalidVecX, 5),
    CLBLAS(InvalidVectorY, InvalidVecY, 6),
    CLBLAS(InvalidDimension, InvalidDim, 7),
    CLBLAS(InvalidLeadDimA, InvalidLeadDimA, 8),
    CLBLAS(InvalidLeadDimB, InvalidLeadDimB, 9),
    CLBLAS(InvalidLeadDimC, InvalidLeadDimC, 10),
    CLBLAS(InvalidIncrementX, InvalidIncX, 11),
    CLBLAS(InvalidIncrementY, InvalidIncY, 12),
    CLBLAS(InsufficientMemoryA, InsufficientMemMatA, 13),
    CLBLAS(InsufficientMemoryB, InsufficientMemMatB, 14),
    CLBLAS(InsufficientMemoryC, InsufficientMemMatC, 15),
    CLBLAS(InsufficientMemoryX, InsufficientMemVecX, 16),
    CLBLAS(InsufficientMemoryY, InsufficientMemVecY, 17),
};

void check_status_numbers(const scenario_context *self) {
    const c_header *header = scenario_header(self);
    if (!header)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(shared_statuses); i++) {
        int value = 0;
        if (declared(self, header, library_header_path(), shared_statuses[i].name, &value))
            expect_equal(self, shared_statuses[i].name, library_header_path(), value,
                         shared_statuses[i].origin, shared_statuses[i].value);
    }
    const GPtrArray *names = g_hash_table_lookup(header->enums, "CLBlastStatusCode");
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        void *value = g_hash_table_lookup(header->constants, names->pdata[i]);
        const char *owner = g_hash_table_lookup(owners, value);
        if (owner)
            outcome_fail(self->result, FAILURE_MISMATCH, names->pdata[i],
                         "%s has the same number as %s", (char *)names->pdata[i], owner);
        g_hash_table_insert(owners, value, names->pdata[i]);
    }
}
