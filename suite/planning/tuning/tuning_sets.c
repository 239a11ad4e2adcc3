#include "tuning_sets.h"

#include <string.h>

enum {
    CANDIDATES = 1500,
    MOST_REGISTERS = 256,
    MOST_ITEMS = 4096,
    MOST_LOCAL = 20000,
    PORTABLE_ITEMS = 256,
    PORTABLE_LOCAL = 8192,
    LARGEST_VALUE = 16384,
    LONG_ORIGIN = 500
};

#define AND_OTHERS "; and others"

/* For each parameter a bit for each value seen, and two more for being below and above its mirror.
 */
typedef struct {
    uint64_t seen[MAX_TUNABLES];
    size_t variants;
} coverage;

#define BELOW (UINT64_C(1) << 62)
#define ABOVE (UINT64_C(1) << 63)

static coverage coverage_of(const tuning_set *set) {
    coverage result = {.variants = set->kernel->needs(set->values).variants};
    for (size_t i = 0; set->kernel->tunables[i].name; i++) {
        const char *mirror = set->kernel->tunables[i].mirror;
        size_t value = set->values[i];
        size_t other = mirror ? set->values[kernel_tunable_position(set->kernel, mirror)] : value;
        result.seen[i] = (value ? value * 2 : 1) | (value < other   ? BELOW
                                                    : value > other ? ABOVE
                                                                    : 0);
    }
    return result;
}

static int newly_covered(const coverage *so_far, const tuning_set *set, uint64_t mask) {
    coverage added = coverage_of(set);
    int count = 0;
    for (size_t i = 0; i < MAX_TUNABLES; i++)
        count += __builtin_popcountll(added.seen[i] & ~so_far->seen[i] & mask);
    return count;
}

static size_t draw_value(GRand *random, const tunable *range) {
    size_t choices[16] = {0}, count = 0;
    for (size_t value = range->least; value <= range->most; value = value ? value * 2 : 1)
        choices[count++] = value;
    return choices[g_rand_int_range(random, 0, (gint32)count)];
}

tuning_set tuning_set_draw(const kernel_family *kernel, GRand *random) {
    for (;;) {
        tuning_set set = {kernel};
        for (size_t i = 0; kernel->tunables[i].name; i++)
            set.values[i] = draw_value(random, &kernel->tunables[i]);
        kernel_needs needs = kernel->needs(set.values);
        if (needs.valid && needs.registers <= MOST_REGISTERS && needs.work_items <= MOST_ITEMS &&
            needs.local_elements <= MOST_LOCAL)
            return set;
    }
}

static GArray *valid_candidates(const kernel_family *kernel) {
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(kernel->name));
    GArray *candidates = g_array_new(false, false, sizeof(tuning_set));
    size_t combinations = 1;
    for (const tunable *each = kernel->tunables; each->name; each++)
        combinations *= g_bit_storage((gulong)each->most) - g_bit_storage((gulong)each->least) + 1 +
                        (each->least == 0 && each->most);
    while (candidates->len < MIN(CANDIDATES, 4 * combinations)) {
        tuning_set set = tuning_set_draw(kernel, random);
        g_array_append_val(candidates, set);
    }
    return candidates;
}

static int new_values(const coverage *so_far, const tuning_set *set) {
    return newly_covered(so_far, set, UINT64_MAX);
}

static int new_variants(const coverage *so_far, const tuning_set *set) {
    return __builtin_popcountll(coverage_of(set).variants & ~so_far->variants);
}

typedef int novelty(const coverage *so_far, const tuning_set *set);

/* Sets that every GPU can run come first, so that few values depend on a set that is skipped. */
static long merit(long fresh, const tuning_set *set) {
    kernel_needs needs = set->kernel->needs(set->values);
    bool portable = needs.work_items <= PORTABLE_ITEMS && needs.local_elements <= PORTABLE_LOCAL;
    return fresh == 0 ? 0
                      : (fresh + (portable ? 100 : 0)) * 4 * MOST_REGISTERS - (long)needs.registers;
}

static const tuning_set *best_of(const GArray *candidates, const coverage *so_far, novelty *fresh) {
    const tuning_set *best = NULL;
    long best_merit = 0;
    FOR_EACH (const tuning_set, each, candidates) {
        long this_merit = merit(fresh(so_far, each), each);
        if (this_merit > best_merit) {
            best_merit = this_merit;
            best = each;
        }
    }
    return best;
}

static void mark_showcase(const GPtrArray *sets, guint first) {
    static const coverage nothing;
    tuning_set *best = sets->pdata[first];
    for (guint i = first; i < sets->len; i++)
        if (merit(new_variants(&nothing, sets->pdata[i]), sets->pdata[i]) >
            merit(new_variants(&nothing, best), best))
            best = sets->pdata[i];
    best->showcase = new_variants(&nothing, best) > 0;
}

/* The sets' values are part of test ids. So a new aim adds sets after those of the earlier ones. */
static void add_covering_sets(GPtrArray *sets, const kernel_family *kernel) {
    static novelty *const aims[] = {new_values, new_variants};
    g_autoptr(GArray) candidates = valid_candidates(kernel);
    coverage so_far = {{0}};
    guint first = sets->len;
    for (size_t aim = 0; aim < G_N_ELEMENTS(aims); aim++) {
        for (const tuning_set *best = NULL; (best = best_of(candidates, &so_far, aims[aim]));) {
            tuning_set *set = g_memdup2(best, sizeof *best);
            set->in_quick = sets->len == first;
            set->asymmetric = set->in_quick || newly_covered(&so_far, set, BELOW | ABOVE) > 0;
            g_ptr_array_add(sets, set);
            coverage added = coverage_of(set);
            for (size_t i = 0; i < MAX_TUNABLES; i++)
                so_far.seen[i] |= added.seen[i];
            so_far.variants |= added.variants;
        }
    }
    mark_showcase(sets, first);
}

/* AMD takes the first two paths, Arm and Qualcomm the third, and Qualcomm the fourth. */
const tuning_set tuning_vendor_paths[] = {
    {.define = "USE_CL_MAD", .samples = "axpy gemv syrk", .in_quick = true},
    {.define = "USE_STAGGERED_INDICES", .samples = "gemm"},
    {.define = "GLOBAL_MEM_FENCE", .samples = "syrk"},
    {.define = "RELAX_WORKGROUP_SIZE", .samples = "axpy dot gemv syrk"},
    {0},
};

/* The kernels have code for vectors of up to 16, and OverrideParameters takes that width, although
   the tuners stop earlier. These sets meet the tuners' constraints, and are quick to compile. */
// clang-format off
static const struct {
    const char *kernel;
    size_t values[MAX_TUNABLES];
} wide_sets[] = {
    {"Xaxpy", {16, 64, 2}},
    {"XgemvFast", {8, 32, 16}},
    {"XgemvFast", {16, 16, 32}},
    {"XgemvFastRot", {16, 32, 32}},
    {"Copy", {8, 8, 16, 2}},
    {"XgemmDirect", {2, 2, 2, 16, 16, 1, 1, 16, 1, 32}},
    {"XgemmDirect", {2, 16, 16, 2, 2, 1, 1, 1, 16, 32}},
    {"Xgemm", {0, 1, 16, 2, 2, 2, 64, 8, 8, 16, 1, 0, 1, 0, 16, 1}},
    {"Xgemm", {0, 1, 16, 2, 8, 8, 16, 2, 2, 64, 0, 1, 0, 1, 1, 16}},
    {"Xgemm", {1, 2, 1, 1, 2, 2, 32, 16, 16, 32, 0, 0, 0, 0, 16, 1}},
    {"Xgemm", {1, 16, 1, 1, 32, 32, 32, 2, 2, 32, 0, 0, 0, 0, 1, 16}},
};
// clang-format on

static void add_wide_sets(GPtrArray *sets) {
    for (size_t i = 0; i < G_N_ELEMENTS(wide_sets); i++) {
        tuning_set *set = NEW(tuning_set, kernel_find(wide_sets[i].kernel));
        memcpy(set->values, wide_sets[i].values, sizeof set->values);
        g_ptr_array_add(sets, set);
    }
}

/* Routines other than a kernel's sample that have code of their own for each value of some of its
   parameters. */
typedef struct {
    const char *kernel, *parameters[4], *routines;
} own_code;

static const own_code own_codes[] = {
    {"Xaxpy", {"VW"}, "scal had"},
    {"Xgemm", {"SA", "SB", "GEMMK"}, "syrk gemmbatched gemmstridedbatched"},
};

static bool take_same_code(const own_code *row, const tuning_set *one, const tuning_set *other) {
    for (const char *const *name = row->parameters; *name; name++)
        if (tuning_set_value(one, *name) != tuning_set_value(other, *name))
            return false;
    return true;
}

/* Each combination of those values goes to these routines in the set that is quickest to compile,
   of those that the quick tier lacks. */
static void spread_to_routines(const GPtrArray *sets, const own_code *row) {
    const kernel_family *kernel = kernel_find(row->kernel);
    FOR_EACH_IN (tuning_set, set, sets) {
        tuning_set *best = NULL;
        FOR_EACH_IN (tuning_set, other, sets)
            if (set->kernel == kernel && other->kernel == kernel && !other->in_quick &&
                take_same_code(row, set, other) && (!best || merit(1, other) > merit(1, best)))
                best = other;
        if (best)
            best->samples = row->routines;
    }
}

static GPtrArray *generate(void) {
    GPtrArray *sets = g_ptr_array_new();
    for (const kernel_family *kernel = kernel_families; kernel->name; kernel++)
        add_covering_sets(sets, kernel);
    for (const tuning_set *path = tuning_vendor_paths; path->define; path++)
        g_ptr_array_add(sets, (tuning_set *)path);
    add_wide_sets(sets);
    for (size_t i = 0; i < G_N_ELEMENTS(own_codes); i++)
        spread_to_routines(sets, &own_codes[i]);
    return sets;
}

GPtrArray *tuning_generated_sets(void) {
    return ONCE(generate());
}

char *tuning_set_name(const tuning_set *self) {
    GString *name = g_string_new(self->kernel ? self->kernel->name : self->define);
    for (size_t i = 0; self->kernel && self->kernel->tunables[i].name; i++)
        g_string_append_printf(name, "_%zu", self->values[i]);
    return g_string_free(g_string_ascii_down(name), false);
}

const char *tuning_set_text(const tuning_set *self) {
    g_autoptr(GString) text = g_string_new(self->kernel->name);
    for (size_t i = 0; self->kernel->tunables[i].name; i++)
        g_string_append_printf(text, "%c%s=%zu", i ? ',' : ':', self->kernel->tunables[i].name,
                               self->values[i]);
    return g_intern_string(text->str);
}

bool tuning_set_from_override(const case_override *override, tuning_set *self) {
    *self = (tuning_set){kernel_find(override->kernel)};
    if (!self->kernel)
        return false;
    for (size_t i = 0; self->kernel->tunables[i].name; i++) {
        guint position = 0;
        if (!g_ptr_array_find_with_equal_func(override->names, self->kernel->tunables[i].name,
                                              g_str_equal, &position))
            return false;
        self->values[i] = g_array_index(override->values, size_t, position);
    }
    return true;
}

bool tuning_set_from_defines(const kernel_family *kernel, const char *defines, tuning_set *self) {
    g_autofree char *text = g_strdelimit(g_strconcat(kernel->name, defines, NULL), " ", ',');
    g_autoptr(GPtrArray) overrides = case_overrides(&(blas_case){.tuning = text});
    return tuning_set_from_override(overrides->pdata[0], self) && tuning_set_check(self, NULL);
}

bool tuning_sets_equal(const tuning_set *one, const tuning_set *other) {
    return one->kernel == other->kernel && one->precision == other->precision &&
           memcmp(one->values, other->values, sizeof one->values) == 0;
}

size_t tuning_set_value(const tuning_set *self, const char *name) {
    return self->values[kernel_tunable_position(self->kernel, name)];
}

char *tuning_set_excess(const tuning_set *self, const precision *type, size_t most_work_items,
                        size_t local_memory) {
    kernel_needs needs = self->kernel->needs(self->values);
    size_t bytes = needs.local_elements * type->components * type->component_size;
    if (needs.work_items > most_work_items)
        return g_strdup_printf("the set needs work-groups of %zu, and the device allows %zu",
                               needs.work_items, most_work_items);
    return bytes > local_memory
               ? g_strdup_printf("the set needs %zu bytes of local memory, and the device has %zu",
                                 bytes, local_memory)
               : NULL;
}

static tuning_set *equal_in(const GPtrArray *sets, const tuning_set *wanted) {
    FOR_EACH_IN (tuning_set, each, sets)
        if (tuning_sets_equal(each, wanted))
            return each;
    return NULL;
}

bool tuning_sets_contain(const GPtrArray *sets, const tuning_set *wanted) {
    return equal_in(sets, wanted) != NULL;
}

void tuning_sets_add(GPtrArray *sets, const tuning_set *added) {
    tuning_set *equal = equal_in(sets, added);
    if (!equal) {
        g_ptr_array_add(sets, g_memdup2(added, sizeof *added));
        return;
    }
    equal->from_tuner |= added->from_tuner;
    if (!g_str_has_suffix(equal->origin, AND_OTHERS))
        equal->origin = strlen(equal->origin) > LONG_ORIGIN
                            ? phrase("%s" AND_OTHERS, equal->origin)
                            : interned(g_strconcat(equal->origin, "; ", added->origin, NULL));
}

bool tuning_set_check(const tuning_set *self, GError **error) {
    for (size_t i = 0; self->kernel->tunables[i].name; i++) {
        const tunable *each = &self->kernel->tunables[i];
        size_t least = MIN(each->least, 1);
        if (self->values[i] < least || self->values[i] > LARGEST_VALUE)
            return fail(error, "%s must be from %zu to %d, not %zu", each->name, least,
                        LARGEST_VALUE, self->values[i]);
    }
    return true;
}

bool tuning_set_is_valid(const tuning_set *self, GError **error) {
    return tuning_set_check(self, error) &&
           (self->kernel->needs(self->values).valid ||
            fail(error, "its work-groups and vector widths do not divide its tiles evenly"));
}
