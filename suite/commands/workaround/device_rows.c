#include "device_rows.h"

static gboolean same_column(const void *one, const void *other) {
    const tuning_set *left = one, *right = other;
    return left->kernel == right->kernel && left->precision == right->precision;
}

static gboolean same_set(const void *one, const void *other) {
    return tuning_sets_equal(one, other);
}

static guint position_in(GPtrArray *sets, const tuning_set *wanted, GEqualFunc same) {
    guint position = sets->len;
    if (!g_ptr_array_find_with_equal_func(sets, wanted, same, &position))
        g_ptr_array_add(sets, (tuning_set *)wanted);
    return position;
}

/* Whether the device gets its set from a default that has a row anyway. */
static bool follows_default(const set_change *change, const device_database *database,
                            const identity *who) {
    const tuning_set *like = &change->tuned;
    if (!database || device_database_entry(database, *who, like->kernel, like->precision))
        return false;
    const tuning_set *inherited =
        device_database_lookup(database, who, like->kernel, like->precision);
    FOR_EACH_IN (const emulated_device, other, change->devices)
        if (device_database_entry(database, other->who, like->kernel, like->precision) == inherited)
            return true;
    return false;
}

static int cell_of(device_rows *self, const device_database *changed,
                   const device_database *database, const identity *who, const tuning_set *column) {
    const tuning_set *own = device_database_entry(changed, *who, column->kernel, column->precision);
    if (own)
        return (int)position_in(self->sets, own, same_set);
    return database && device_database_entry(database, *who, column->kernel, column->precision) &&
                   device_database_lookup(changed, who, column->kernel, column->precision)
               ? CELL_LEAVE_ALONE
               : CELL_NO_ENTRY;
}

static void row_free(void *pointer) {
    g_array_unref(((device_row *)pointer)->cells);
    g_free(pointer);
}

static void add_row(device_rows *self, const device_database *changed,
                    const device_database *database, const identity *who) {
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(int));
    bool needed = false;
    FOR_EACH_IN (const tuning_set, column, self->columns) {
        int cell = cell_of(self, changed, database, who, column);
        needed |= cell != CELL_NO_ENTRY;
        g_array_append_val(cells, cell);
    }
    if (needed)
        g_ptr_array_add(self->rows, NEW(device_row, *who, g_steal_pointer(&cells)));
}

device_rows device_rows_of(const GPtrArray *changes, const device_database *database) {
    device_rows self = {g_ptr_array_new(), g_ptr_array_new(),
                        g_ptr_array_new_with_free_func(row_free)};
    g_autoptr(device_database) changed = device_database_new();
    FOR_EACH_IN (const set_change, change, changes) {
        if (!change->chosen.kernel)
            continue;
        position_in(self.columns, &change->chosen, same_column);
        position_in(self.sets, &change->chosen, same_set);
        FOR_EACH_IN (const emulated_device, which, change->devices)
            if (!follows_default(change, database, &which->who))
                device_database_add(changed, which->who, &change->chosen);
    }
    g_autoptr(GArray) owners = device_database_identities(database ? database : changed);
    for (guint i = 0; i < owners->len; i++)
        add_row(&self, changed, database, &g_array_index(owners, identity, i));
    return self;
}

void device_rows_clear(device_rows *self) {
    g_ptr_array_unref(self->columns);
    g_ptr_array_unref(self->sets);
    g_ptr_array_unref(self->rows);
}
