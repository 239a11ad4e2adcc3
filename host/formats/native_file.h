/* What a shared library of any system asks of its loader, read without running it. Those of other
   systems need llvm-objdump, and are read only on Linux. All strings are interned. */
#pragma once

#include "link_table.h"

typedef enum { NATIVE_UNKNOWN, NATIVE_ELF, NATIVE_MACH_O, NATIVE_PE } native_format;

typedef struct {
    const char *library, *version;
} version_need;

typedef struct {
    native_format format;
    /* Spelt as in JOCL's file names: "linux", "apple", "windows"; "x86", "x86_64", "arm64". */
    const char *system, *architecture;
    const char *name;          /* its SONAME or install name, or NULL */
    GPtrArray *needs;          /* libraries, as it names them */
    GPtrArray *run_paths;      /* as written, with $ORIGIN or @loader_path */
    bool run_paths_come_first; /* RPATH goes before LD_LIBRARY_PATH, and RUNPATH after it */
    GArray *version_needs;     /* version_need; ELF only */
    GPtrArray *versions;       /* those that it defines; ELF only */
    GHashTable *exports;       /* a set of names, as C spells them */
    GHashTable *imports;       /* likewise; of this system only */
} native_file;

void native_file_free(native_file *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(native_file, native_file_free)

/* Judges by the first bytes. */
native_format native_format_of(GBytes *contents);

bool native_is_foreign(native_format format);

/* An array of native_file: one, or one for each architecture of a fat Mach-O file. */
GPtrArray *native_files_read(const char *path, native_format format, GError **error);

/* For one of this system, or one that no format claims. */
native_file *native_read(const char *path, GError **error);

/* The path of llvm-objdump, or NULL. */
const char *native_llvm_tool(void);

/* JOCL's spelling of an architecture that others call "amd64" or "AArch64". */
const char *native_architecture(const char *word);
const char *native_host_architecture(void);

/* What the names of one library share: "clblast" for @rpath/libclblast.1.dylib or CLBlast.dll. */
const char *native_stem(const char *name);

/* For the readers of each format. */
native_file *native_file_new(native_format format, const char *system, const char *architecture);
void native_file_take_symbols(native_file *self, const link_table *symbols);
GPtrArray *native_llvm_read(const char *path, native_format format, GError **error);
