/* The table of an emitted file: which set each device gets for each kernel and precision. */
#pragma once

#include "workaround.h"

/* A cell that is no position among the sets. With the first, the search goes on to the next
   default, as CLBlast's does for a device without an entry. */
enum { CELL_NO_ENTRY = -2, CELL_LEAVE_ALONE = -1 };

typedef struct {
    identity who;
    GArray *cells; /* int, one for each column */
} device_row;

typedef struct {
    GPtrArray *columns; /* tuning_set, of which only the kernel and the precision count */
    GPtrArray *sets;    /* tuning_set, each once */
    GPtrArray *rows;    /* device_row, in the order of their titles */
} device_rows;

/* `changes` are set_change, and `database` may be NULL. The table points into the changes. */
device_rows device_rows_of(const GPtrArray *changes, const device_database *database);
void device_rows_clear(device_rows *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(device_rows, device_rows_clear)
