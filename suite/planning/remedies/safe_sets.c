#include "safe_sets.h"

#define VALUE(set, name) (set)->values[kernel_tunable_position((set)->kernel, name)]

/* The least that CLBlast's tuner tries for the kernel that has GEMMK 0. */
enum { LEAST_KWG = 16, PLAIN_SIDE = 8, PLAIN_TILE = 32, WIDE_TILE = 64 };

/* The other tiled kernel, with the same tiles, work-groups and vectors. */
static void other_gemm_kernel(tuning_set *set) {
    VALUE(set, "GEMMK") = 0;
    VALUE(set, "KREG") = 1;
    VALUE(set, "KWI") = 2;
    VALUE(set, "KWG") = MAX(LEAST_KWG, MAX(VALUE(set, "MDIMC"), VALUE(set, "NDIMC")));
    VALUE(set, "MDIMA") = VALUE(set, "MDIMC");
    VALUE(set, "NDIMB") = VALUE(set, "NDIMC");
}

/* That kernel is made for tiles in local memory, and is often faster with them. */
static void cached_tiles(tuning_set *set) {
    other_gemm_kernel(set);
    VALUE(set, "SA") = VALUE(set, "SB") = 1;
}

static void plain_tiles(tuning_set *set) {
    VALUE(set, "MDIMC") = MIN(VALUE(set, "MDIMC"), PLAIN_SIDE);
    VALUE(set, "NDIMC") = MIN(VALUE(set, "NDIMC"), PLAIN_SIDE);
    VALUE(set, "MWG") = VALUE(set, "NWG") = PLAIN_TILE;
    VALUE(set, "VWM") = VALUE(set, "VWN") = 1;
    other_gemm_kernel(set);
}

static void wide_cached_tiles(tuning_set *set) {
    VALUE(set, "MDIMC") = 2 * (VALUE(set, "NDIMC") = PLAIN_SIDE);
    VALUE(set, "MWG") = VALUE(set, "NWG") = WIDE_TILE;
    VALUE(set, "VWM") = VALUE(set, "VWN") = 4;
    cached_tiles(set);
}

static void one_row_each(tuning_set *set) {
    VALUE(set, "VW2") = VALUE(set, "WPT2") = 1;
}

static void same_rows_in_a_group(tuning_set *set) {
    VALUE(set, "WGS2") *= VALUE(set, "WPT2");
    one_row_each(set);
}

static void smaller_groups(tuning_set *set) {
    VALUE(set, "WGS2") /= 2;
    one_row_each(set);
}

static const struct {
    const char *kernel;
    void (*change)(tuning_set *set);
} changes[] = {
    {"Xgemm", other_gemm_kernel},  {"Xgemm", cached_tiles},     {"Xgemm", wide_cached_tiles},
    {"Xgemm", plain_tiles},        {"XgemvFast", one_row_each}, {"XgemvFast", same_rows_in_a_group},
    {"XgemvFast", smaller_groups},
};

GArray *safe_sets_near(const tuning_set *tuned) {
    GArray *sets = g_array_new(false, false, sizeof(tuning_set));
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        if (!g_str_equal(changes[i].kernel, tuned->kernel->name))
            continue;
        tuning_set made = *tuned;
        made.kernel = kernel_find(tuned->kernel->name);
        made.origin = NULL;
        changes[i].change(&made);
        bool wanted = tuning_set_is_valid(&made, NULL);
        for (guint j = 0; j < sets->len; j++)
            wanted &= !tuning_sets_equal(&made, &g_array_index(sets, tuning_set, j));
        if (wanted)
            g_array_append_val(sets, made);
    }
    return sets;
}

bool safe_sets_fit_like(const tuning_set *set, const tuning_set *tuned) {
    kernel_needs own = set->kernel->needs(set->values), other = tuned->kernel->needs(tuned->values);
    return own.work_items <= other.work_items && own.local_elements <= other.local_elements;
}

static bool allows(const tuning_set *set, const defect *known, const function *called) {
    g_autoptr(device_parameters) alone = device_parameters_new();
    device_parameters_add(alone, set);
    return condition_can_hold(known->when, called, alone);
}

bool safe_sets_only_with(const tuning_set *set, const tuning_set *other, const defect *known,
                         const function *called) {
    return known->when && called->precision == set->precision &&
           routine_runs_kernel(called->routine, set->kernel->name) &&
           defect_concerns(known,
                           &(test){.id = "", .binding = BINDING_REFERENCE, .function = called}) &&
           allows(set, known, called) && !allows(other, known, called);
}

bool safe_sets_exist(const kernel_family *kernel) {
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        if (g_str_equal(changes[i].kernel, kernel->name))
            return true;
    return false;
}
