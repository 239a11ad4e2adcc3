#include "fitting_set.h"

/* A smaller work-group can need so many other values to follow it. */
enum { MOST_HALVINGS = 4 };

static kernel_needs needs_of(const tuning_set *set) {
    return set->kernel->needs(set->values);
}

/* Makes exactly `count` halvings, of the parameters from `first` on, that give a valid set which
   needs less than `than`. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most MOST_HALVINGS
static bool halve(tuning_set *set, size_t first, int count, kernel_needs than, bool fewer_items) {
    if (count == 0) {
        kernel_needs now = needs_of(set);
        return now.valid && (fewer_items ? now.work_items < than.work_items
                                         : now.local_elements < than.local_elements);
    }
    for (size_t i = first; set->kernel->tunables[i].name; i++) {
        const tunable *range = &set->kernel->tunables[i];
        size_t value = set->values[i];
        if (range->least == range->most || value <= MIN(range->least, 1))
            continue;
        set->values[i] = value / 2;
        if (halve(set, i, count - 1, than, fewer_items))
            return true;
        set->values[i] = value;
    }
    return false;
}

bool fitting_set_shrink(tuning_set *set, size_t most_work_items, size_t local_memory) {
    for (;;) {
        g_autofree char *excess =
            tuning_set_excess(set, set->precision, most_work_items, local_memory);
        if (!excess)
            return true;
        kernel_needs needs = needs_of(set);
        int count = 1;
        while (!halve(set, 0, count, needs, needs.work_items > most_work_items))
            if (++count > MOST_HALVINGS)
                return false;
    }
}
