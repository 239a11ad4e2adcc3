/* Do cblas.h, CLBlast's header, a binding and the library agree on every constant? */
#include "scenario.h"
#include "worker.h"

static const option_type *subject_type(const scene *self, parameter_kind *kind) {
    static const struct {
        const char *subject;
        parameter_kind kind;
    } subjects[] = {{"layout", LAYOUT},
                    {"transpose", A_TRANSPOSE},
                    {"triangle", TRIANGLE},
                    {"diagonal", DIAGONAL},
                    {"side", SIDE}};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(subjects) && !g_str_equal(subjects[i].subject, self->subject))
        i++;
    *kind = subjects[i].kind;
    return parameter_option_type(*kind);
}

static c_header *read_cblas(const scene *self) {
    g_autoptr(GError) error = NULL;
    c_header *cblas = c_header_read(CONFORM_CBLAS_HEADER, &error);
    if (!cblas)
        outcome_skip(self->result, "%s", error->message);
    return cblas;
}

static bool declared(const scene *self, const c_header *header, const char *file, const char *name,
                     int *value) {
    bool found = c_header_constant(header, name, value);
    if (!found)
        outcome_fail(self->result, FAILURE_MISMATCH, name, "%s does not define %s", file, name);
    return found;
}

static bool in_binding(const scene *self, const char *type, const char *name, int *value) {
    bool found = self->via->constant(type, name, value);
    if (!found)
        outcome_fail(self->result, FAILURE_MISMATCH, name, "%s has no constant %s in %s",
                     self->via->title, name, type);
    return found;
}

static void expect_equal(const scene *self, const char *name, const char *where, int value,
                         const char *other, int other_value) {
    scene_expect(self, value == other_value, name, "%s is %d in %s, but %s is %d", name, value,
                 where, other, other_value);
}

/* Takes the values from `header`, or with NULL from the binding. */
static void compare_with_cblas(const scene *self, const c_header *header) {
    parameter_kind kind = LAYOUT;
    const option_type *type = subject_type(self, &kind);
    g_autoptr(c_header) cblas = read_cblas(self);
    for (size_t i = 0; !self->result->skipped && type->words[i]; i++) {
        int ours = 0, theirs = 0;
        bool found = header ? declared(self, header, worker_header_path(), type->values[i], &ours)
                            : in_binding(self, type->type, type->values[i], &ours);
        if (found && declared(self, cblas, CONFORM_CBLAS_HEADER, type->cblas_values[i], &theirs))
            expect_equal(self, type->values[i], header ? worker_header_path() : self->via->title,
                         ours, type->cblas_values[i], theirs);
    }
}

/* The direct binding's own values are those of the build, which say nothing of this library. */
static void header_agrees_with_cblas(const scene *self) {
    const c_header *header = scene_header(self);
    if (header)
        compare_with_cblas(self, header);
}

static void binding_agrees_with_cblas(const scene *self) {
    compare_with_cblas(self, NULL);
}

/* Passes cblas's own numbers for every option, since the header may be of another version. */
static void compute_with_cblas(const scene *self, const c_header *cblas, const place *where,
                               const blas_case *call) {
    g_autoptr(outcome) step = outcome_new();
    g_autoptr(stage) staged = scene_stage(self, where, call, step);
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
        stage_call(staged, where->queue);
        execute_finish(staged, where, step);
    }
    scene_absorb(self, step, call, "given cblas's values");
}

static void library_acts_on_cblas(const scene *self) {
    parameter_kind kind = LAYOUT;
    const option_type *type = subject_type(self, &kind);
    g_autoptr(c_header) cblas = read_cblas(self);
    const place *where = cblas ? worker_place(self->result) : NULL;
    for (unsigned i = 0; where && type->words[i]; i++) {
        /* Only complex data tells a conjugate transpose from a plain one. */
        blas_case call = scene_case(kind == SIDE ? "strmm" : "ctrmv", i);
        call.setting[kind] = i;
        compute_with_cblas(self, cblas, where, &call);
    }
}

static void compare_with_header(const scene *self, const c_header *header, const char *type,
                                bool named) {
    const GPtrArray *names = g_hash_table_lookup(header->enums, type);
    if (!names)
        outcome_skip(self->result, "this CLBlast has no %s", type);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        int ours = 0, theirs = 0;
        c_header_constant(header, name, &theirs);
        if (in_binding(self, type, name, &ours))
            expect_equal(self, name, self->via->title, ours, "the header's", theirs);
        g_autofree char *text = named ? self->via->constant_name(type, theirs) : NULL;
        if (named && g_strcmp0(text, name) != 0)
            outcome_fail(self->result, FAILURE_MISMATCH, name, "%s calls the %s %d \"%s\", not %s",
                         self->via->title, type, theirs, text ? text : "null", name);
    }
}

static void binding_agrees_with_header(const scene *self) {
    const c_header *header = scene_header(self);
    if (header)
        compare_with_header(self, header,
                            g_str_equal(self->subject, "precision") ? "CLBlastPrecision"
                                                                    : "CLBlastKernelMode",
                            false);
}

static void statuses_have_names(const scene *self) {
    const c_header *header = scene_header(self);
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

static void statuses_are_numbered(const scene *self) {
    const c_header *header = scene_header(self);
    if (!header)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(shared_statuses); i++) {
        int value = 0;
        if (declared(self, header, worker_header_path(), shared_statuses[i].name, &value))
            expect_equal(self, shared_statuses[i].name, worker_header_path(), value,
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

const scenario_code constant_scenarios[] = {
    {"constants.cblas", header_agrees_with_cblas, "direct"},
    {"constants.cblas", binding_agrees_with_cblas},
    {"constants.behaviour", library_acts_on_cblas},
    {"constants.header", binding_agrees_with_header},
    {"constants.numbering", statuses_are_numbered},
    {"constants.names", statuses_have_names},
    {NULL},
};
