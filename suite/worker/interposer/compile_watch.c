#include "compile_watch.h"

#include "channel.h"
#include "interposer_parts.h"
#include "turn.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { TICK_MICROSECONDS = 100000 };

static GMutex lock;
static double most_seconds;
static atomic_int compiles;
static atomic_bool exiting;
static GPtrArray *launches; /* cl_event; NULL while launches are not followed */
/* When a compile last ended, or the watch last saw none. */
static gint64 idle_at;

static bool launch_is_compiling(void) {
    bool submitted = false;
    for (guint i = 0; launches && i < launches->len; i++) {
        cl_int status = CL_COMPLETE;
        clGetEventInfo(launches->pdata[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                       &status, NULL);
        if (status == CL_RUNNING)
            return false;
        submitted |= status == CL_SUBMITTED;
    }
    return submitted;
}

/* How long the present compile has taken; 0 if there is none. */
static double seconds_compiling(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    gint64 now = g_get_monotonic_time();
    if (!compiles && !launch_is_compiling())
        idle_at = now;
    return (double)(now - idle_at) / G_USEC_PER_SEC;
}

static void *watch(G_GNUC_UNUSED void *unused) {
    for (double before = 0; !exiting; g_usleep(TICK_MICROSECONDS)) {
        double seconds = seconds_compiling();
        if (turn_watch() || (seconds > 0 && seconds <= most_seconds))
            channel_sign_of_life();
        else if (seconds > most_seconds && before <= most_seconds)
            g_printerr("the driver has been compiling for over %g s, the limit that "
                       "--compile-timeout sets\n",
                       most_seconds);
        before = seconds;
    }
    return NULL;
}

void compile_watch_start(double limit) {
    most_seconds = limit;
    idle_at = g_get_monotonic_time();
    g_thread_unref(g_thread_new("compile watch", watch, NULL));
}

/* LLVM calls exit on a fatal error, such as a full disk. CLBlast's destructors would then wait for
   ever for a lock that the driver holds while it compiles. */
static void on_exit_call(void) {
    exiting = true;
    if (compiles) {
        g_printerr("the driver's compiler ended the process\n");
        _Exit(EXIT_FAILURE);
    }
}

void compile_watch_enter(void) {
    static bool follows_exit;
    turn_end();
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    /* Registered at the first compile, after CLBlast's destructors, the handler runs before them.
     */
    follows_exit = follows_exit || atexit(on_exit_call) == 0;
    compiles++;
}

void compile_watch_leave(void) {
    channel_sign_of_life();
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    compiles--;
    idle_at = g_get_monotonic_time();
}

/* The interposer never counted this reference. */
static void release(void *event) {
    (void)FORWARD(clReleaseEvent, event);
}

void compile_watch_begin_launches(bool on_cpu) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    launches = on_cpu ? g_ptr_array_new_with_free_func(release) : NULL;
}

void compile_watch_end_launches(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    g_clear_pointer(&launches, g_ptr_array_unref);
}

bool compile_watch_follows_launches(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return launches != NULL;
}

void compile_watch_launch(cl_event event) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    g_ptr_array_add(launches, event);
}
