#include "inventory.h"

#include "../java.h"
#include "system.h"
#include "text_file.h"
#include "workspace.h"

#include <string.h>

#define MANIFEST "META-INF/MANIFEST.MF"
#define SYSTEMS "(?<system>linux|windows|apple|android|sun)"

static void native_free(void *pointer) {
    packed_native *self = pointer;
    g_ptr_array_unref(self->class_names);
    g_free(self);
}

inventory *inventory_new(bool host_only) {
    return NEW(
        inventory, host_only, false, class_path_new(), g_ptr_array_new_with_free_func(native_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)java_class_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_array_new(false, false, sizeof(absent_entry)), g_hash_table_new(NULL, NULL),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref));
}

void inventory_free(inventory *self) {
    g_ptr_array_unref(self->natives);
    g_ptr_array_unref(self->readings);
    g_hash_table_unref(self->classes);
    g_hash_table_unref(self->class_names);
    g_hash_table_unref(self->added);
    g_array_unref(self->absent_entries);
    class_path_free(self->files);
    g_free(self);
}

static const char *unpack(GBytes *contents, GError **error) {
    static unsigned count;
    const char *temporary = workspace_temporary(error);
    const char *path = temporary ? phrase("%s/unpacked/%u", temporary, count++) : NULL;
    size_t size = 0;
    const char *bytes = g_bytes_get_data(contents, &size);
    return path && text_file_write(path, size ? bytes : "", size, error) ? path : NULL;
}

/* Names the resource in a message that names its unpacked copy. */
static const char *renamed(const char *message, const char *path, const char *label) {
    g_autoptr(GString) text = g_string_new(message);
    g_string_replace(text, path, label, 0);
    return g_intern_string(text->str);
}

/* Adds the jars inside the resources from `start` on, then those inside them. */
static bool add_nested(inventory *self, guint start, GError **error) {
    for (int depth = 1; start < self->files->resources->len; depth++) {
        for (guint end = self->files->resources->len; start < end; start++) {
            const resource *each = self->files->resources->pdata[start];
            if (!each->zip || !names_glob("*.jar", each->name))
                continue;
            const char *label = phrase("%s!/%s", each->origin, each->name);
            if (depth > INVENTORY_MAX_NESTING)
                return fail(error, "%s is nested deeper than the limit of %d jars in a jar", label,
                            INVENTORY_MAX_NESTING);
            g_autoptr(GBytes) contents = resource_read(each, error);
            const char *path = contents ? unpack(contents, error) : NULL;
            g_autoptr(GError) problem = NULL;
            if (!path)
                return false;
            if (!class_path_add_jar(self->files, path, label, &problem))
                return fail(error, "%s", renamed(problem->message, path, label));
        }
    }
    return true;
}

/* Class-Path holds URLs relative to the jar, and a line that begins with a space continues one. */
static void follow_manifest(inventory *self, const resource *manifest, GPtrArray *pending) {
    g_autoptr(GBytes) contents = resource_read(manifest, NULL);
    if (!contents)
        return;
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(contents, NULL), (gssize)g_bytes_get_size(contents));
    g_autofree char *joined = text_substitute(text->str, "\\r?\\n ", "");
    const char *found = names_search(joined, "\nClass-Path:");
    const char *value = found ? strchr(found, ':') + 1 : "";
    g_autofree char *line = g_strndup(value, strcspn(value, "\r\n")),
                    *folder = g_path_get_dirname(manifest->origin),
                    *base = g_canonicalize_filename(folder, NULL);
    g_auto(GStrv) words = names_split(line, " ");
    for (char **word = words; *word; word++) {
        const char *place = g_str_has_prefix(*word, "file:") ? *word + strlen("file:") : *word;
        g_autofree char *name = g_uri_unescape_string(place, NULL),
                        *path = g_canonicalize_filename(name ? name : place, base);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            g_array_append_vals(self->absent_entries,
                                &(absent_entry){manifest->origin, g_intern_string(path)}, 1);
        else if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(pending, (char *)g_intern_string(path));
    }
}

bool inventory_add(inventory *self, const char *path, GError **error) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (char *)path);
    for (guint i = 0; i < pending->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(pending->pdata[i], NULL);
        guint start = self->files->resources->len;
        if (!g_hash_table_add(self->added, (char *)g_intern_string(whole)))
            continue;
        if (!java_add_entry(self->files, pending->pdata[i], error))
            return false;
        self->is_build |= java_build_natives(pending->pdata[i]) != NULL;
        for (guint j = start; j < self->files->resources->len; j++) {
            const resource *each = self->files->resources->pdata[j];
            if (each->zip && g_str_equal(each->name, MANIFEST))
                follow_manifest(self, each, pending);
        }
        if (!self->host_only && !add_nested(self, start, error))
            return false;
    }
    return true;
}

static const char *group(const GMatchInfo *match, const char *name) {
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text && *text ? g_intern_string(g_strdelimit(text, *name == 'v' ? "_" : "", '.')) : NULL;
}

static void read_name(packed_native *self) {
    static const char *const patterns[] = {"(?:^|/)(?:lib)?(?<product>J(?:OCL|C|Nv)[A-Za-z0-9]*)"
                                           "(?:[_-](?<version>\\d+[._]\\d+[._]\\d+)[^/]*)?-" SYSTEMS
                                           "-(?<architecture>\\w+)\\.\\w+$",
                                           "^lib/" SYSTEMS "/(?<architecture>\\w+)/[^/]+$"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns) && !self->named_platform; i++) {
        g_autoptr(GRegex) regex = g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, self->source->name, 0, &match))
            continue;
        self->product = group(match, "product");
        self->version = group(match, "version");
        self->platform = self->named_platform = phrase(
            "%s-%s", group(match, "system"), native_architecture(group(match, "architecture")));
    }
}

static gboolean is_jni_function(void *name, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *unused) {
    return g_str_has_prefix(name, "Java_") || g_str_equal(name, "JNI_OnLoad");
}

/* These are what it can pass to FindClass. */
static void read_class_names(packed_native *self, GBytes *contents) {
    g_autoptr(GRegex) regex = g_regex_new(
        "(?<=\\x00)[a-z]\\w{0,40}+(?:/[a-z]\\w{0,40}+(?=/)){1,9}+/[A-Za-z][\\w$]{0,99}+(?=\\x00)",
        G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(regex, g_bytes_get_data(contents, NULL), (gssize)self->size, 0, 0,
                            &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(self->class_names, g_match_info_fetch(match, 0));
}

static void keep(inventory *self, packed_native native, const native_file *file, GBytes *contents) {
    native.file = file;
    native.class_names = g_ptr_array_new_with_free_func(g_free);
    native.is_jni =
        native.product || (file && g_hash_table_find(file->exports, is_jni_function, NULL));
    if (file)
        native.platform = phrase("%s-%s", file->system, file->architecture);
    if (file && native.is_jni)
        read_class_names(&native, contents);
    g_ptr_array_add(self->natives, g_memdup2(&native, sizeof native));
}

/* Of a fat file under one architecture's name, the loader uses only that part. */
static void keep_parts(inventory *self, packed_native native, GPtrArray *parts, GBytes *contents) {
    g_ptr_array_add(self->readings, parts);
    FOR_EACH_IN (const native_file, part, parts) {
        if (native.named_platform == phrase("%s-%s", part->system, part->architecture)) {
            keep(self, native, part, contents);
            return;
        }
    }
    for (guint i = 0; i < parts->len; i++)
        keep(self, native, parts->pdata[i], contents);
}

static bool scan_native(inventory *self, const resource *source, GError **error) {
    g_autoptr(GBytes) contents = resource_read(source, error);
    if (!contents)
        return false;
    const char *checksum = interned(g_compute_checksum_for_bytes(INVENTORY_CHECKSUM, contents));
    packed_native native = {source, g_intern_string(source->name), checksum,
                            g_bytes_get_size(contents)};
    read_name(&native);
    native_format format = native_format_of(contents);
    bool foreign = native_is_foreign(format);
    bool wanted = !self->host_only ||
                  (native.named_platform ? native.named_platform == inventory_host() : !foreign);
    native.lacks_tool = wanted && foreign && !native_llvm_tool();
    if (!wanted || native.lacks_tool) {
        keep(self, native, NULL, contents);
        return true;
    }
    native.path = unpack(contents, error);
    if (!native.path)
        return false;
    g_autoptr(GError) problem = NULL;
    GPtrArray *parts = native_files_read(native.path, format, &problem);
    if (parts) {
        keep_parts(self, native, parts, contents);
    } else {
        native.damage = renamed(problem->message, native.path, native.label);
        keep(self, native, NULL, contents);
    }
    return true;
}

static bool scan_class(inventory *self, const resource *source, GError **error) {
    g_autoptr(GBytes) contents = resource_read(source, error);
    g_autoptr(java_class) parsed = contents ? java_class_parse(contents) : NULL;
    if (parsed && g_hash_table_add(self->class_names, g_strdup(parsed->name)) &&
        (parsed->native_methods->len || g_str_has_prefix(parsed->name, "org/jocl/"))) {
        char *name = (char *)parsed->name;
        g_hash_table_insert(self->classes, name, g_steal_pointer(&parsed));
    }
    return contents != NULL;
}

bool inventory_scan(inventory *self, GError **error) {
    static const char *const natives[] = {
        "*.so",  "*.so.[0-9]", "*.so.[0-9][0-9]", "*.so.[0-9]*.*[0-9]",
        "*.dll", "*.dylib",    "*.jnilib",        NULL};
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    FOR_EACH_IN (resource, each, self->files->resources) {
        /* Finder's archiver adds a file of attributes, named like each real one. */
        if (g_str_has_prefix(each->name, "__MACOSX/") || strstr(each->name, "/._"))
            continue;
        if (names_any_glob(natives, each->name))
            g_ptr_array_add(found, each);
        else if (g_str_has_suffix(each->name, ".class") && !scan_class(self, each, error))
            return false;
    }
    if (found->len > INVENTORY_MAX_NATIVES)
        return fail(error, "there are more than the limit of %d native libraries",
                    INVENTORY_MAX_NATIVES);
    for (guint i = 0; i < found->len; i++)
        if (!scan_native(self, found->pdata[i], error))
            return false;
    return true;
}

const java_class *inventory_class(const inventory *self, const char *name) {
    return g_hash_table_lookup(self->classes, name);
}

const char *inventory_host(void) {
    return phrase(SYSTEM_NAME "-%s", native_host_architecture());
}

GPtrArray *inventory_platforms(const inventory *self, const char *product) {
    GPtrArray *platforms = g_ptr_array_new();
    FOR_EACH_IN (const packed_native, each, self->natives) {
        const char *platform = text_or(each->named_platform, each->platform);
        if (each->is_jni && (!product || g_strcmp0(product, each->product) == 0) &&
            !g_ptr_array_find(platforms, platform, NULL))
            g_ptr_array_add(platforms, (char *)platform);
    }
    return platforms;
}
