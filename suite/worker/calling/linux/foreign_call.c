#include "foreign_call.h"

#include "catching.h"

#include <clblast_c.h>
#include <ffi.h>
#include <setjmp.h>
#include <string.h>

/* The only way in which CLBlast's Netlib API tells a status. */
#define STATUS_MESSAGE "std::runtime_error: CLBlast returned with error code "

static _Thread_local bool reported_invalid;
static _Thread_local jmp_buf *way_out;

static void report_invalid(void) {
    reported_invalid = true;
    if (way_out)
        longjmp(*way_out, 1);
}

/* As in any program that defines them, these take the place of the library's. */
void cblas_xerbla(int position, const char *name, const char *format, ...);
void xerbla_(const char *name, const int *position, size_t length);

void cblas_xerbla(G_GNUC_UNUSED int position, G_GNUC_UNUSED const char *name,
                  G_GNUC_UNUSED const char *format, ...) {
    report_invalid();
}

void xerbla_(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED const int *position,
             G_GNUC_UNUSED size_t length) {
    report_invalid();
}

/* Every integer is passed with 64 bits. A function that takes 32 finds them in the same place, in a
   register, on the stack or in memory, so no guess at the width can spoil a call. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(size_t) == sizeof(int64_t));

typedef struct {
    void *entry;
    ffi_cif interface;
    unsigned count;
    ffi_type *types[MAX_ARGUMENTS];
    void *arguments[MAX_ARGUMENTS];
    struct {
        size_t integer;
        void *pointer;
    } held[MAX_ARGUMENTS];
    union {
        ffi_sarg integer;
        double parts[2];
    } returned;
} pending_call;

static bool is_double(const function *called) {
    return called->precision->component_size == sizeof(double);
}

static void add(pending_call *self, ffi_type *type, void *value) {
    self->types[self->count] = type;
    self->arguments[self->count++] = value;
}

static void add_pointer(pending_call *self, void *pointer) {
    self->held[self->count].pointer = pointer;
    add(self, &ffi_type_pointer, &self->held[self->count].pointer);
}

static void add_integer(pending_call *self, size_t integer, bool by_value) {
    size_t *place = &self->held[self->count].integer;
    *place = integer;
    if (by_value)
        add(self, &ffi_type_sint64, place);
    else
        add_pointer(self, place);
}

/* The argument after a buffer is its offset. */
static void *first_element(const function *called, const call_value *values, size_t position) {
    const precision *type = called->precision;
    size_t size = called->arguments[position].parameter->kind == INDEX
                      ? sizeof(cl_uint)
                      : type->components * type->component_size;
    return (char *)values[position].pointer + values[position + 1].integer * size;
}

static void add_arguments(pending_call *self, const blas_dialect *dialect, const function *called,
                          const call_value *values) {
    size_t letters = 0;
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *which = &called->arguments[i];
        if (!blas_dialect_takes(dialect, called, which))
            continue;
        bool by_value = blas_dialect_takes_by_value(dialect, called, which);
        void *numbers =
            which->type == ARGUMENT_BUFFER ? first_element(called, values, i) : values[i].pointer;
        if (!numbers)
            add_integer(self, values[i].integer, by_value);
        else if (by_value)
            add(self, is_double(called) ? &ffi_type_double : &ffi_type_float, numbers);
        else
            add_pointer(self, numbers);
        letters += dialect->fortran && which->type == ARGUMENT_OPTION;
    }
    /* Fortran has the length of each text follow the arguments. */
    while (letters--)
        add_integer(self, 1, true);
}

static void *place_of_result(const function *called, const call_value *values) {
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->arguments[i].type == ARGUMENT_BUFFER &&
            called->arguments[i].parameter == case_single_result(called))
            return first_element(called, values, i);
    return NULL;
}

static ffi_type *returned_type(const blas_dialect *dialect, const function *called) {
    if (!blas_dialect_returns_result(dialect, called))
        return &ffi_type_void;
    if (case_single_result(called)->kind == INDEX)
        return &ffi_type_sint;
    if (!blas_api_returns_result(called))
        return is_double(called) ? &ffi_type_complex_double : &ffi_type_complex_float;
    return is_double(called) || blas_dialect_widens_result(dialect, called) ? &ffi_type_double
                                                                            : &ffi_type_float;
}

/* The position in an empty vector is 0 in Fortran too. A search's first argument is the length. */
static void store_result(const pending_call *self, const blas_dialect *dialect,
                         const function *called, const call_value *values, void *place) {
    if (case_single_result(called)->kind == INDEX)
        *(int *)place = (int)self->returned.integer - (dialect->fortran && values[0].integer);
    else if (blas_dialect_widens_result(dialect, called))
        *(float *)place = (float)self->returned.parts[0];
    else
        memcpy(place, &self->returned, self->interface.rtype->size);
}

static void invoke(void *pointer) {
    pending_call *self = pointer;
    void (*entry)(void) = NULL;
    *(void **)&entry = self->entry;
    ffi_call(&self->interface, entry, &self->returned, self->arguments);
}

/* The xerbla of BLAS ends the program, so a library need not be ready for one that returns. */
static void invoke_until_refused(pending_call *self) {
    jmp_buf here;
    way_out = &here;
    if (setjmp(here) == 0)
        invoke(self);
    way_out = NULL;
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

call_result foreign_call(void *entry, const blas_dialect *dialect, bool may_throw,
                         const function *called, const call_value *values) {
    pending_call made = {.entry = entry};
    void *place = place_of_result(called, values);
    bool returns = blas_dialect_returns_result(dialect, called);
    if (place && !returns && dialect->fortran)
        add_pointer(&made, place);
    add_arguments(&made, dialect, called, values);
    if (place && !returns && !dialect->fortran)
        add_pointer(&made, place);
    ffi_prep_cif(&made.interface, FFI_DEFAULT_ABI, made.count, returned_type(dialect, called),
                 made.types);
    reported_invalid = false;
    char *exception = may_throw ? catching_run(invoke, &made) : NULL;
    if (!may_throw)
        invoke_until_refused(&made);
    if (place && returns && !exception)
        store_result(&made, dialect, called, values, place);
    return result_of(exception);
}
