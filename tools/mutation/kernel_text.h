/* An OpenCL program's text, cut into its functions and function-like macros. */
#pragma once

#include "support.h"

typedef struct {
    const char *name;
    /* As it stands in the source, from its first line to its last. Interned. */
    const char *text;
    /* For each line of the text, whether it is in the body and survives the preprocessor. */
    GByteArray *live;
    GPtrArray *uses; /* the other kernel_unit that its live lines name */
} kernel_unit;

/* An array of kernel_unit. It runs `cpp` on the file. */
GPtrArray *kernel_text_read(const char *path, GError **error);

/* The units that the kernel of that name runs, itself included; the array does not own them. */
GPtrArray *kernel_text_reachable(const GPtrArray *units, const char *kernel);

/* Generic edits of one line of a kernel. None knows what the line is for. */
typedef struct {
    const char *kind;
    const char *family; /* "scalar" or "data" if it shows only with some of those, else "plain" */
    char *mutated;      /* the whole line */
} line_edit;

/* An array of line_edit: every edit of the line, outside comments and directives. */
GPtrArray *edits_of_line(const char *line);
