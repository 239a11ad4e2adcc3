/* The native libraries of some jars, and the classes that have to do with them. No code is run, and
   files are unpacked only into the private temporary folder, under numbers. Strings are interned.
 */
#pragma once

#include "class_path.h"
#include "diagnosis.h"
#include "java_class.h"
#include "native_file.h"

enum { INVENTORY_MAX_NESTING = 2, INVENTORY_MAX_NATIVES = 1000 };
#define INVENTORY_CHECKSUM G_CHECKSUM_SHA1

/* A file, or one architecture of a fat file. */
typedef struct {
    const resource *source;
    const char *label; /* its name, for messages */
    const char *checksum;
    size_t size;
    /* From a name in the style of JOCL and JCuda, such as libJOCL_2_0_0-linux-x86_64.so. */
    const char *product, *version; /* "JOCL" and "2.0.0"; or NULL */
    const char *named_platform;    /* from that, or from lib/SYSTEM/ARCHITECTURE/; or NULL */
    const char *platform;          /* such as "linux-x86_64"; NULL if nothing tells */
    const char *path;              /* the unpacked copy */
    const native_file *file;       /* NULL if it was not read */
    const char *damage;            /* why it could not be read, or NULL */
    bool lacks_tool;
    bool is_jni;
    GPtrArray *class_names; /* strings in a JNI library that look like names of classes */
} packed_native;

typedef struct {
    const char *manifest, *entry;
} absent_entry;

typedef struct {
    bool host_only; /* leaves other systems' natives unread */
    bool is_build;  /* some natives lie beside a folder of classes, and are not yet packed */
    class_path *files;
    GPtrArray *natives;      /* packed_native */
    GHashTable *classes;     /* name to java_class: those with native methods, and JOCL's */
    GHashTable *class_names; /* a set of all */
    GArray *absent_entries;  /* absent_entry, from the Class-Path of manifests */
    GHashTable *added;
    GPtrArray *readings;
} inventory;

inventory *inventory_new(bool host_only);
void inventory_free(inventory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inventory, inventory_free)

/* Adds a jar or folder with what its manifest names, and, unless `host_only`, the jars inside it.
 */
bool inventory_add(inventory *self, const char *path, GError **error);

/* Reads the natives and classes, once everything is added. */
bool inventory_scan(inventory *self, GError **error);

const java_class *inventory_class(const inventory *self, const char *name);

/* This machine's platform. */
const char *inventory_host(void);

/* The platforms that the JNI libraries serve; those of one product, unless that is NULL. */
GPtrArray *inventory_platforms(const inventory *self, const char *product);
