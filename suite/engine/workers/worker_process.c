#include "worker_process.h"

#include "allowance.h"
#include "binding_setup.h"
#include "case_text.h"
#include "libraries.h"
#include "requests.h"
#include "system.h"
#include "workspace.h"

enum { MOST_LINES = 12, LONGEST_LINE = 200, USUAL_COMPILE_TIMEOUT = 1800 };

static void set_variable(char ***environment, driver_variable variable, bool over_users) {
    if (!variable.name)
        return;
    const char *before = variable.adds ? g_environ_getenv(*environment, variable.name) : NULL;
    g_autofree char *value =
        g_strconcat(before ? before : "", before ? " " : "", variable.value, NULL);
    *environment = g_environ_setenv(*environment, variable.name, value, over_users);
}

static void *find_caches(void) {
    size_t usable = 0;
    FOR_EACH_DRIVER (profile)
        if ((g_getenv("HOME") || g_getenv("XDG_CACHE_HOME")) && !kernel_cache_problem(profile))
            usable |= (size_t)1 << (profile - driver_profiles);
    return GSIZE_TO_POINTER(usable);
}

static bool has_cache_folder(const driver_profile *profile) {
    return GPOINTER_TO_SIZE(ONCE(find_caches())) >> (profile - driver_profiles) & 1;
}

const char *worker_process_cache_problem(const driver_profile *profile) {
    bool is_users =
        profile->cache_variable && (g_getenv(profile->cache_variable) || has_cache_folder(profile));
    return is_users ? kernel_cache_problem(profile) : NULL;
}

static bool suits_version(const driver_profile *profile, driver_variable variable,
                          const device *where) {
    if (!variable.last_version)
        return true;
    return where && where->driver && device_driver(where) == profile &&
           g_ascii_isdigit(*where->driver) &&
           g_ascii_strtoull(where->driver, NULL, 10) <= variable.last_version;
}

/* A worker loads every driver, whichever device it uses. */
static void set_up_driver(char ***environment, const driver_profile *profile,
                          const worker_settings *settings, const char *temporary) {
    const char *threads = phrase("%u", settings->threads);
    if (settings->threads)
        set_variable(environment,
                     (driver_variable){.name = profile->threads_variable, .value = threads}, false);
    set_variable(environment, profile->usual, false);
    if (!settings->many_queues)
        set_variable(environment, profile->few_queues, false);
    if (profile->cache_variable && !g_getenv(profile->cache_variable) && !has_cache_folder(profile))
        *environment = g_environ_setenv(*environment, profile->cache_variable, temporary, true);
    for (size_t i = 0; settings->fast_compile && i < MOST_DRIVER_VARIABLES; i++)
        if (suits_version(profile, profile->fast_compile[i], settings->device))
            set_variable(environment, profile->fast_compile[i], true);
    /* Such a driver takes the machine's first cores, whichever this process may use. */
    if ((settings->steady || settings->alone) && allowance_processors() == g_get_num_processors())
        set_variable(environment, profile->pin_threads, false);
    if (settings->keep_stray_accesses)
        set_variable(environment, profile->keep_stray_accesses, true);
    if (settings->virtual_devices)
        set_variable(environment, profile->virtual_devices, true);
}

static void set_pair(char ***environment, const char *pair, bool over_users) {
    g_auto(GStrv) halves = g_strsplit(text_or(pair, ""), "=", 2);
    set_variable(environment, (driver_variable){halves[0], halves[0] ? halves[1] : NULL},
                 over_users);
}

static bool is_on_host(const worker_settings *settings) {
    return settings->device && settings->device->on_host;
}

/* Which library it is shows only once a worker has loaded it. */
static void set_up_host(char ***environment, const worker_settings *settings) {
    const char *threads =
        phrase("%u", settings->threads ? settings->threads : MAX(allowance_processors(), 2));
    FOR_EACH_LIBRARY (row) {
        set_variable(environment, (driver_variable){row->threads_variable, threads}, false);
        set_pair(environment, settings->for_throughput ? row->yielding : NULL, false);
    }
    set_pair(environment, settings->as_device ? settings->as_device->variable : NULL, true);
}

char **worker_process_environment(const worker_settings *settings, const char *temporary) {
    char **environment = g_environ_setenv(g_get_environ(), "TMPDIR", temporary, true);
    if (is_on_host(settings)) {
        set_up_host(&environment, settings);
        return environment;
    }
    /* Workers already fill the cores. */
    environment = g_environ_setenv(environment, "OPENBLAS_NUM_THREADS", "1", true);
    if (settings->huge_pages)
        environment =
            g_environ_setenv(environment, "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", false);
    for (char **pair = settings->environment; pair && *pair; pair++)
        set_pair(&environment, *pair, true);
    FOR_EACH_DRIVER (profile)
        set_up_driver(&environment, profile, settings, temporary);
    g_autofree char *option = case_build_options(settings->define);
    if (option)
        set_variable(
            &environment,
            (driver_variable){.name = "CLBLAST_BUILD_OPTIONS", .value = option, .adds = true},
            true);
    return environment;
}

/* New workers join the device's feeders in rotation. */
static const char *file_of_turns(const device *where, const char *temporary) {
    static gint started;
    return phrase("%s/turns-%u-%u-%u", temporary, (unsigned)where->platform,
                  (unsigned)where->position,
                  (unsigned)g_atomic_int_add(&started, 1) % device_driver(where)->feeders);
}

static char *setup_for(const worker_settings *settings, const char *temporary) {
    json_t *of_bindings = json_object();
    FOR_EACH_BINDING (id)
        if (settings->bindings)
            json_object_set(of_bindings, binding_words[id], settings->bindings[id].setup);
    const device *where = settings->device;
    g_autoptr(json_t) setup = json_pack(
        "{so so so sI sI sI sb sf}", "library", channel_string(settings->library), "home",
        channel_string(workspace_installed("")), "bindings", of_bindings, "platform",
        (json_int_t)(where ? where->platform : 0), "device",
        (json_int_t)(where ? where->position : 0), "seed", (json_int_t)settings->seed,
        "source_binaries", settings->source_binaries && !settings->dry, "compile_timeout",
        settings->compile_timeout > 0 ? settings->compile_timeout : USUAL_COMPILE_TIMEOUT);
    json_object_set_new(setup, "on_host", json_boolean(is_on_host(settings)));
    FOR_EACH_BINDING (id)
        if (settings->bindings && json_object_get(settings->bindings[id].loaded, "threads"))
            json_object_set(setup, "threads",
                            json_object_get(settings->bindings[id].loaded, "threads"));
    json_object_set_new(setup, "steady", json_boolean(settings->steady));
    json_object_set_new(setup, "dry", json_boolean(settings->dry));
    json_object_set_new(setup, "for_throughput", json_boolean(settings->for_throughput));
    if (where && settings->for_throughput && device_driver(where)->feeders) {
        channel_set(setup, "turns", file_of_turns(where, temporary));
        channel_set(setup, "steps", settings->step_file);
    }
    if (where && where->probes)
        channel_set(setup, "probes", where->probes);
    if (settings->as_device && settings->as_device->setup)
        json_object_set(setup, "as_device", settings->as_device->setup);
    return json_dumps(setup, JSON_COMPACT);
}

child *worker_process_start(const worker_settings *settings, GError **error) {
    const char *temporary = workspace_temporary(error);
    if (!temporary)
        return NULL;
    g_auto(GStrv) environment = worker_process_environment(settings, temporary);
    g_autofree char *setup = setup_for(settings, temporary);
    const binding_setup *own = binding_setups[settings->via];
    g_auto(GStrv) program =
        own->command ? own->command(&settings->bindings[settings->via], &environment) : NULL;
    const char *usual[] = {
        workspace_installed(is_on_host(settings) ? "host_worker" : "worker" SYSTEM_PROGRAM_SUFFIX),
        NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, program ? (const char **)program : usual);
    g_strv_builder_add(builder, setup);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return child_start(command, environment, error);
}

child *worker_process_start_idle(void) {
    child *worker = worker_process_start(&(worker_settings){0}, NULL);
    g_autoptr(json_t) request = json_pack("{ss}", "do", REQUEST_DEVICES);
    if (worker)
        child_send(worker, request);
    return worker;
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
    if (error && (state == CHILD_ENDED || state == CHILD_TIMED_OUT))
        (*error)->code = WORKER_DIED;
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
