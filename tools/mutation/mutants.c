#include "mutants.h"

#include "kernel_text.h"
#include "tuning_sets.h"

#include "comma_list.h"
#include <string.h>

static void shuffle(GPtrArray *items, GRand *random) {
    for (guint i = items->len; i > 1; i--) {
        guint j = (guint)g_rand_int_range(random, 0, (gint32)i);
        void *kept = items->pdata[i - 1];
        items->pdata[i - 1] = items->pdata[j];
        items->pdata[j] = kept;
    }
}

/* The first item of each pool, then the second of each, and so on. */
static GPtrArray *interleave(const GPtrArray *pools) {
    GPtrArray *all = g_ptr_array_new();
    for (guint round = 0, before = G_MAXUINT; all->len != before; round++) {
        before = all->len;
        FOR_EACH_IN (GPtrArray, each, pools)
            if (round < each->len)
                g_ptr_array_add(all, each->pdata[round]);
    }
    return all;
}

static GPtrArray *new_pools(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

/* Those with most cases come first, as they vary most. */
static int by_promise(const void *a, const void *b) {
    const unit_use *left = *(unit_use *const *)a, *right = *(unit_use *const *)b;
    if (left->cases->len != right->cases->len)
        return left->cases->len > right->cases->len ? -1 : 1;
    return strcmp(left->program, right->program);
}

static bool names_a_parameter(const char *line, const tuning_set *set) {
    for (const tunable *each = set->kernel ? set->kernel->tunables : NULL; each && each->name;
         each++)
        if (strstr(line, each->name))
            return true;
    return false;
}

/* Programs that are alike mostly share a mutant's fate: those of one precision, those of a tuning
   set, and those of a set that bears on the edited line. */
static guint likeness(const unit_use *use, const char *line) {
    const test *first = ((const planned_case *)use->cases->pdata[0])->test;
    if (!first->tuning_set)
        return first->function->precision->id;
    return PRECISION_COUNT +
           (names_a_parameter(line, first->tuning_set) ? 1U + first->tuning_set->showcase : 0U);
}

static const test *test_of(const unit_use *use) {
    return ((const planned_case *)use->cases->pdata[0])->test;
}

/* The widest type has every kind of scalar. A costly routine gives most of its kernels only
 * constants. */
static int by_width(const void *a, const void *b) {
    const test *left = test_of(*(unit_use *const *)a), *right = test_of(*(unit_use *const *)b);
    const precision *one = left->function->precision, *other = right->function->precision;
    int wider = (int)(16 * other->components + other->component_size) -
                (int)(16 * one->components + one->component_size);
    return wider ? wider : (left->cost > right->cost) - (left->cost < right->cost);
}

static GPtrArray *uses_of_line(const GPtrArray *uses, guint number, const char *line) {
    g_autoptr(GPtrArray) pools = new_pools();
    FOR_EACH_IN (unit_use, use, uses) {
        guint pool = likeness(use, line);
        while (pools->len <= pool)
            g_ptr_array_add(pools, g_ptr_array_new());
        if (use->unit->live->data[number])
            g_ptr_array_add(pools->pdata[pool], use);
    }
    return interleave(pools);
}

static char *id_of(const kernel_unit *unit, const char *mutated) {
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, mutated, -1);
    return g_strdup_printf("%s-%.6s", unit->name, checksum);
}

static GPtrArray *mutants_of(GPtrArray *uses, const char *families, GRand *random) {
    const kernel_unit *unit = ((unit_use *)uses->pdata[0])->unit;
    g_ptr_array_sort(uses, by_promise);
    GPtrArray *mutants = g_ptr_array_new();
    g_auto(GStrv) lines = g_strsplit(unit->text, "\n", -1);
    for (guint i = 0; i < unit->live->len; i++) {
        g_autoptr(GPtrArray) live = uses_of_line(uses, i, lines[i]),
                             edits = edits_of_line(lines[i]);
        char *before = lines[i];
        for (guint j = 0; live->len && j < edits->len; j++) {
            const line_edit *edit = edits->pdata[j];
            if (families && !comma_list_has(families, edit->family))
                continue;
            lines[i] = edit->mutated;
            char *mutated = g_strjoinv("\n", lines);
            mutant made = {id_of(unit, mutated),
                           edit->kind,
                           unit->text,
                           mutated,
                           g_strstrip(g_strdup(before)),
                           g_strstrip(g_strdup(edit->mutated)),
                           i + 1,
                           g_ptr_array_copy(live, NULL, NULL)};
            if (g_str_equal(edit->family, "scalar"))
                g_ptr_array_sort(made.uses, by_width);
            g_ptr_array_add(mutants, g_memdup2(&made, sizeof made));
        }
        lines[i] = before;
    }
    shuffle(mutants, random);
    return mutants;
}

GPtrArray *mutants_draw(GHashTable *surveyed, const char *families, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GList) texts = g_list_sort(g_hash_table_get_keys(surveyed), (GCompareFunc)strcmp);
    g_autoptr(GPtrArray) pools = new_pools();
    for (const GList *text = texts; text; text = text->next)
        g_ptr_array_add(pools,
                        mutants_of(g_hash_table_lookup(surveyed, text->data), families, random));
    shuffle(pools, random);
    return interleave(pools);
}
