/* The dynamic symbols of a shared object, read from its file without running it. */
#pragma once

#include "fail.h"

typedef struct {
    GHashTable *exports; /* a set of names */
    /* Each imported name, with the offset of the slot that the loader fills for it, or 0. */
    GHashTable *imports;
} elf_symbols;

/* Whether a regular file begins as programs and shared libraries do. */
bool elf_has_magic(const char *path);

elf_symbols *elf_symbols_read(const char *path, GError **error);
void elf_symbols_free(elf_symbols *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(elf_symbols, elf_symbols_free)
