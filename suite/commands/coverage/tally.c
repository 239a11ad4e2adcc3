#include "tally.h"

static void file_tally_clear(void *pointer) {
    for (size_t kind = 0; kind < UNIT_COUNT; kind++)
        g_array_unref(((file_tally *)pointer)->of[kind]);
}

static void take(GArray *items, counted next) {
    counted *last = items->len ? &g_array_index(items, counted, items->len - 1) : NULL;
    if (!last || next.first->kind != SITE_STATEMENT || last->first->line != next.first->line) {
        g_array_append_val(items, next);
        return;
    }
    last->ran |= next.ran;
    last->listed = next.listed ? last->listed : NULL;
}

GArray *tally_new(const kernel_tree *tree, const bool *marks, const GPtrArray *unreachables) {
    GArray *tally = g_array_new(true, false, sizeof(file_tally));
    g_array_set_clear_func(tally, file_tally_clear);
    FOR_EACH (const kernel_file, file, tree->files) {
        file_tally added = {file};
        for (size_t kind = 0; kind < UNIT_COUNT; kind++)
            added.of[kind] = g_array_new(true, false, sizeof(counted));
        FOR_EACH (const site, each, file->sites)
            take(added.of[each->kind],
                 (counted){each, marks[each->mark], unreachable_find(unreachables, each)});
        g_array_append_val(tally, added);
    }
    return tally;
}

void tally_add(tally_sum *sum, const GArray *items) {
    FOR_EACH (const counted, each, items) {
        sum->ran += each->ran;
        sum->counted += !counted_is_left_out(each);
        sum->left_out += counted_is_left_out(each);
    }
}
