/* Each scenario that tempts the loader first shows that a plain start works. So a known defect,
   which names the later step as its subject, cannot hide a jar that does not load at all. */
#include "launch.h"

#include "scenarios.h"
#include "text_file.h"
#include "workspace.h"

#include <string.h>

enum { ROUNDS = 3, PROCESSES_TOGETHER = 4 };

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool starts(launch *self) {
    return launch_run(self, "start", NULL);
}

/* Where JOCL's loader unpacked the jar's CLBlast, or NULL. */
static char *unpacked_clblast(launch *self) {
    g_autoptr(class_path) left = class_path_new();
    const resource *found = class_path_add_folder(left, self->temporary, "", NULL)
                                ? class_path_match(left, "*" SYSTEM_CLBLAST_FILE)
                                : NULL;
    return found ? g_strdup(found->path) : NULL;
}

static void bundled(launch *self) {
    starts(self);
}

static void second_start(launch *self) {
    if (starts(self))
        launch_run(self, "second-start", NULL);
}

static void library_path(launch *self) {
    g_autofree char *unpacked =
        launch_use_library_path(self) && starts(self) ? unpacked_clblast(self) : NULL;
    if (unpacked)
        outcome_fail(self->result, FAILURE_MISMATCH, "java.library.path",
                     "the loader passed over java.library.path, and unpacked the jar's natives");
}

static bool in_loaders(launch *self, const char *step, bool two) {
    const char *jars = self->jars;
    return launch_run(self, step,
                      ARGUMENTS("-cp", self->probe, LAUNCH_MAIN_CLASS, jars, two ? jars : NULL));
}

static void child_loader(launch *self) {
    in_loaders(self, "start", false);
}

static void two_loaders(launch *self) {
    if (in_loaders(self, "start", false))
        in_loaders(self, "second-loader", true);
}

static void clojure(launch *self) {
    g_auto(GStrv) jars = java_classpath_entries(workspace_installed("clojure/*"));
    if (!*jars || !g_file_test(*jars, G_FILE_TEST_EXISTS)) {
        outcome_skip(self->result, "Clojure's jars are not in %s", workspace_installed("clojure"));
        return;
    }
    g_autoptr(GError) error = NULL;
    const char *clojure_jars = java_readable_classpath(NAMES(jars), &error);
    const char *script =
        clojure_jars ? java_readable_file(workspace_installed("loading.clj"), &error) : NULL;
    g_autofree char *classpath =
        g_strconcat(self->classpath, G_SEARCHPATH_SEPARATOR_S, clojure_jars, NULL);
    if (script || launch_give_up(self, error))
        launch_run(self, "start", ARGUMENTS("-cp", classpath, "clojure.main", script));
}

/* As a shading tool does: the first file of each name wins, and META-INF is made anew. */
static bool merge(const char *classpath, const char *path, GError **error) {
    static const char manifest[] = "Manifest-Version: 1.0\nMain-Class: " LAUNCH_MAIN_CLASS "\n";
    g_autoptr(class_path) files = java_open_classpath(classpath, error);
    g_autoptr(GHashTable) merged =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    g_hash_table_insert(merged, "META-INF/MANIFEST.MF", g_bytes_new(manifest, strlen(manifest)));
    for (guint i = 0; files && i < files->resources->len; i++) {
        const resource *each = files->resources->pdata[i];
        if (g_str_has_prefix(each->name, "META-INF/") || g_hash_table_contains(merged, each->name))
            continue;
        GBytes *contents = resource_read(each, error);
        if (!contents)
            return false;
        g_hash_table_insert(merged, each->name, contents);
    }
    return files && archive_write(path, merged, error);
}

static void fat_jar(launch *self) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(self->folder, "application.jar", NULL);
    if (merge(self->classpath, path, &error) || launch_give_up(self, error))
        launch_run(self, "start", ARGUMENTS("-jar", path));
}

/* Starts once, puts the first `1/divisor` of `source` in place of the unpacked CLBlast, and starts
   again. A NULL source is that file itself. */
static void restart_on(launch *self, const char *step, const char *source, size_t divisor) {
    g_autofree char *unpacked = starts(self) ? unpacked_clblast(self) : NULL, *contents = NULL;
    if (!unpacked) {
        if (self->result->findings->len == 0)
            outcome_note(self->result, "the loader leaves no CLBlast in java.io.tmpdir");
        return;
    }
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    if ((g_file_get_contents(source ? source : unpacked, &contents, &size, &error) &&
         text_file_write(unpacked, contents, size / divisor, &error)) ||
        launch_give_up(self, error))
        launch_run(self, step, NULL);
}

/* The placeholder is a whole library under CLBlast's SONAME, from which no function can come. */
static void stale_file(launch *self) {
    restart_on(self, "stale-file", workspace_installed("placeholder" SYSTEM_LIBRARY_SUFFIX), 1);
}

static void truncated_file(launch *self) {
    restart_on(self, "truncated-file", NULL, 2);
}

static bool start_together(launch *self) {
    g_autoptr(GPtrArray) processes = g_ptr_array_new_with_free_func((GDestroyNotify)child_free);
    for (int i = 0; i < PROCESSES_TOGETHER; i++) {
        child *process = launch_start(self, NULL);
        if (!process)
            return false;
        g_ptr_array_add(processes, process);
    }
    for (guint i = 0; i < processes->len; i++)
        if (!launch_judge(self, processes->pdata[i], "together"))
            return false;
    return true;
}

static void together(launch *self) {
    bool sound = starts(self);
    for (int round = 0; sound && round < ROUNDS; round++) {
        launch fresh = *self;
        sound = launch_prepare(&fresh) && start_together(&fresh);
        self->interrupted = fresh.interrupted;
    }
}

#define IMPLEMENTATION(function, ...) {.name = #function, .run = (function)},

static const struct {
    const char *name;
    void (*run)(launch *self);
} implementations[] = {LOADING_SCENARIOS(IMPLEMENTATION)};

outcome *loading_run(const worker_settings *where, const scenario *row, double timeout) {
    g_autoptr(outcome) result = outcome_new();
    size_t i = 0;
    while (!g_str_equal(implementations[i].name, row->name))
        i++;
    const json_t *found = where->bindings[BINDING_JNI].setup;
    launch self = {.where = *where,
                   .java_home = channel_text(found, "java_home"),
                   .given_classpath = channel_text(found, "classpath"),
                   .timeout = timeout,
                   .result = result};
    if (implementations[i].run != library_path && java_is_build(self.given_classpath))
        outcome_skip(result, "this build's natives are not yet packed with its classes");
    else if (launch_prepare(&self))
        implementations[i].run(&self);
    return self.interrupted ? NULL : g_steal_pointer(&result);
}
