/* Preloaded, it makes the edits that MEND names, with commas, in each kernel that CLBlast builds.
 */
#include <CL/cl.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>

#define UPDATE_OF_Y(sum) "AXPBY\\((ygm\\[[^]]*\\]), alpha, (" sum "), beta, (\\w+)\\);"
#define WITHOUT_OLD_Y                                                                              \
    "{ real old = \\3; if (IsZero(beta)) { SetToZero(old); } AXPBY(\\1, alpha, \\2, beta, old); }"

static const struct {
    const char *name, *pattern, *replacement;
} edits[] = {
    {"Xgemv", UPDATE_OF_Y("acc1\\[_w\\]"), WITHOUT_OLD_Y},
    {"XgemvFast", UPDATE_OF_Y("acc2\\[_w\\]"), WITHOUT_OLD_Y},
    {"XgemvFastRot", UPDATE_OF_Y("acc3"), WITHOUT_OLD_Y},
    {"Xhad", "MultiplyAdd\\(\\w+, beta, \\w+\\);", "if (!IsZero(beta)) { \\0 }"},
    {"XhadFast", "MultiplyAddVector\\((\\w+), beta, \\w+\\)", "(IsZero(beta) ? \\1 : \\0)"},
    {"XgemmUpper", "(?s)(void XgemmUpper\\(.*?\\bif \\()", "\\1GEMMK == 0 && "},
    {"XgemmLower", "(?s)(void XgemmLower\\(.*?\\bif \\()", "\\1GEMMK == 0 && "},
    /* No mending: every sum in double precision goes wrong. */
    {"spoil_double", "#define MultiplyAdd\\((\\w+),.*", "\\0; \\1 += (PRECISION == 64)"},
};

static gboolean is_asked_for(const char *name) {
    g_auto(GStrv) names = g_strsplit(g_getenv("MEND") ? g_getenv("MEND") : "", ",", -1);
    return g_strv_contains((const char *const *)names, name);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, strings[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        if (!is_asked_for(edits[i].name))
            continue;
        g_autoptr(GRegex) pattern = g_regex_new(edits[i].pattern, 0, 0, NULL);
        g_autofree char *edited =
            g_regex_replace(pattern, source->str, -1, 0, edits[i].replacement, 0, NULL);
        g_string_assign(source, edited);
    }
    /* As a driver does. */
    if (is_asked_for("chatter"))
        for (int stream = 0; stream < 2; stream++)
            fprintf(stream ? stderr : stdout, "%u warning generated.\n", count);
    return (G_GNUC_EXTENSION(__typeof__(&clCreateProgramWithSource)) dlsym(RTLD_NEXT, __func__))(
        context, 1, (const char *[]){source->str}, NULL, errcode_ret);
}
