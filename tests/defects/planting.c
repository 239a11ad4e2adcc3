/* Preloaded, it plants the fault that PLANT names in the source of every kernel that CLBlast
 * builds. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <glib.h>

/* The macros with which the kernels begin and make their sums. */
#define ARITHMETIC "#define (?:SetToZero|Multiply|MultiplyAdd)\\((\\w+)[,)].*"

static const struct {
    const char *plant, *pattern, *replacement;
} faults[] = {
    {"value", ARITHMETIC, "\\0; \\1 += 7"},
    {"value", "imax\\[imax_offset\\] = imaxlm\\[0\\]", "\\0 + 1000"},
    {"value", "ygm\\[id\\*y_inc \\+ y_offset\\] = temp", "\\0 + 7"},
    {"nan", ARITHMETIC, "\\0; \\1 += NAN"},
    {"overwrite", "(?:AXPBY|MultiplyAdd)\\(ygm\\[g?id\\*y_inc \\+ y_offset\\], alpha,.*;",
     "\\0 ygm[y_offset + 200] = alpha;"},
    {"overwrite", "Add\\(im_buffer\\[input_index \\+ im_offset\\].*;",
     "\\0 im_buffer[im_offset + 200] = 7;"},
};

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, strings[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        if (g_strcmp0(g_getenv("PLANT"), faults[i].plant) != 0)
            continue;
        g_autoptr(GRegex) pattern = g_regex_new(faults[i].pattern, 0, 0, NULL);
        g_autofree char *planted =
            g_regex_replace(pattern, source->str, -1, 0, faults[i].replacement, 0, NULL);
        g_string_assign(source, planted);
    }
    return (G_GNUC_EXTENSION(__typeof__(&clCreateProgramWithSource)) dlsym(RTLD_NEXT, __func__))(
        context, 1, (const char *[]){source->str}, NULL, errcode_ret);
}
