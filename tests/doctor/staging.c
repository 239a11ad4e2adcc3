#include "names.h"
#include "native_file.h"

#include "staging.h"

#include <jansson.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

static GStrv joined(const char *const *first, const char *const *second) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *first; first++)
        g_strv_builder_add(builder, *first);
    for (; second && *second; second++)
        g_strv_builder_add(builder, *second);
    return g_strv_builder_end(builder);
}

const char *staging_library(const char *name, const char *source, const char *const *options) {
    const char *file = harness_write(text_of("%s.c", name), source), *path = harness_scratch(name);
    g_auto(GStrv) command =
        joined(WORDS(C_COMPILER, "-w", "-shared", "-fPIC", "-o", path, file, "-Wl,--no-as-needed"),
               options);
    harness_output(NAMES(command));
    return path;
}

const char *staging_wrapper(const char *name, const char *source, const char *option) {
    return staging_library(name, source, WORDS("-l:libclblast.so.1", "-ldl", option));
}

const char *staging_versioned(const char *name, const char *function, const char *version) {
    const char *script =
        harness_write(text_of("%s.map", name), text_of("%s { global: *; };", version));
    return staging_library(name, text_of("void %s(void) {}", function),
                           WORDS(text_of("-Wl,-soname,%s", strrchr(name, '/') + 1),
                                 text_of("-Wl,--version-script,%s", script)));
}

const char *staging_class(const char *class_name, const char *source) {
    static unsigned count;
    if (!*CONFORM_JAVA_HOME)
        skip();
    const char *folder = text_of("classes-%u", count++);
    harness_output(WORDS(CONFORM_JAVA_HOME "/bin/javac", "-J-XX:-UsePerfData", "-J-Xshare:auto",
                         "-J-XX:TieredStopAtLevel=1",
                         harness_write(text_of("%s/%s.java", folder, class_name), source)));
    return harness_scratch(text_of("%s/%s.class", folder, class_name));
}

static gboolean matches(void *name, G_GNUC_UNUSED void *contents, void *pattern) {
    return names_glob(pattern, name);
}

static void change(GHashTable *files, const char *name, const char *what) {
    void *moved = NULL;
    char *contents = NULL;
    size_t size = 0;
    if (!*what) {
        assert_true(g_hash_table_foreach_remove(files, matches, (char *)name) > 0);
    } else if (*what == '@') {
        assert_true(g_hash_table_steal_extended(files, what + 1, NULL, &moved));
        g_hash_table_insert(files, (char *)name, moved);
    } else {
        assert_true(g_file_get_contents(what, &contents, &size, NULL));
        g_hash_table_insert(files, (char *)name, g_bytes_new_take(contents, size));
    }
}

const char *staging_jar(const char *name, const char *from, const char *const *changes) {
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    g_autoptr(class_path) old = class_path_new();
    g_auto(GStrv) entries = names_split(from ? from : "", ":");
    for (char **entry = entries; *entry; entry++)
        assert_true(class_path_add(old, *entry, NULL));
    for (guint i = 0; i < old->resources->len; i++) {
        const resource *each = old->resources->pdata[i];
        g_hash_table_insert(files, each->name, resource_read(each, NULL));
    }
    for (; changes && *changes; changes += 2)
        change(files, changes[0], changes[1]);
    assert_true(archive_write(harness_scratch(name), files, NULL));
    return harness_scratch(name);
}

const char *staging_released(const char *artifact) {
    const char *path = text_of(CONFORM_HOME "/jars/%s-%s.jar", artifact,
                               g_str_equal(artifact, "jocl") ? "2.0.0" : "1.5.2");
    if (!harness_has_java() || !g_file_test(path, G_FILE_TEST_EXISTS) ||
        !g_str_equal(native_host_architecture(), "x86_64")) {
        print_message("This needs a JDK, x86-64 and %s.\n", path);
        skip();
    }
    return path;
}

finished *staging_doctor(const char *const *environment, const char *const *arguments) {
    g_auto(GStrv) variables =
        joined(WORDS(text_of("JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=%s", harness_scratch("java-tmp"))),
               environment);
    g_auto(GStrv) words = joined(WORDS("doctor", "--json"), arguments);
    return harness_conform(NAMES(variables), NAMES(words));
}

static json_t *stages_of(const finished *run) {
    g_autoptr(json_t) whole = json_loads(run->out, 0, NULL);
    if (!whole)
        fail_msg("no JSON, but:\n%s%s", run->out, run->err);
    return json_incref(json_object_get(whole, "stages"));
}

static const char *member(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    assert_true(text && *text);
    return text;
}

void assert_findings(const finished *run, const char *ids) {
    g_autoptr(json_t) stages = stages_of(run);
    g_autoptr(GString) found = g_string_new(NULL);
    g_autofree char *manual = NULL;
    assert_true(
        g_file_get_contents(CONFORM_SOURCE_DIR "/docs/troubleshooting.md", &manual, NULL, NULL));
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *findings = json_object_get(json_array_get(stages, i), "findings");
        for (size_t j = 0; j < json_array_size(findings); j++) {
            const json_t *each = json_array_get(findings, j);
            member(each, "seen");
            member(each, "cause");
            member(each, "fix");
            assert_contains(manual, text_of("`%s`", member(each, "id")));
            g_string_append_printf(found, "%s%s", found->len ? " " : "", member(each, "id"));
        }
    }
    if (!g_str_equal(found->str, ids))
        fprintf(stderr, "%s", run->out);
    assert_string_equal(found->str, ids);
    assert_status(run, *ids ? 1 : 0);
}

const char *staging_status(const finished *run, const char *stage) {
    g_autoptr(json_t) stages = stages_of(run);
    for (size_t i = 0; i < json_array_size(stages); i++)
        if (g_str_equal(member(json_array_get(stages, i), "id"), stage))
            return g_intern_string(member(json_array_get(stages, i), "status"));
    return "absent";
}

const char *staging_vendors(const char *text) {
    harness_write("vendors/only.icd", text);
    return text_of("OCL_ICD_VENDORS=%s", harness_scratch("vendors"));
}

void staging_need_device(void) {
    g_autoptr(finished) run = harness_conform(NULL, WORDS("devices"));
    if (run->status != 0) {
        print_message("This needs an OpenCL device.\n");
        skip();
    }
}
