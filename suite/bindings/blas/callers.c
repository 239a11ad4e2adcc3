/* Calls a host library's functions by their C names, and by their Fortran names. */
#include "dialect_message.h"
#include "interface.h"
#include "library.h"
#include "linkage.h"
#include "scenarios.h"

BLAS_SCENARIOS(SCENARIO_DECLARATION)

static bool open_interface(blas_interface *self, const json_t *setup, GError **error) {
    self->dialect = dialect_of_message(setup, self->dialect.fortran);
    if (!self->dialect.suffix)
        affixes_find(&self->dialect);
    self->floats_known = channel_flag(setup, "floats_known");
    self->complex_known = channel_flag(setup, "complex_known");
    self->reaches_xerbla = channel_flag(setup, "reaches_xerbla");
    self->entries = g_renew(void *, self->entries, function_whole_table()->len);
    bool any = false;
    FOR_EACH (const function, called, function_whole_table()) {
        void *entry = function_is_in(called, true)
                          ? library_symbol(blas_dialect_symbol(&self->dialect, called))
                          : NULL;
        self->entries[function_position(called)] = entry;
        any |= entry != NULL;
    }
    return any ||
           fail(error, "the library has no %s names", self->dialect.fortran ? "Fortran" : "cblas_");
}

static const char *obstacle_in(const blas_interface *self, const blas_case *call) {
    const function *called = call->function;
    const parameter *result = case_single_result(called);
    if (call->breakage && !self->reaches_xerbla)
        return "the library lets no program take the place of its xerbla";
    if (!self->dialect.fortran || !result || result->kind == INDEX ||
        called->routine->returns_double)
        return NULL;
    bool known = !blas_api_returns_result(called)
                     ? self->complex_known
                     : self->floats_known || called->precision->component_size == sizeof(double);
    return known ? NULL : "no call showed how the library returns such a result";
}

static bool constant_in(const blas_interface *self, const char *name, int *value) {
    for (parameter_kind kind = LAYOUT; kind <= DIAGONAL; kind++) {
        const option_type *type = parameter_option_type(kind);
        for (size_t i = 0; i < G_N_ELEMENTS(type->values); i++) {
            if (g_strcmp0(type->values[i], name) != 0)
                continue;
            *value = self->dialect.fortran ? blas_api_letter(kind, i) : (int)type->numbers[i];
            return true;
        }
    }
    return false;
}

/* MKL chooses its kernels at the first call. */
static void describe_interface(const blas_interface *self, const binding_caller *via,
                               json_t *answer) {
    probes_call(via, "dscal", 1, 2, (const double[PROBE_NUMBERS]){1}, &(double){0});
    g_autofree char *files = linkage_files_of(self->entries, function_whole_table()->len);
    channel_set(answer, "calls", files);
    dialect_into_message(&self->dialect, answer);
    identity_describe(&self->dialect, answer);
}

static const scenario_function scenarios[] = {BLAS_SCENARIOS(SCENARIO_FUNCTION){0}};

#define DEFINE_CALLER(name, is_fortran)                                                            \
    extern const binding_caller name##_caller;                                                     \
    static blas_interface name = {.dialect.fortran = (is_fortran)};                                \
    static bool name##_open(const json_t *setup, GError **error) {                                 \
        return open_interface(&(name), setup, error);                                              \
    }                                                                                              \
    static bool name##_has(const function *called) {                                               \
        return (name).entries[function_position(called)] != NULL;                                  \
    }                                                                                              \
    static bool name##_constant(G_GNUC_UNUSED const char *type, const char *word, int *value) {    \
        return constant_in(&(name), word, value);                                                  \
    }                                                                                              \
    static call_result name##_call(const function *called, const call_value *values,               \
                                   G_GNUC_UNUSED const blas_case *whole) {                         \
        return foreign_call((name).entries[function_position(called)], &(name).dialect, false,     \
                            called, values);                                                       \
    }                                                                                              \
    static const char *name##_obstacle(const blas_case *call) {                                    \
        return obstacle_in(&(name), call);                                                         \
    }                                                                                              \
    static json_t *name##_calibrate(G_GNUC_UNUSED void *queue) {                                   \
        return probes_calibrate(&(name), &name##_caller);                                          \
    }                                                                                              \
    static void name##_describe(json_t *answer) {                                                  \
        describe_interface(&(name), &name##_caller, answer);                                       \
    }                                                                                              \
    const binding_caller name##_caller = {.open = name##_open,                                     \
                                          .has = name##_has,                                       \
                                          .constant = name##_constant,                             \
                                          .call = name##_call,                                     \
                                          .obstacle = name##_obstacle,                             \
                                          .calibrate = name##_calibrate,                           \
                                          .describe = name##_describe,                             \
                                          .leaves_refused_call = true,                             \
                                          .scenarios = scenarios};

DEFINE_CALLER(cblas, false)
DEFINE_CALLER(fortran, true)
