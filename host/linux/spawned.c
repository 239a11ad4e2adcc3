#include "spawned.h"

#include "helpers.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL_DESCRIPTOR = 3 }; /* in the child */

struct spawned {
    GPid pid;
    int channel, printed;
    bool channel_ended, printed_ended;
};

static void isolate(G_GNUC_UNUSED void *unused) {
    /* Its own group: Ctrl-C is for the supervisor, and a kill takes a driver's compiler along. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

spawned *spawned_start(char **arguments, char **environment, GError **error) {
    int channel[2], printed[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0 ||
        pipe2(printed, O_CLOEXEC) != 0)
        return fail_null(error, "cannot start %s: %s", arguments[0], g_strerror(errno));
    fcntl(printed[0], F_SETFL, O_NONBLOCK);
    spawned *self = NEW(spawned, .channel = channel[0], .printed = printed[0]);
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)arguments, (const char *const *)environment,
            G_SPAWN_DO_NOT_REAP_CHILD, isolate, NULL, -1, printed[1], printed[1], &channel[1],
            &(int){CHANNEL_DESCRIPTOR}, 1, &self->pid, NULL, NULL, NULL, error))
        g_clear_pointer(&self, spawned_free);
    else
        helpers_add(self->pid);
    close(channel[1]);
    close(printed[1]);
    return self;
}

int spawned_reap(spawned *self) {
    int status = 0;
    kill(-self->pid, SIGKILL);
    waitpid(self->pid, &status, 0);
    helpers_remove(self->pid);
    return status;
}

void spawned_free(spawned *self) {
    close(self->channel);
    close(self->printed);
    g_free(self);
}

static bool send_all(int descriptor, const char *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count = send(descriptor, bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += (size_t)MAX(count, 0);
    }
    return true;
}

static size_t receive(int descriptor, char *bytes, size_t room) {
    ssize_t count = 0;
    do
        count = recv(descriptor, bytes, room, 0);
    while (count < 0 && errno == EINTR);
    return (size_t)MAX(count, 0);
}

void spawned_send(spawned *self, const char *bytes, size_t size) {
    send_all(self->channel, bytes, size);
}

void spawned_close(spawned *self) {
    shutdown(self->channel, SHUT_WR);
}

static bool has_ended(const spawned *self) {
    siginfo_t end = {0};
    return waitid(P_PID, (id_t)self->pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           end.si_pid != 0;
}

/* The channel closes just before the process can be waited for, or, if a descendant holds it open,
   not at all. */
bool spawned_wait(spawned *self, GString *received) {
    struct pollfd watched[] = {{self->channel_ended ? -1 : self->channel, POLLIN},
                               {self->printed_ended ? -1 : self->printed, POLLIN},
                               {signals_descriptor(), POLLIN}};
    int ready = poll(watched, G_N_ELEMENTS(watched), self->channel_ended ? 1 : 100);
    if (ready <= 0 || !watched[0].revents)
        return (self->channel_ended || ready == 0) && has_ended(self);
    char bytes[8192];
    size_t count = receive(self->channel, bytes, sizeof bytes);
    g_string_append_len(received, bytes, (gssize)count);
    self->channel_ended = count == 0;
    return false;
}

size_t spawned_read_output(spawned *self, char *bytes, size_t room) {
    ssize_t count = read(self->printed, bytes, room);
    self->printed_ended |= count == 0;
    return (size_t)MAX(count, 0);
}

size_t spawned_resident_bytes(const spawned *self) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", self->pid), *text = NULL;
    const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtoull(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

char *spawned_describe_status(int status) {
    if (!WIFSIGNALED(status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
    int number = WTERMSIG(status);
    const char *name = sigabbrev_np(number);
    return g_strdup_printf("died of SIG%s (%s)", name ? name : "?",
                           number == SIGKILL ? "killed from outside, perhaps for lack of memory"
                                             : g_strsignal(number));
}

bool spawned_status_is_kill(int status) {
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

bool spawned_adopt_channel(void) {
    return fcntl(CHANNEL_DESCRIPTOR, F_SETFD, FD_CLOEXEC) == 0;
}

bool spawned_write_to_parent(const char *bytes, size_t size) {
    return send_all(CHANNEL_DESCRIPTOR, bytes, size);
}

size_t spawned_read_from_parent(char *bytes, size_t room) {
    return receive(CHANNEL_DESCRIPTOR, bytes, room);
}
