#include "netlib_caller.h"

#include "catching.h"
#include "functions.h"

#include <clblast_c.h>
#include <ffi.h>
#include <string.h>

/* The only way in which CLBlast's Netlib API tells a status. */
#define STATUS_MESSAGE "std::runtime_error: CLBlast returned with error code "

static _Thread_local bool reported_invalid;

void cblas_xerbla(int position, const char *name, const char *format, ...);

void cblas_xerbla(G_GNUC_UNUSED int position, G_GNUC_UNUSED const char *name,
                  G_GNUC_UNUSED const char *format, ...) {
    reported_invalid = true;
}

typedef struct {
    void *entry;
    ffi_cif interface;
    unsigned count;
    ffi_type *types[MAX_ARGUMENTS];
    void *arguments[MAX_ARGUMENTS];
    union {
        int integer;
        void *pointer;
    } held[MAX_ARGUMENTS];
    union {
        ffi_sarg integer;
        double real;
    } returned;
} foreign_call;

static ffi_type *real_type(const function *called) {
    return called->precision->component_size == sizeof(double) ? &ffi_type_double : &ffi_type_float;
}

static void add(foreign_call *self, ffi_type *type, void *value) {
    self->types[self->count] = type;
    self->arguments[self->count++] = value;
}

static void add_pointer(foreign_call *self, void *pointer) {
    self->held[self->count].pointer = pointer;
    add(self, &ffi_type_pointer, &self->held[self->count]);
}

/* The argument after a buffer is its offset. */
static void *first_element(const function *called, const call_value *values, size_t position) {
    const precision *type = called->precision;
    size_t size = called->arguments[position].parameter->kind == INDEX
                      ? sizeof(cl_uint)
                      : type->components * type->component_size;
    return (char *)values[position].pointer + values[position + 1].integer * size;
}

static void add_argument(foreign_call *self, const function *called, const call_value *values,
                         size_t position) {
    const argument *which = &called->arguments[position];
    void *numbers = which->type == ARGUMENT_BUFFER ? first_element(called, values, position)
                                                   : values[position].pointer;
    if (!netlib_takes_by_value(called, which)) {
        add_pointer(self, numbers);
    } else if (numbers) {
        add(self, real_type(called), numbers);
    } else {
        self->held[self->count].integer = (int)values[position].integer;
        add(self, &ffi_type_sint, &self->held[self->count]);
    }
}

static void invoke(void *pointer) {
    foreign_call *self = pointer;
    void (*entry)(void) = NULL;
    *(void **)&entry = self->entry;
    ffi_call(&self->interface, entry, &self->returned, self->arguments);
}

static call_result result_of(char *exception) {
    if (!exception)
        return (call_result){.status = reported_invalid ? CLBlastInvalidValue : CLBlastSuccess};
    if (!g_str_has_prefix(exception, STATUS_MESSAGE))
        return (call_result){.exception = exception};
    int status = (int)g_ascii_strtoll(exception + strlen(STATUS_MESSAGE), NULL, 10);
    g_free(exception);
    return (call_result){.status = status, .status_was_thrown = true};
}

call_result netlib_call(void *entry, const function *called, const call_value *values) {
    foreign_call made = {.entry = entry};
    const parameter *single = case_single_result(called);
    void *place = NULL;
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        if (netlib_takes(called, which))
            add_argument(&made, called, values, i);
        else if (which->type == ARGUMENT_BUFFER)
            place = first_element(called, values, i);
    }
    bool returns = netlib_returns_result(called);
    if (single && !returns)
        add_pointer(&made, place);
    ffi_type *type = !single || !returns     ? &ffi_type_void
                     : single->kind == INDEX ? &ffi_type_sint
                                             : real_type(called);
    ffi_prep_cif(&made.interface, FFI_DEFAULT_ABI, made.count, type, made.types);

    reported_invalid = false;
    char *exception = catching_run(invoke, &made);
    int index = (int)made.returned.integer;
    if (returns && place && !exception)
        memcpy(place, type == &ffi_type_sint ? (void *)&index : &made.returned, type->size);
    return result_of(exception);
}
