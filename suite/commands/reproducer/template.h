/* The fixed part of a program. In a template, @NAME@ stands for a value, and a line that begins
   with @NAME| or @!NAME| is kept only if NAME has a value, or has none. */
#pragma once

#include <glib.h>

/* A table of strings by name. */
GHashTable *template_values_new(void);
void template_set(GHashTable *values, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

char *template_fill(const char *text, GHashTable *values);
