/* Generic edits of one line of a kernel. None knows what the line is for. */
#pragma once

#include <glib.h>

typedef struct {
    const char *kind;
    char *mutated; /* the whole line */
} line_edit;

/* An array of line_edit: every edit of the line, outside comments and directives. */
GPtrArray *edits_of_line(const char *line);
