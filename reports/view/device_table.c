#include "device_table.h"

#include "binding_results.h"
#include "tested_library.h"
#include "wording.h"

#include <string.h>

const char *const cell_state_phrases[] = {"not selected", "right", "not fully tried",
                                          "wrong, by a known defect",
                                          "wrong, and by no known defect"};

bool report_is_of_all_devices(const report *self) {
    return suite_property(self->suites->pdata[0], PROPERTY_ALL_DEVICES) != NULL;
}

static const char *title_of(const suite_result *suite) {
    return suite_property_or(suite, PROPERTY_AS_DEVICE, suite->name);
}

static cell_state state_of(const test_result *test) {
    return !result_ran(test)                       ? CELL_NOT_TRIED
           : !result_is_spoilt(test)               ? CELL_RIGHT
           : test->verdict == VERDICT_KNOWN_DEFECT ? CELL_KNOWN_DEFECT
                                                   : CELL_FAILED;
}

static bool find_routine(const device_table *self, const function *called, guint *position) {
    return g_ptr_array_find_with_equal_func(self->routines, called->family, g_str_equal, position);
}

static void add_routines(device_table *self, const suite_result *suite) {
    g_autoptr(GHashTable) tested = g_hash_table_new(NULL, NULL);
    bool has[PRECISION_COUNT] = {0};
    FOR_EACH_IN (const test_result, test, suite->results) {
        const function *called = result_function(test);
        if (called && strstr(suite_property_or(suite, "precisions", ""), called->precision->letter))
            has[called->precision->id] |= g_hash_table_add(tested, (function *)called);
    }
    for (size_t type = 0; type < PRECISION_COUNT; type++)
        g_strlcat(self->letters, has[type] ? precisions[type].letter : "", sizeof self->letters);
    FOR_EACH (const function, called, function_whole_table())
        if (g_hash_table_contains(tested, called) && !find_routine(self, called, NULL))
            g_ptr_array_add(self->routines, (char *)called->family);
}

static void add_row(device_table *self, const suite_result *suite) {
    table_row row = {.suite = suite, .title = title_of(suite)};
    row.cells = g_malloc0_n(self->routines->len + 1, sizeof *row.cells);
    FOR_EACH_IN (const test_result, test, suite->results) {
        const function *called = result_function(test);
        guint position = 0;
        if (!called || !strstr(self->letters, called->precision->letter) ||
            !find_routine(self, called, &position))
            continue;
        table_cell *cell = &row.cells[position][called->precision->id];
        if (state_of(test) > cell->state)
            *cell = (table_cell){.state = state_of(test), .gravest = test};
    }
    g_array_append_val(self->rows, row);
}

static bool is_right_everywhere(const device_table *self, guint position) {
    FOR_EACH (const table_row, row, self->rows)
        if (table_row_gravest(row, position) > CELL_RIGHT)
            return false;
    return true;
}

/* The family's name stands for all its precisions that the real device has. */
static void append_right(GString *text, const table_row *row, guint position, const char *family) {
    g_autoptr(GString) tested = g_string_new(NULL);
    bool all = true;
    FOR_EACH (const function, each, function_whole_table()) {
        if (!each->routine || !g_str_equal(each->family, family) ||
            !function_is_in(each, library_is_on_host(suite_library(row->suite).kind)) ||
            !strstr(suite_property_or(row->suite, "precisions", ""), each->precision->letter))
            continue;
        if (row->cells[position][each->precision->id].state == CELL_ABSENT)
            all = false;
        else
            text_join(tested, ", ", "%s", each->name);
    }
    text_join(text, ", ", "%s", all ? family : tested->str);
}

static void choose_columns(device_table *self) {
    GString *right = g_string_new(NULL);
    self->columns = g_array_new(false, false, sizeof(guint));
    for (guint position = 0; position < self->routines->len; position++) {
        if (!is_right_everywhere(self, position))
            g_array_append_val(self->columns, position);
        else if (self->rows->len)
            append_right(right, &g_array_index(self->rows, table_row, 0), position,
                         self->routines->pdata[position]);
    }
    self->right = g_string_free(right, !right->len);
}

device_table device_table_of(const report *results) {
    const suite_result *first = results->suites->pdata[0];
    device_table self = {.routines = g_ptr_array_new(),
                         .rows = g_array_new(false, false, sizeof(table_row))};
    add_routines(&self, first);
    FOR_EACH_IN (const suite_result, suite, results->suites)
        if (suite_tally(suite).of[VERDICT_NOT_RUN] < suite->results->len)
            add_row(&self, suite);
    self.unreached = results->suites->len - self.rows->len;
    choose_columns(&self);
    return self;
}

void device_table_clear(device_table *self) {
    FOR_EACH (const table_row, row, self->rows)
        g_free(row->cells);
    g_array_unref(self->rows);
    g_array_unref(self->columns);
    g_free(self->right);
    g_ptr_array_unref(self->routines);
}

const char *table_row_marks(const table_row *self, guint position) {
    GString *text = g_string_new(NULL);
    for (size_t type = 0; type < PRECISION_COUNT; type++) {
        cell_state state = self->cells[position][type].state;
        char letter = precisions[type].letter[0];
        if (state >= CELL_NOT_TRIED)
            g_string_append_c(text, state == CELL_NOT_TRIED ? g_ascii_tolower(letter) : letter);
        g_string_append(text, state == CELL_FAILED ? "!" : "");
    }
    return interned(g_string_free(text, false));
}

cell_state table_row_gravest(const table_row *self, guint position) {
    cell_state gravest = CELL_ABSENT;
    for (size_t type = 0; type < PRECISION_COUNT; type++)
        gravest = MAX(gravest, self->cells[position][type].state);
    return gravest;
}

cell_state table_row_state(const device_table *table, const table_row *self) {
    cell_state gravest = CELL_RIGHT;
    for (guint position = 0; position < table->routines->len; position++)
        gravest = MAX(gravest, table_row_gravest(self, position));
    return gravest;
}

unsigned device_table_count(const device_table *self, cell_state state) {
    unsigned count = state == CELL_NOT_TRIED ? self->unreached : 0;
    FOR_EACH (const table_row, row, self->rows)
        count += table_row_state(self, row) == state;
    return count;
}

static void changed_device_clear(void *pointer) {
    free_all(((changed_device *)pointer)->functions, ((changed_device *)pointer)->causes);
}

GArray *device_table_changes(const comparison *changes, change_kind kind) {
    GArray *devices = g_array_new(false, true, sizeof(changed_device));
    g_array_set_clear_func(devices, changed_device_clear);
    const suite_result *latest = NULL;
    FOR_EACH_IN (const change, each, changes->changes) {
        const function *called = each->kind == kind ? result_function(change_test(each)) : NULL;
        if (!called)
            continue;
        if (each->suite != latest)
            g_array_append_vals(devices, &(changed_device){.title = title_of(each->suite)}, 1);
        latest = each->suite;
        changed_device *device = &g_array_index(devices, changed_device, devices->len - 1);
        comma_list_add(&device->functions, called->name);
        FOR_EACH (const change_cause, one, each->causes)
            comma_list_add(&device->causes, one->name);
    }
    return devices;
}
