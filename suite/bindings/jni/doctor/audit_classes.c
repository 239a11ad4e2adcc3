/* What shading does to JNI. A native function is named after its class, and native code finds
   classes by name, so neither survives a tool that renames or drops classes. */
#include "audit.h"

#include "../java.h"

#include <string.h>

#define mangled(name) interned(java_class_mangle(name))
#define package_of(name) interned(g_path_get_dirname(name))
#define KEEP_PACKAGE "Exclude that package from minimizeJar, filters and relocations."

/* Whether a library exports a name with that beginning; if `anywhere`, with that in it. */
static const char *exported(const native_file *file, const char *part, bool anywhere) {
    GHashTableIter each;
    void *name = NULL;
    for (g_hash_table_iter_init(&each, file->exports); g_hash_table_iter_next(&each, &name, NULL);)
        if (anywhere ? strstr(name, part) != NULL : g_str_has_prefix(name, part))
            return name;
    return NULL;
}

static void check_methods(stage_report *stage, const inventory *jars, const java_class *type,
                          const packed_native *jni) {
    const char *platform = jni->platform;
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    FOR_EACH_IN (char, method, type->native_methods) {
        const char *symbol = phrase("Java_%s_%s", mangled(type->name), mangled(method));
        bool found = false;
        FOR_EACH_IN (const packed_native, each, jars->natives)
            found = found || (each->file && each->platform == platform &&
                              (g_hash_table_contains(each->file->exports, symbol) ||
                               exported(each->file, phrase("%s__", symbol), false)));
        if (!found)
            g_ptr_array_add(missing, method);
    }
    /* Other projects declare methods for one system only, or register them by hand. */
    if (missing->len && !jni->product)
        stage_fact(stage, "%s does not export %u of the native methods of %s", jni->label,
                   missing->len, type->name);
    else if (missing->len)
        stage_notice(stage, "native-method-missing",
                     phrase("%s declares %s, which the natives for %s lack", type->name,
                            phrase_list(missing), platform),
                     "The classes and the natives come from different builds. Such a call throws "
                     "UnsatisfiedLinkError.",
                     "Build the natives again from the same source as the classes.");
}

/* The product whose JNI library must serve a class, or NULL if that is not known. */
static const char *product_of(const java_class *type) {
    return g_str_equal(type->name, JAVA_BLAST_CLASS) ? "JOCLBlast"
           : g_str_equal(type->name, "org/jocl/CL")  ? "JOCL"
                                                     : NULL;
}

static void report_unserved(stage_report *stage, const inventory *jars, const java_class *type) {
    const char *product = product_of(type);
    g_autoptr(GPtrArray) platforms = inventory_platforms(jars, product);
    if (platforms->len == 0 && product)
        stage_notice(stage, "natives-dropped",
                     phrase("%s is there, but no JNI library of %s", type->name, product),
                     "The jar was packed without its lib folder, or a shading filter dropped it.",
                     phrase("Keep lib/** of %s in the jar.", product));
    else if (platforms->len == 0)
        stage_fact(stage, "%s has native methods, whose library must come from elsewhere",
                   type->name);
}

static void check_class(stage_report *stage, const inventory *jars, const java_class *type) {
    const char *prefix = phrase("Java_%s_", mangled(type->name));
    const char *simple = strrchr(type->name, '/') ? strrchr(type->name, '/') + 1 : type->name;
    const char *ending = phrase("_%s_%s", mangled(simple), mangled(type->native_methods->pdata[0]));
    const char *original = NULL;
    bool served = false;
    FOR_EACH_IN (const packed_native, each, jars->natives) {
        /* When the machine is examined, a JVM tries such a library and gives its first error. */
        bool is_its_own =
            !jars->host_only && each->product && g_strcmp0(each->product, product_of(type)) == 0;
        if (each->file && (is_its_own || exported(each->file, prefix, false))) {
            served = true;
            check_methods(stage, jars, type, each);
        } else if (each->file && !original) {
            original = exported(each->file, ending, true);
        }
    }
    if (!served && original)
        stage_notice(
            stage, "classes-relocated",
            phrase("the class is %s, but its natives have names such as %s", type->name, original),
            "A shading tool renamed the package. It cannot rename native functions.", KEEP_PACKAGE);
    else if (!served)
        report_unserved(stage, jars, type);
}

/* A package that is absent altogether may come from another jar. */
static void find_dropped(const inventory *jars, GHashTable *packages, const GPtrArray *wanted,
                         GPtrArray *dropped) {
    FOR_EACH_IN (const char, name, wanted)
        if (g_hash_table_contains(packages, package_of(name)) && strchr(name, '/') &&
            !g_hash_table_contains(jars->class_names, name))
            names_add_once(dropped, name);
}

static void check_dropped(stage_report *stage, const inventory *jars, const GList *types) {
    g_autoptr(GHashTable) packages = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) names = g_hash_table_get_keys(jars->class_names);
    for (const GList *name = names; name; name = name->next)
        g_hash_table_add(packages, (char *)package_of(name->data));
    g_autoptr(GPtrArray) dropped = g_ptr_array_new(), owners = g_ptr_array_new();
    for (const GList *type = types; type; type = type->next)
        find_dropped(jars, packages, ((java_class *)type->data)->classes, dropped);
    FOR_EACH_IN (const packed_native, each, jars->natives) {
        find_dropped(jars, packages, each->class_names, dropped);
        if (g_strcmp0(each->product, "JOCLBlast") == 0)
            g_ptr_array_add(owners, JAVA_BLAST_CLASS);
    }
    find_dropped(jars, packages, owners, dropped);
    if (dropped->len)
        stage_notice(stage, "classes-dropped",
                     phrase("the natives or their classes use %s, but only the rest of the package "
                            "is there",
                            phrase_list(dropped)),
                     "A tool that shrinks jars cannot see which classes native code looks up.",
                     KEEP_PACKAGE);
}

static bool same_contents(const resource *a, const resource *b) {
    g_autoptr(GBytes) left = resource_read(a, NULL), right = resource_read(b, NULL);
    return left && right && g_bytes_equal(left, right);
}

static bool concerns_jni(const inventory *jars, const resource *file) {
    FOR_EACH_IN (packed_native, each, jars->natives)
        if (each->source == file)
            return true;
    return g_str_has_suffix(file->name, ".class") &&
           inventory_class(
               jars, phrase("%.*s", (int)(strlen(file->name) - strlen(".class")), file->name));
}

static void check_twice(stage_report *stage, const inventory *jars) {
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN (const resource, each, jars->files->resources) {
        const resource *first = g_hash_table_lookup(jars->files->first, each->name);
        if (each == first || g_hash_table_contains(told, each->origin) || !concerns_jni(jars, each))
            continue;
        if (each->origin != first->origin && same_contents(first, each)) {
            stage_fact(stage, "%s repeats files of %s", each->origin, first->origin);
            continue;
        }
        g_hash_table_add(told, (char *)each->origin);
        stage_notice(stage, "present-twice",
                     each->origin == first->origin
                         ? phrase("%s has %s twice", each->origin, each->name)
                         : phrase("%s is in %s, and differently in %s", each->name, first->origin,
                                  each->origin),
                     "Two releases are mixed, and their order decides which files are used.",
                     "Keep one of them. `mvn dependency:tree` shows what brings in the other.");
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const java_class *)a)->name, ((const java_class *)b)->name);
}

void audit_classes(stage_report *stage, const inventory *jars) {
    g_autoptr(GList) types = g_list_sort(g_hash_table_get_values(jars->classes), by_name);
    guint before = stage->faults->len;
    check_twice(stage, jars);
    /* A mix of two releases would set off the other checks too. */
    if (stage->faults->len > before)
        return;
    for (const GList *each = types; each; each = each->next)
        if (((java_class *)each->data)->native_methods->len)
            check_class(stage, jars, each->data);
    check_dropped(stage, jars, types);
}
