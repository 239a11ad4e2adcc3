/* The report of `--as-device all`, as a table of devices against routines and precisions. */
#pragma once

#include "comparison.h"
#include "function.h"

/* The gravest last. */
typedef enum {
    CELL_ABSENT, /* no such test was selected */
    CELL_RIGHT,
    CELL_NOT_TRIED, /* wholly or in part */
    CELL_KNOWN_DEFECT,
    CELL_FAILED,
} cell_state;

/* "right", "wrong, by a known defect" and so on. */
extern const char *const cell_state_phrases[];

/* One function on one device. */
typedef struct {
    cell_state state;
    const test_result *gravest;
} table_cell;

typedef struct {
    const suite_result *suite;
    const char *title;
    table_cell (*cells)[PRECISION_COUNT]; /* for each routine */
} table_row;

/* It points into the report, which must outlive it. */
typedef struct {
    GPtrArray *routines; /* names, in the order of CLBlast's header */
    GArray *rows;        /* table_row, for each device that the run has reached */
    /* The positions (guint) of the routines that are wrong or untried somewhere; and the names of
     * the others, or NULL. */
    GArray *columns;
    char *right;
    /* The precisions that the real device has, and that have tests. The others are left out. */
    char letters[PRECISION_COUNT + 1];
    unsigned unreached; /* the devices without a row */
} device_table;

bool report_is_of_all_devices(const report *self);

device_table device_table_of(const report *results);
void device_table_clear(device_table *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(device_table, device_table_clear)

/* A capital letter for each precision in which the routine is wrong, followed by "!" if no known
   defect explains that, and a small letter for each that was not tried. Interned. */
#define TABLE_MARKS_LEGEND                                                                         \
    "A capital letter is a precision in which the routine is wrong by a known defect, or with ! "  \
    "for another reason. A small letter was not tried."
const char *table_row_marks(const table_row *self, guint position);
cell_state table_row_gravest(const table_row *self, guint position);

/* The gravest state of any routine on that device, and how many devices have each. */
cell_state table_row_state(const device_table *table, const table_row *self);
unsigned device_table_count(const device_table *self, cell_state state);

/* The devices that have changes of one kind, and in which functions. */
typedef struct {
    const char *title;
    char *functions, *causes; /* with commas; no causes is NULL */
} changed_device;

/* An array of changed_device. */
GArray *device_table_changes(const comparison *changes, change_kind kind);
