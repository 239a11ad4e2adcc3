/* The source file that applies the parameters. */
#pragma once

#include "device_rows.h"

typedef struct {
    binding_id through; /* its `language` is the value of --emit */
    const char *precisions;
    const unsigned char *pattern;
    const char *comment;                                /* what begins a line of one */
    const char *indent;                                 /* of a table's rows */
    const char *open_names, *open_numbers, *close_list; /* around a list in a row */
    const char *open_row, *close_row;
    const char *open_column, *open_device; /* likewise, where the language names a row's type */
} source_dialect;

/* NULL, with an error that lists the languages, if there is none of that name. */
const source_dialect *source_dialect_named(const char *name, GError **error);

char *source_file(const source_dialect *dialect, const char *comment, const device_rows *table);
