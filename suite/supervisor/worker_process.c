#include "worker_process.h"

#include "names.h"
#include "workspace.h"

#include <string.h>
#include <unistd.h>

enum { MOST_LINES = 12, LONGEST_LINE = 200, USUAL_COMPILE_TIMEOUT = 1800 };

static void append_to(char ***environment, const char *name, const char *addition) {
    const char *before = g_environ_getenv(*environment, name);
    g_autofree char *value = g_strconcat(before ? before : "", before ? " " : "", addition, NULL);
    *environment = g_environ_setenv(*environment, name, value, true);
}

static bool has_cache_folder(void) {
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "pocl", "kcache", NULL);
    return g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0;
}

char **worker_process_environment(const worker_settings *settings, const char *temporary) {
    char **environment = g_environ_setenv(g_get_environ(), "TMPDIR", temporary, true);
    /* Workers already fill the cores. */
    environment = g_environ_setenv(environment, "OPENBLAS_NUM_THREADS", "1", true);
    g_autofree char *threads = g_strdup_printf("%u", settings->threads);
    if (settings->threads) {
        environment = g_environ_setenv(environment, "POCL_MAX_PTHREAD_COUNT", threads, false);
        environment = g_environ_setenv(environment, "OCLGRIND_NUM_THREADS", threads, false);
    }
    /* Oclgrind looks for races only when asked. */
    environment = g_environ_setenv(environment, "OCLGRIND_DATA_RACES", "1", false);
    /* PoCL aborts if it cannot make its kernel cache. */
    if (!g_getenv("POCL_CACHE_DIR") &&
        (!(g_getenv("HOME") || g_getenv("XDG_CACHE_HOME")) || !has_cache_folder()))
        environment = g_environ_setenv(environment, "POCL_CACHE_DIR", temporary, true);
    for (char **pair = settings->environment; pair && *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        environment = g_environ_setenv(environment, halves[0], halves[1], true);
    }
    if (settings->fast_compile) {
        environment = g_environ_setenv(environment, "POCL_WORK_GROUP_SPECIALIZATION", "0", true);
        append_to(&environment, "POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable");
    }
    /* Two with one name, which share CLBlast's cached binaries, and one with another. */
    if (settings->virtual_devices)
        environment = g_environ_setenv(environment, "POCL_DEVICES", "pthread pthread basic", true);
    /* CLBlast appends its own options with no space between. */
    g_autofree char *option =
        settings->define ? g_strdup_printf("-D%s=1 ", settings->define) : NULL;
    if (option)
        append_to(&environment, "CLBLAST_BUILD_OPTIONS", option);
    return environment;
}

static char *setup_for(const worker_settings *settings) {
    static const java_setup no_java;
    const java_setup *java = settings->java ? settings->java : &no_java;
    const device *where = settings->device;
    g_autoptr(json_t) setup = json_pack(
        "{so so so so so sI sI sI sI sb sf}", "library", channel_string(settings->library), "home",
        channel_string(workspace_installed("")), "jvm_library", channel_string(java->jvm_library),
        "classpath", channel_string(java->worker_classpath), "jni_library",
        channel_string(java->jni_library), "platform", (json_int_t)(where ? where->platform : 0),
        "device", (json_int_t)(where ? where->position : 0), "seed", (json_int_t)settings->seed,
        "convention", (json_int_t)settings->convention, "source_binaries",
        settings->source_binaries, "compile_timeout", settings->compile_timeout > 0 ? settings->compile_timeout : USUAL_COMPILE_TIMEOUT);
    return json_dumps(setup, JSON_COMPACT);
}

child *worker_process_start(const worker_settings *settings, GError **error) {
    const char *temporary = workspace_temporary(error);
    if (!temporary)
        return NULL;
    g_auto(GStrv) environment = worker_process_environment(settings, temporary);
    g_autofree char *setup = setup_for(settings);
    return child_start((char *[]){(char *)workspace_installed("worker"), setup, NULL}, environment,
                       error);
}

json_t *worker_process_ask_once(const worker_settings *settings, const json_t *request,
                                double timeout, GError **error) {
    g_autoptr(child) worker = worker_process_start(settings, error);
    if (!worker)
        return NULL;
    g_autoptr(json_t) answer = NULL;
    child_state state = child_ask(worker, request, timeout, &answer);
    g_autofree char *excerpt = worker_process_excerpt(child_output(worker)),
                    *end = child_describe_end(worker);
    if (state == CHILD_ENDED)
        fail_with(error, "the worker %s while starting%s", end, excerpt);
    else if (state == CHILD_TIMED_OUT)
        fail_with(error, "the worker did not start within %g s%s", timeout, excerpt);
    else if (state == CHILD_INTERRUPTED)
        fail_with(error, "interrupted");
    else if (channel_text(answer, "error"))
        fail_with(error, "%s", channel_text(answer, "error"));
    else
        return g_steal_pointer(&answer);
    return NULL;
}

/* Of the JVM's long crash banner, only the signal and the frame say anything. */
static bool is_worth_showing(const char *line) {
    return line[0] != '#' || g_regex_match_simple("^#  SIG|^# [CVJj] ", line, G_REGEX_RAW, 0);
}

char *worker_process_excerpt(const char *output) {
    g_auto(GStrv) lines = names_split(output, "\n");
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (is_worth_showing(*line))
            g_ptr_array_add(kept, *line);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < kept->len; i++) {
        if (i < MOST_LINES / 2 || i + MOST_LINES / 2 >= kept->len)
            g_string_append_printf(text, "\n  | %.*s", LONGEST_LINE, (char *)kept->pdata[i]);
        else if (i == MOST_LINES / 2)
            g_string_append(text, "\n  | ...");
    }
    return g_string_free(text, false);
}
