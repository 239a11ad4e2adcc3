#include "spelling.h"

#include <string.h>

#define PREFIX "CLBlast"

const char *cxx_number_type(const precision *type, bool real) {
    return type->components == 1 || real ? type->component_c_type
                                         : phrase("std::complex<%s>", type->component_c_type);
}

static bool has_real_scalar(const function *called, parameter_kind kind) {
    const parameter *scalar = called->routine ? routine_parameter(called->routine, kind) : NULL;
    return scalar && scalar->real;
}

/* A template is named by the type of alpha, and by that of beta too if the two differ. */
const char *cxx_function_name(const function *called) {
    const char *name = called->symbol + strlen(PREFIX);
    if (!called->precision)
        return name;
    g_autofree char *stem = g_strdup(name + strlen(name) - strlen(called->family));
    stem[0] = g_ascii_toupper(stem[0]);
    bool real = has_real_scalar(called, ALPHA), mixed = !real && has_real_scalar(called, BETA);
    return phrase("%s<%s%s%s>", called->size_query ? "Gemm" : stem,
                  cxx_number_type(called->precision, real), mixed ? ", " : "",
                  mixed ? called->precision->component_c_type : "");
}

const char *cxx_symbol_prefix(const function *called) {
    static const char *const codes[][2] = {{"std::complex", "St7complex"},
                                           {"float", "f"},
                                           {"double", "d"},
                                           {"cl_half", "t"},
                                           {"<", "I"},
                                           {">", "E"},
                                           {", ", ""}};
    const char *name = cxx_function_name(called);
    int length = (int)strcspn(name, "<");
    g_autoptr(GString) arguments = g_string_new(name + length);
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        g_string_replace(arguments, codes[i][0], codes[i][1], 0);
    return phrase("_ZN7clblast%d%.*s%sE", length, length, name, arguments->str);
}

const char *cxx_type(const function *called, const argument *which) {
    switch (which->type) {
    case ARGUMENT_OPTION:
    case ARGUMENT_PRECISION:
        return function_c_type(called, which) + strlen(PREFIX);
    case ARGUMENT_SCALAR:
        return cxx_number_type(called->precision, which->parameter->real);
    case ARGUMENT_SCALARS:
        return phrase("const %s *", cxx_number_type(called->precision, false));
    case ARGUMENT_SIZES:
        return "const size_t *";
    case ARGUMENT_SIZE_OUT:
        return "size_t &";
    default:
        return function_c_type(called, which);
    }
}

/* Only the names of statuses do not repeat their type. */
const char *cxx_enumerator(const char *type, const char *name) {
    const char *rest = name + strlen(g_str_has_prefix(name, type) ? type : PREFIX);
    return interned(g_strconcat(type + strlen(PREFIX), "::k", rest, NULL));
}
