#include "child.h"

#include "interrupt.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_HEAD = 16 << 10, KEPT_TAIL = 8 << 10, PIPE_CAPACITY = 64 << 10 };

struct child {
    GPid pid; /* 0 once it has been waited for */
    int status;
    int channel, printed;
    GString *received, *output;
};

static void isolate(G_GNUC_UNUSED void *unused) {
    /* Its own group: Ctrl-C is for the supervisor, and a kill takes a driver's compiler along. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* A JVM adopts the locale for its whole process. In the C locale it finds no jar whose path has an
   accent, and in a German one printf writes commas. */
static GStrv with_neutral_locale(char **environment) {
    return g_environ_setenv(environment ? g_strdupv(environment) : g_get_environ(), "LC_ALL",
                            "C.UTF-8", true);
}

child *child_start(char **arguments, char **environment, GError **error) {
    int channel[2], printed[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0 ||
        pipe2(printed, O_CLOEXEC) != 0) {
        fail_with(error, "cannot start %s: %s", arguments[0], g_strerror(errno));
        return NULL;
    }
    fcntl(printed[0], F_SETFL, O_NONBLOCK);
    g_autoptr(child) self = g_new(child, 1);
    *self = (child){.channel = channel[0],
                    .printed = printed[0],
                    .received = g_string_new(NULL),
                    .output = g_string_new(NULL)};
    g_auto(GStrv) variables = with_neutral_locale(environment);
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)arguments, (const char *const *)variables,
        G_SPAWN_DO_NOT_REAP_CHILD, isolate, NULL, -1, printed[1], printed[1], &channel[1],
        &(int){CHANNEL_DESCRIPTOR}, 1, &self->pid, NULL, NULL, NULL, error);
    close(channel[1]);
    close(printed[1]);
    return started ? g_steal_pointer(&self) : NULL;
}

/* False once the pipe has closed. One call empties the pipe, but a flood cannot keep it busy. */
static bool read_output(child *self) {
    size_t start = self->output->len;
    g_string_set_size(self->output, start + PIPE_CAPACITY);
    ssize_t count = read(self->printed, self->output->str + start, PIPE_CAPACITY);
    g_string_truncate(self->output, start + (size_t)MAX(count, 0));
    for (size_t i = start; i < self->output->len; i++)
        if (self->output->str[i] == '\0')
            self->output->str[i] = ' ';
    if (self->output->len > KEPT_HEAD + KEPT_TAIL)
        g_string_erase(self->output, KEPT_HEAD, (gssize)self->output->len - KEPT_HEAD - KEPT_TAIL);
    return count != 0;
}

static void reap(child *self) {
    if (!self->pid)
        return;
    kill(-self->pid, SIGKILL);
    waitpid(self->pid, &self->status, 0);
    self->pid = 0;
    read_output(self);
}

void child_free(child *self) {
    reap(self);
    close(self->channel);
    close(self->printed);
    g_string_free(self->received, true);
    g_string_free(self->output, true);
    g_free(self);
}

static bool has_ended(const child *self) {
    siginfo_t end = {0};
    return waitid(P_PID, (id_t)self->pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           end.si_pid != 0;
}

static gint64 deadline_in(double seconds) {
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

static child_state await(child *self, double seconds, json_t **answer, json_t **fallback) {
    struct pollfd watched[] = {
        {self->channel, POLLIN}, {self->printed, POLLIN}, {interrupt_descriptor(), POLLIN}};
    gint64 deadline = deadline_in(seconds);
    while (!interrupt_requested()) {
        g_autoptr(json_t) message = channel_take(self->received);
        if (json_object_get(message, "fallback")) {
            json_decref(*fallback);
            *fallback = json_incref(json_object_get(message, "fallback"));
        } else if (message && answer && json_object_size(message) > 0) {
            *answer = g_steal_pointer(&message);
            return CHILD_ANSWERED;
        }
        if (message) {
            deadline = deadline_in(seconds);
            continue;
        }
        if (g_get_monotonic_time() > deadline)
            return CHILD_TIMED_OUT;
        /* The channel closes just before the process can be waited for, or, if a descendant holds
           it open, not at all. */
        bool closed = watched[0].fd < 0;
        int ready = poll(watched, G_N_ELEMENTS(watched), closed ? 1 : 100);
        if (ready > 0 && watched[1].revents && !read_output(self))
            watched[1].fd = -1;
        if (ready > 0 && watched[0].revents && !channel_receive(self->channel, self->received))
            watched[0].fd = -1;
        else if ((closed || ready == 0) && has_ended(self))
            return CHILD_ENDED;
    }
    return CHILD_INTERRUPTED;
}

void child_send(child *self, const json_t *request) {
    g_string_truncate(self->output, 0);
    if (request)
        channel_send(self->channel, request);
}

child_state child_ask(child *self, const json_t *request, double seconds, json_t **answer) {
    child_send(self, request);
    return child_await(self, seconds, answer);
}

child_state child_await(child *self, double seconds, json_t **answer) {
    g_autoptr(json_t) fallback = NULL;
    child_state state = await(self, seconds, answer, &fallback);
    if (state == CHILD_ANSWERED)
        read_output(self);
    else
        reap(self);
    if ((state == CHILD_ENDED || state == CHILD_TIMED_OUT) && answer && json_is_object(fallback)) {
        *answer = g_steal_pointer(&fallback);
        return CHILD_ANSWERED;
    }
    return state;
}

child_state child_finish(child *self, double seconds) {
    shutdown(self->channel, SHUT_WR);
    return child_ask(self, NULL, seconds, NULL);
}

int child_status(const child *self) {
    return self->status;
}

char *child_describe_end(const child *self) {
    return child_describe_status(self->status);
}

char *child_describe_status(int status) {
    if (!WIFSIGNALED(status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
    int number = WTERMSIG(status);
    const char *name = sigabbrev_np(number);
    return g_strdup_printf("died of SIG%s (%s)", name ? name : "?",
                           number == SIGKILL ? "killed from outside, perhaps for lack of memory"
                                             : g_strsignal(number));
}

bool child_was_killed(const child *self) {
    return WIFSIGNALED(self->status) && WTERMSIG(self->status) == SIGKILL;
}

const char *child_output(const child *self) {
    return self->output->str;
}

size_t child_resident_bytes(const child *self) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", self->pid), *text = NULL;
    const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtoull(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}
