/* Calls one implementation of dev.ludovic.netlib, in a JVM inside this process. */
#include "implementations.h"
#include "instance.h"
#include "native.h"
#include "scenarios.h"

LUDOVIC_SCENARIOS(SCENARIO_DECLARATION)

extern const binding_caller fortran_caller;

/* NULL for an implementation in Java. */
static char *called_files;

/* The JVM compiles as it does for an application, since that is the code to be tested. It would
   leave out the message of an exception that is thrown often. A small nursery keeps the worker's
   memory, and with it the worker, from running out. */
static bool start_jvm(const json_t *setup, GError **error) {
    const char *module = channel_text(setup, "module");
    const char *options[] = {"-XX:-OmitStackTraceInFastThrow", "-Xmn32m",
                             module ? phrase("--add-modules=%s", module) : NULL, NULL};
    return jvm_start(setup, g_get_tmp_dir(), options, error);
}

static bool open_class(const json_t *setup, GError **error) {
    bool native = channel_flag(setup, "native");
    if ((native && !native_check_library(setup, error)) || !start_jvm(setup, error))
        return false;
    JNIEnv *env = jvm_enter();
    bool opened = (!native || native_choose_library(env, error)) &&
                  instance_open(env, channel_text(setup, "class"), error);
    jvm_leave(env);
    called_files = opened && native ? native_verify(error) : NULL;
    return opened && (!native || called_files);
}

/* An option's text comes from the case, so its number is of no account. */
static bool constant(G_GNUC_UNUSED const char *type, G_GNUC_UNUSED const char *name, int *value) {
    *value = 0;
    return true;
}

/* An invalid call is not to reach the library. */
static const char *obstacle(const blas_case *call) {
    return called_files && !call->breakage ? fortran_caller.obstacle(call) : NULL;
}

static void describe(json_t *answer) {
    g_autofree char *version = jvm_system_property("java.version");
    channel_set(answer, "calls", called_files);
    channel_set(answer, "runtime", version);
}

static const scenario_function scenarios[] = {LUDOVIC_SCENARIOS(SCENARIO_FUNCTION){0}};

#define DEFINE_CALLER(word, ...)                                                                   \
    const binding_caller word##_caller = {.open = open_class,                                      \
                                          .has = instance_has,                                     \
                                          .constant = constant,                                    \
                                          .call = instance_call,                                   \
                                          .obstacle = obstacle,                                    \
                                          .in_threads = jvm_in_threads,                            \
                                          .describe = describe,                                    \
                                          .close = jvm_stop,                                       \
                                          .scenarios = scenarios};

IMPLEMENTATIONS(DEFINE_CALLER)
