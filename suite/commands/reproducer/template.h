/* The fixed part of a program. In a template, @NAME@ stands for a value, and a line that begins
   with @NAME| or @!NAME| is kept only if NAME has a value, or has none. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define template_set(values, name, ...)                                                            \
    g_hash_table_insert(values, (char *)(name), g_strdup_printf(__VA_ARGS__))

char *template_fill(const char *text, GHashTable *values);
