#include "launch.h"

#include "files.h"
#include "native_file.h"
#include "text_file.h"
#include "workspace.h"

#include <string.h>

#define THREW "conform: threw\n"

static const char *path_in(const char *folder, const char *name) {
    return interned(g_build_filename(folder, name, NULL));
}

bool launch_give_up(launch *self, const GError *error) {
    outcome_fail(self->result, FAILURE_DRIVER, "launch", "%s", error->message);
    return false;
}

bool launch_prepare(launch *self) {
    g_autoptr(GError) error = NULL;
    const char *workspace = workspace_temporary(&error);
    g_auto(GStrv) entries = java_classpath_entries(self->given_classpath);
    self->probe =
        workspace ? java_readable_file(workspace_installed("loading-probe.jar"), &error) : NULL;
    self->jars = self->probe ? java_readable_classpath(NAMES(entries), &error) : NULL;
    if (!self->jars)
        return launch_give_up(self, error);
    g_autofree char *folder = g_build_filename(workspace, "loading-XXXXXX", NULL);
    bool made = g_mkdtemp(folder) != NULL;
    self->folder = g_intern_string(folder);
    self->temporary = path_in(folder, "tmp");
    self->classpath = phrase("%s" G_SEARCHPATH_SEPARATOR_S "%s", self->probe, self->jars);
    return (made && g_mkdir_with_parents(self->temporary, 0700) == 0) ||
           fail(&error, "cannot make %s: %s", folder, g_strerror(errno)) ||
           launch_give_up(self, error);
}

/* With no jar to load it first, the dynamic loader looks for CLBlast under its SONAME. */
static bool link_by_soname(const char *folder, const char *library, GError **error) {
    g_autoptr(native_file) file = native_read(library, error);
    if (!file)
        return false;
    g_autofree char *name = g_path_get_basename(file->name ? file->name : library);
    return files_link(library, path_in(folder, name)) || errno == EEXIST ||
           fail(error, "cannot link to %s: %s", library, g_strerror(errno));
}

static bool copy_into(const char *folder, const resource *file, GError **error) {
    g_autoptr(GBytes) bytes = resource_read(file, error);
    return bytes && text_file_write(path_in(folder, strrchr(file->name, '/')),
                                    g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool fill_library_path(const launch *self, GError **error) {
    g_autoptr(class_path) files = java_open_classpath(self->given_classpath, error);
    if (!files)
        return false;
    const resource *jni = java_jni_resource(files), *bundled = java_bundled_resource(files);
    if ((jni && !copy_into(self->library_path, jni, error)) ||
        (bundled && !copy_into(self->library_path, bundled, error)))
        return false;
    const char *library =
        bundled ? path_in(self->library_path, SYSTEM_CLBLAST_FILE) : self->where.library;
    return !library || link_by_soname(self->library_path, library, error);
}

bool launch_use_library_path(launch *self) {
    g_autoptr(GError) error = NULL;
    self->library_path = path_in(self->folder, "natives");
    return fill_library_path(self, &error) || launch_give_up(self, error);
}

static char **environment_for(const launch *self) {
    char **environment = worker_process_environment(&self->where, self->folder);
    /* It overrides the command line, and could move java.io.tmpdir out of the private folder. */
    environment = g_environ_unsetenv(environment, "_JAVA_OPTIONS");
    g_autofree char *path = g_strjoin(G_SEARCHPATH_SEPARATOR_S, self->library_path,
                                      g_getenv(SYSTEM_LIBRARY_PATH), NULL);
    return self->library_path ? g_environ_setenv(environment, SYSTEM_LIBRARY_PATH, path, true)
                              : environment;
}

child *launch_start(launch *self, const char *const *arguments) {
    const char *const usual[] = {"-cp", self->classpath, LAUNCH_MAIN_CLASS, NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path_in(self->java_home, "bin/java"));
    /* These only keep the JVM's files in the private folder, and its start short. */
    g_strv_builder_add(builder, "-XX:-UsePerfData");
    g_strv_builder_add(builder, "-XX:-CreateCoredumpOnCrash");
    g_strv_builder_add(builder, "-XX:TieredStopAtLevel=1");
    g_strv_builder_add(builder, phrase("-XX:ErrorFile=%s", path_in(self->folder, "crash-%p.log")));
    g_strv_builder_add(builder, phrase("-Djava.io.tmpdir=%s", self->temporary));
    if (self->library_path)
        g_strv_builder_add(builder, phrase("-Djava.library.path=%s", self->library_path));
    if (self->where.device)
        g_strv_builder_add(builder, phrase("-Dconform.device=%s", self->where.device->id));
    g_strv_builder_addv(builder, (const char **)(arguments ? arguments : usual));
    g_auto(GStrv) command = g_strv_builder_end(builder), environment = environment_for(self);
    g_autoptr(GError) error = NULL;
    child *process = child_start(command, environment, &error);
    if (!process)
        launch_give_up(self, error);
    return process;
}

bool launch_judge(launch *self, child *process, const char *step) {
    child_state state = child_finish(process, self->timeout);
    self->interrupted |= state == CHILD_INTERRUPTED;
    if (self->interrupted)
        return false;
    self->result->calls++;
    const char *printed = child_output(process), *thrown = strstr(printed, THREW);
    bool done = strstr(printed, "conform: done\n") != NULL;
    g_autofree char *excerpt = worker_process_excerpt(printed), *end = child_describe_end(process);
    if (state == CHILD_TIMED_OUT) {
        outcome_fail(self->result, FAILURE_TIMEOUT, step, "java did not finish within %g s%s",
                     self->timeout, excerpt);
    } else if (thrown) {
        /* The folder's random name would make each report differ from the last. */
        g_autoptr(GString) text = g_string_new(thrown + strlen(THREW));
        g_string_replace(text, self->folder, "...", 0);
        outcome_fail(self->result,
                     strstr(thrown, "AssertionError") ? FAILURE_VALUE : FAILURE_EXCEPTION, step,
                     "%s", g_strchomp(text->str));
    } else if (!done || child_status(process) != 0) {
        outcome_fail(self->result, FAILURE_CRASH, done ? "exit" : step, "java %s%s%s", end,
                     done ? " at exit" : "", excerpt);
    }
    return self->result->findings->len == 0;
}

bool launch_run(launch *self, const char *step, const char *const *arguments) {
    g_autoptr(child) process = launch_start(self, arguments);
    return process && launch_judge(self, process, step);
}
