#include "kernels.h"

/* Until 0.8, the three tuners of GEMV had numbers. The tuner of GEMM's threshold writes a file of
   another name when it is given one size. */
static const struct {
    const char *family, *kernel;
} other_families[] = {
    {"xgemv_1", "Xgemv"},
    {"xgemv_2", "XgemvFast"},
    {"xgemv_3", "XgemvFastRot"},
    {"gemm_routine_single_size", "GemmRoutine"},
};

/* The parameters that one release added to a kernel: 1.4 to Xgemm, and 1.3 to Invert. */
static const struct {
    const char *kernel;
    const char *names[4];
    size_t values[3];
} additions[] = {
    {"Xgemm", {"GEMMK", "KREG"}, {0, 1}},
    {"Invert", {"LOCALPAD", "TMMWGSX", "TMMWGSY"}, {0, 4, 4}},
};

const kernel_family *tuning_kernel_of_family(const char *family) {
    for (size_t i = 0; i < G_N_ELEMENTS(other_families); i++)
        if (names_glob(other_families[i].family, family))
            return kernel_find(other_families[i].kernel);
    for (const kernel_family *each = kernel_families; each->name; each++)
        if (names_glob(each->tuner_family, family))
            return each;
    return NULL;
}

static bool has_any(const char *const *given, const char *const *names) {
    for (; *names; names++)
        if (names_find(given, *names) >= 0)
            return true;
    return false;
}

bool tuning_older_value(const kernel_family *kernel, const char *const *given, const char *name,
                        size_t *value) {
    for (size_t i = 0; i < G_N_ELEMENTS(additions); i++) {
        int position = names_find(additions[i].names, name);
        if (position >= 0 && g_str_equal(additions[i].kernel, kernel->name) &&
            !has_any(given, additions[i].names)) {
            *value = additions[i].values[position];
            return true;
        }
    }
    return false;
}
