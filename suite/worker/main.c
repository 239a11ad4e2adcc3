/* The process that loads CLBlast and may crash with it. suite/protocol/channel.h has its protocol.
 */
#include "case_text.h"
#include "compile_watch.h"
#include "describe.h"
#include "parameters.h"
#include "scenario.h"
#include "worker.h"

#include <execinfo.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_FRAMES = 10 };

/* Says where a crash happened. The JVM and PoCL's compiler pass on what they do not handle. */
static void show_stack(int number) {
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES);
    /* The first two are this handler and the kernel's return from it. */
    backtrace_symbols_fd(frames + 2, count - 2, STDERR_FILENO);
    signal(number, SIG_DFL);
    raise(number);
}

static void watch_for_crashes(void) {
    /* The first call loads the unwinder, which a handler must not do. */
    void *frame = NULL;
    backtrace(&frame, 1);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = show_stack}, NULL);
}

/* Each case frees about what the next one allocates. Handing that back to the system in between
   would cost a page fault for every 4 KiB. */
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

static bool run_case(const binding *via, const json_t *request, outcome *result, GError **error) {
    blas_case call;
    if (!case_parse(channel_text(request, "case"), &call, error))
        return false;
    const place *where = worker_place(result);
    if (!where)
        return true;
    worker_keep_spares();
    /* A simulator claims to be a GPU as well. */
    if ((place_device_number(where->device, CL_DEVICE_TYPE) &
         (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU)
        compile_watch_begin_launches();
    execute_case(via, where, &call, result);
    compile_watch_end_launches();
    return true;
}

static json_t *answer(const json_t *request, GError **error) {
    const char *action = channel_text(request, "do");
    if (g_str_equal(action, "devices"))
        return describe_devices(request);
    const binding *via = worker_binding(channel_text(request, "binding"), error);
    if (!via)
        return NULL;
    if (g_str_equal(action, "describe"))
        return describe_loaded();
    if (g_str_equal(action, "parameters"))
        return parameters_of_function(via, function_find(channel_text(request, "function")));
    if (g_str_equal(action, "tuned"))
        return parameters_are_tuned(function_find(channel_text(request, "function")),
                                    channel_text(request, "defines"));
    g_autoptr(outcome) result = outcome_new();
    if (g_str_equal(action, "convention")) {
        const place *where = worker_place(result);
        return json_pack("{si}", "convention",
                         where ? convention_probe_library(where->queue) : IN_REGISTER);
    }
    bool ran = (g_str_equal(action, "case") ? run_case : scenario_run)(via, request, result, error);
    return ran ? outcome_to_json(result) : NULL;
}

int main(int count, char **arguments) {
    json_t *setup = count == 2 ? json_loads(arguments[1], 0, NULL) : NULL;
    if (!setup || fcntl(CHANNEL_DESCRIPTOR, F_SETFD, FD_CLOEXEC) != 0) {
        g_printerr("This program is started by clblast-conform.\n");
        return 2;
    }
    watch_for_crashes();
    keep_freed_memory();
    worker_configure(setup);
    compile_watch_start(json_number_value(json_object_get(setup, "compile_timeout")));

    g_autoptr(GString) received = g_string_new(NULL);
    while (channel_receive(CHANNEL_DESCRIPTOR, received)) {
        g_autoptr(json_t) request = channel_take(received);
        if (!request)
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) reply = answer(request, &error);
        if (error)
            reply = json_pack("{so}", "error", channel_string(error->message));
        fflush(NULL);
        worker_send(reply);
    }
    /* Returning runs the library's destructors, so that a crash in them shows. */
    worker_shut_down();
    return 0;
}
